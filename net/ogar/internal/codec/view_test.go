package codec_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/ogartest"
	"github.com/morula-engine/morula/net/internal/replicate"
	"github.com/morula-engine/morula/net/internal/wire"
)

// busy is a small world in which slots change hands at every tick.
func busy() core.Values {
	return core.Values{
		"BOTS": 8, "BOT_SPAWN_SIZE": 300, "MAP_HW": 2500, "MAP_HH": 2500, "PELLET_COUNT": 200, "VIRUS_COUNT": 4, "MOTHER_COUNT": 2,
		"PLAYER_VIEW_MIN": 1000, "PLAYER_SPAWN_SIZE": 400, "PLAYER_SPAWN_DELAY": 0, "WORLD_RESTART_MULT": 100,
	}
}

// checkView compares the client's cells with those that the world has in its view.
func (b *table) checkView() {
	var view core.View
	b.game.View(b.self, &view)
	round := func(v float32) int { return int(math.RoundToEven(float64(v))) }
	var got, want []ogartest.Cell
	for _, c := range b.game.Cells(nil) {
		if view.Box.Touches(asm.BoxAround(c.X, c.Y, c.R, c.R)) {
			want = append(want, ogartest.Cell{
				X: round(c.X), Y: round(c.Y), R: round(c.R), Mine: c.Player == b.self,
				Spiked: c.Kind == cells.KindVirus || c.Kind == cells.KindMother, Ejected: c.Kind == cells.KindEjected,
			})
		}
	}
	for _, c := range b.Cells() {
		got = append(got, ogartest.Cell{X: c.X, Y: c.Y, R: c.R, Mine: c.Mine, Spiked: c.Spiked, Ejected: c.Ejected})
	}
	for _, list := range [][]ogartest.Cell{got, want} {
		slices.SortFunc(list, func(p, q ogartest.Cell) int { return cmp.Or(p.X-q.X, p.Y-q.Y, p.R-q.R) })
	}
	if !slices.Equal(got, want) {
		b.t.Fatalf("tick %d: the client has\n%v\nand the world\n%v", b.ticks, got, want)
	}
}

func TestAClientSeesTheWorldEvenAfterItStalls(t *testing.T) {
	forEachProtocol(t, nil, func(t *testing.T, version uint32) {
		b, random := newTable(t, version, "default", busy()).seated(9), rand.New(rand.NewPCG(6, uint64(version)))
		maxMine := 0
		for tick := range 700 {
			if tick%20 == 0 && b.mine() == 0 {
				b.send(b.Spawn("Ann", ""))
			}
			if tick%15 == 0 {
				b.send(b.Split())
				b.send(b.Aim(random.Int32N(5000)-2500, random.Int32N(5000)-2500))
			}
			// The long stall outlasts what a difference can span.
			b.stalled = tick%50 > 45 || tick > 300 && tick < 600
			if b.run(1); !b.stalled {
				b.checkView()
			}
			maxMine = max(maxMine, b.mine())
		}
		if b.Meals < 50 || maxMine < 4 {
			t.Errorf("the client saw %d meals and at most %d cells of its own, which tries little", b.Meals, maxMine)
		}
	})
}

func TestShowingAllocatesNothing(t *testing.T) {
	forEachProtocol(t, nil, func(t *testing.T, version uint32) {
		settings := busy()
		settings["ROUND_TIME"], settings["RAINBOW"] = 600, true
		b := newTable(t, version, "default", settings).seated(9)
		b.discarding = true
		b.send(b.Spawn("Ann", ""))
		b.run(600)
		aim, ping := b.Aim(5, 5), b.Ping()
		if allocations := testing.AllocsPerRun(200, func() {
			b.send(aim)
			b.send(ping)
			b.run(1)
		}); allocations != 0 {
			t.Errorf("a tick makes %v allocations", allocations)
		}
	})
}

func TestBigValuesAreRightOrTheRoomIsRefused(t *testing.T) {
	forEachProtocol(t, nil, func(t *testing.T, version uint32) {
		halfWidth, far := 200_000, 40_000
		if version <= 4 {
			problem := newTable(t, version, "default", core.Values{"MAP_HH": math.MaxInt16 + 1}).welcome(1)
			if !strings.Contains(problem.GetText(), "the map reaches 32768, and your client only 32767") {
				t.Errorf("a map too big for 16 bits got %q", problem.GetText())
			}
			halfWidth, far = math.MaxInt16, math.MaxInt16
		}
		b := newTable(t, version, "default", empty(core.Values{"MAP_HW": halfWidth, "PLAYER_VIEW_MIN": 200_000})).seated(1)
		for _, cell := range []cells.Cell{{X: -599, Y: 7, R: 10}, {X: float32(far), R: 10}, {X: 1, R: 40_000}, {X: 2, R: 70_000}} {
			cell.Kind = cells.KindVirus
			b.game.Place(cell)
		}
		b.look()
		if b.at(-599).Y != 7 || b.at(far).R != 10 || b.at(1).R != 40_000 || b.at(2).R != math.MaxUint16 || b.HalfWidth != float64(halfWidth) {
			t.Errorf("the client has %+v, within %v", b.Cells(), b.HalfWidth)
		}
	})
}

func TestOgarXHoldsNoMoreThanItsPids(t *testing.T) {
	for players, dual := range map[int]bool{250: false, 125: true} {
		b := newTable(t, ogartest.OgarX, "default", empty(core.Values{"DUAL_ENABLED": dual})).seated(players)
		// The count matters, and not how high the ids are.
		b.accept(b.roster(&control.Roster{Left: []uint32{2}, Players: []*control.Player{{Id: 900}}}))
		problem := b.roster(&control.Roster{Players: []*control.Player{{Id: 901, Bot: true}}})
		if !strings.Contains(problem.GetText(), "more than your client's 250 player ids") {
			t.Errorf("one more than %d players got %q", players, problem.GetText())
		}
	}
}

// BenchmarkShow times one viewer's share of a send, in which each watches the leader of a world of bots.
func BenchmarkShow(b *testing.B) {
	for _, version := range []uint32{ogartest.OgarX, 6} {
		b.Run(ogartest.New(version).Name(), func(b *testing.B) {
			world := newTable(b, version, "omega", nil).seated(51)
			world.run(1200)
			inView := len(world.Cells())
			var baseline wire.Baseline
			var ours, theirs time.Duration
			world.discarding, world.show = true, func(_ int, u *replicate.Update) {
				u.LeaderboardDue, u.MinimapDue = false, false
				start := time.Now()
				u.State(&baseline)
				between := time.Now()
				world.accept(world.protocol.EncodeSnapshot(world, u))
				ours, theirs = ours+between.Sub(start), theirs+time.Since(between)
			}
			for b.Loop() {
				world.run(1)
			}
			b.ReportMetric(float64(theirs)/float64(b.N), "ns/op")
			b.ReportMetric(float64(ours)/float64(b.N), "own-protocol-ns/op")
			b.ReportMetric(float64(inView), "cells-at-first")
		})
	}
}

// blinker shows a marker in every other step, so that its slot keeps going to cells and back.
type blinker struct{ on bool }

func (*blinker) Hash(*core.Hash) {}

func (b *blinker) Step(w *cells.World) {
	if b.on = !b.on; b.on {
		w.SetMarker(0, cells.Marker{Color: 0xff0000, Size: 5000})
	} else {
		w.RemoveMarker(0)
	}
}

func TestAClientIsShownNoMarkers(t *testing.T) {
	game := cells.Variant{Name: "blink", New: func(core.Config) cells.Rules { return new(blinker) }}.Definition()
	forEachProtocol(t, []uint32{ogartest.OgarX, 6}, func(t *testing.T, version uint32) {
		b := newTableOf(t, game, version, "default", busy()).seated(9)
		b.send(b.Spawn("Ann", ""))
		for range 40 {
			b.run(1)
			b.checkView()
		}
	})
}
