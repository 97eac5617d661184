package cells

import (
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

func TestPlayGivesACellWithinTwoSecondsInEveryMode(t *testing.T) {
	for _, mode := range modes() {
		values, err := Definition().Resolve(mode.Name)
		if err != nil {
			t.Fatal(err)
		}
		world := core.NewWorld(Definition(), values, 1, nil)
		w := &table{Game: world.Game().(*Game), t: t, world: world}
		id := world.Join()
		w.tick(20) // The viruses appear.
		w.act(id, core.ActionSpawn, 0)
		w.until(40, "a player spawned in "+mode.Name, func() bool { return w.Status(id).Alive })
	}
}

func TestOnAFullMapAPlayerSpawnsAmongVirusesRatherThanUnderAGiant(t *testing.T) {
	w := newTable(t, core.Values{"MAP_HW": 2000, "MAP_HH": 1000, "PLAYER_SPAWN_SIZE": 90, "WORLD_RESTART_MULT": 1e6})
	w.seat(-1000, 0, 1000)
	for x := float32(-1900); x < 2000; x += 100 {
		for y := float32(-900); y < 1000; y += 100 {
			if core.Length(x+1000, y) > 1000 {
				w.Place(Cell{Kind: KindVirus, X: x, Y: y, R: 100})
			}
		}
	}
	id := w.world.Join()
	w.act(id, core.ActionSpawn, 0)
	w.until(40, "the player spawned", func() bool { return w.Status(id).Alive })
	if at := w.Status(id); core.Length(at.X+1000, at.Y) < 1090 || w.nowMs < maxSpawnSearchMs {
		t.Errorf("the player spawned at %+v after %v ms", at, w.nowMs)
	}
}

func TestHalvesInOppositeCornersHaveABoundedView(t *testing.T) {
	for _, classic := range []bool{false, true} {
		w := newTable(t, core.Values{"DUAL_ENABLED": true, "PLAYER_VIEW_MIN": 2000, "PLAYER_VIEW_CLASSIC": classic})
		id := w.seat(-19000, -19000, 32)
		w.Place(Cell{Kind: KindTwin, Player: id, X: 19000, Y: 19000, R: 32})
		for _, corner := range []float32{19000, -19000} {
			var view core.View
			w.View(id, &view)
			if b := view.Box; b.MaxX-b.MinX > 8000 || b.MaxY-b.MinY > 8000 || b.Union(asm.BoxAround(corner, corner, 1000, 1000)) != b {
				t.Errorf("steering the half at %v, the view is %+v (classic: %v)", corner, b, classic)
			}
			w.world.Input(id, core.Input{Action: ActionSwitch})
		}
	}
}

func TestAHalfThatWentEarlierIsNotForfeitedAgain(t *testing.T) {
	w := newTable(t, core.Values{"DUAL_ENABLED": true})
	id := w.seat(0, 0, 100)
	w.Place(Cell{Kind: KindTwin, Player: id, X: 3000, Y: 0, R: 200})
	w.tick(1)
	for half, want := range []float32{100, 400} {
		w.endPlayer(&w.seats[id].players[half])
		if got := w.Forfeited(id); got < 0.99*want || got > want {
			t.Errorf("half %d forfeited %v, want %v", half, got, want)
		}
		w.tick(1)
	}
}

func TestALifeIsRecordedOnlyIfItGainedMass(t *testing.T) {
	for name, c := range map[string]struct {
		play func(w *table, id core.PlayerID)
		want float32
	}{
		"landing on pellets is no gain": {func(*table, core.PlayerID) {}, 0},
		"nor is a split":                {func(w *table, id core.PlayerID) { w.act(id, ActionSplit, 2) }, 0},
		"nor is a second half":          {func(w *table, id core.PlayerID) { w.act(id, ActionSwitch, 0) }, 0},
		"a meal records the whole mass": {func(w *table, id core.PlayerID) {
			w.Place(Cell{Kind: KindPellet, X: w.Status(id).X, Y: w.Status(id).Y, R: 50})
		}, 25},
	} {
		t.Run(name, func(t *testing.T) {
			w := newTable(t, core.Values{
				"MAP_HW": 2000, "MAP_HH": 2000, "PLAYER_SPAWN_SIZE": 333, "DUAL_ENABLED": true, "PELLET_COUNT": 500, "MAX_CELL_PER_TICK": 500,
			})
			id := w.world.Join()
			w.act(id, core.ActionSpawn, 0)
			w.tick(1)
			start := w.Standings(nil)[0]
			if start.Base != start.Score || start.Score <= massOf(333) {
				t.Fatalf("the life starts as %+v", start)
			}
			w.PelletCount = 0
			w.removePellets(func(_, _, _ float32) bool { return true })
			c.play(w, id)
			w.tick(5)
			if c.want > 0 {
				c.want += start.Score
			}
			leaving := w.world.LifeScore(w.Standings(nil)[0])
			if _, err := w.world.Command(core.Command{Name: "kill", Player: id}); err != nil {
				t.Fatal(err)
			}
			if w.tick(1); !near(leaving, c.want) || !near(w.heard(core.EventDied)[0].Value, c.want) {
				t.Errorf("leaving records %v and dying %v, want %v", leaving, w.heard(core.EventDied), c.want)
			}
		})
	}
}

func TestANoticeUsesTheEnginesPlaceholder(t *testing.T) {
	w := newTable(t, core.Values{"ROUND_MASS": 50, "ROUND_MESSAGE": "Hail ${c.name}!"})
	w.seat(0, 0, 100)
	if w.tick(2); len(w.heard(core.EventNotice)) != 1 || w.heard(core.EventNotice)[0].Text != "Hail {name}!" {
		t.Errorf("the notices are %v", w.heard(core.EventNotice))
	}
}
