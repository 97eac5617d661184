package codec_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/ogartest"
)

var agarVersions = []uint32{5, 6, 11, 22}

// duel has the client's cell at x = -1000, and a bigger one of player 2 at x = 1000.
func duel(t *testing.T, version uint32, settings core.Values) *table {
	b := newTable(t, version, "default", empty(settings)).seated(2)
	b.game.Place(cells.Cell{Player: b.self, X: -1000, Y: 500, R: 100})
	b.game.Place(cells.Cell{Player: b.World.Join(), X: 1000, R: 200})
	b.run(2)
	return b
}

func TestBoardsAndNames(t *testing.T) {
	forEachProtocol(t, nil, func(t *testing.T, version uint32) {
		b, want := duel(t, version, nil), []string{"P2", "P1*"}
		if version >= 11 {
			want[1] = "*"
		}
		if other := b.at(1000); !slices.Equal(b.Board, want) || other.Name != "P2" || !strings.HasSuffix(other.Skin, "fox") {
			t.Errorf("the board is %q, and the other cell %+v", b.Board, other)
		}
		if version == ogartest.OgarX && (len(b.Minimap) != 2 || b.Minimap[1].Y < 400 || b.Minimap[1].X > -900) {
			t.Errorf("the minimap is %+v", b.Minimap)
		}
		b.accept(b.roster(&control.Roster{Players: []*control.Player{{Id: 2, Name: "Zoë😀"}}}))
		if b.run(1); b.at(1000).Name != "Zoë😀" {
			t.Errorf("after a change of name the cell is %+v", b.at(1000))
		}
	})
}

func TestADeathIsToldOnce(t *testing.T) {
	forEachProtocol(t, nil, func(t *testing.T, version uint32) {
		b := duel(t, version, nil)
		b.game.Place(cells.Cell{Player: 2, X: -1000, Y: 500, R: 200})
		b.look()
		if b.run(5); b.Deaths != 1 || b.Meals != 1 || version != ogartest.OgarX && b.Zoom == 0 {
			t.Errorf("%d deaths, %d meals and a zoom of %v", b.Deaths, b.Meals, b.Zoom)
		}
	})
}

func TestNobodyCanFakeTheBadge(t *testing.T) {
	forEachProtocol(t, nil, func(t *testing.T, version uint32) {
		b := duel(t, version, nil)
		joined := &control.Chat{Notice: control.Notice_NOTICE_JOINED, Name: "[MOD] Ann: I", Text: "[MOD] Ann: I joined"}
		for _, line := range []*control.Chat{{Name: "Ann", Text: "a", Moderator: true}, {Name: "[MOD] Ann", Text: "b"}, joined} {
			b.accept(b.protocol.EncodeControl(b, &control.ServerMessage{Body: &control.ServerMessage_Chat{Chat: line}}))
		}
		if want := []string{"[MOD] Ann: a", "(MOD) Ann: b"}; !slices.Equal(b.Lines[:2], want) {
			t.Errorf("got %q, want %q", b.Lines, want)
		}
		if !strings.HasSuffix(b.Lines[2], "(MOD) Ann: I joined") {
			t.Errorf("the notice is %q", b.Lines[2])
		}
	})
}

func TestTeamsHaveColoursAndAPie(t *testing.T) {
	forEachProtocol(t, nil, func(t *testing.T, version uint32) {
		b := duel(t, version, core.Values{"TEAMS": 3})
		red, green := b.at(-1000), b.at(1000)
		switch {
		case red.Skin != "":
			t.Errorf("a cell wears %q", red.Skin)
		case version == ogartest.OgarX:
			if red.Name != "red: P1" || green.Name != "green: P2" {
				t.Errorf("the names are %q and %q", red.Name, green.Name)
			}
		case red.Colour[0] != 0xff || green.Colour[1] < 0xc0 || len(b.Pie) != 3 || b.Pie[1] < 0.79 || b.Pie[1] > 0.81 || b.Pie[2] != 0:
			t.Errorf("the colours are %x and %x, and the pie %v", red.Colour, green.Colour, b.Pie)
		}
	})
}

func TestRainbowCellsChangeColourAtRest(t *testing.T) {
	forEachProtocol(t, agarVersions, func(t *testing.T, version uint32) {
		b := duel(t, version, core.Values{"RAINBOW": true})
		before := b.at(1000).Colour
		if b.run(1); b.at(1000).Colour == before {
			t.Errorf("the colour stays %x", before)
		}
	})
}

func TestARoundCountsDownAndRestartsWithNoMenu(t *testing.T) {
	forEachProtocol(t, agarVersions, func(t *testing.T, version uint32) {
		b := duel(t, version, core.Values{"ROUND_TIME": 65, "ROUND_COUNTDOWN": 3, "BORDER_SHRINK_TIME": 10, "BORDER_MIN": 0.5})
		if want := []string{"Ends in 1:05", "1. P2", "2. P1"}; !slices.Equal(b.Board, want) {
			t.Errorf("the board is %q, want %q", b.Board, want)
		}
		if b.run(65 * 20); b.Board[0] != "Next round in 0:03" || b.HalfWidth != 10_000 {
			t.Errorf("at the end the board is %q, and the border at %v", b.Board, b.HalfWidth)
		}
		if b.run(4 * 20); b.Deaths != 0 || b.mine() != 1 || b.HalfWidth < 18_000 {
			t.Errorf("in the next round: %d menus, %d cells, and the border at %v", b.Deaths, b.mine(), b.HalfWidth)
		}
		if _, err := b.World.Command(core.Command{Name: "kill", Player: b.self}); err != nil {
			t.Fatal(err)
		}
		if b.run(2); b.Deaths != 1 {
			t.Errorf("a real death opened %d menus", b.Deaths)
		}
	})
}

func TestPlayWhileAliveDoesNotEndALegacyLife(t *testing.T) {
	b := duel(t, 6, nil)
	b.send(b.Spawn("Ann", ""))
	if b.run(3); !b.at(-1000).Mine {
		t.Error("the cell was given up")
	}
}

func TestQTurnsTheKeysOverToMinionsIfThereAreAny(t *testing.T) {
	for minions, wantMine := range []int{2, 1} {
		b := duel(t, 6, core.Values{"MINIONS": minions, "MINION_SIZE": 100})
		b.run(5)
		before := b.game.Census().PlayerCells
		for _, key := range []byte{18, 19, 17} {
			b.send([]byte{key})
		}
		if b.run(2); b.mine() != wantMine || b.game.Census().PlayerCells != before+1 {
			t.Errorf("%d minions: the client has %d cells, and the world went from %d to %+v", minions, b.mine(), before, b.game.Census())
		}
	}
}
