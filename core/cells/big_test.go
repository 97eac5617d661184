package cells

import (
	"maps"
	"slices"
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/gametest"
	"github.com/morula-engine/morula/internal/workerpool"
	"github.com/morula-engine/morula/pool"
)

func TestOnlySettingsBeyondTheNarrowLimitsMakeABigWorld(t *testing.T) {
	for want, changes := range map[int][]core.Values{
		pool.NarrowSlots: {{}, {"MAX_PLAYERS": 4000, "PELLET_COUNT": 60000, "BOTS": 2000}},
		pool.MaxSlots:    {{"BIG_WORLD": true}, {"MAX_PLAYERS": 4001}, {"PELLET_COUNT": 60001}},
	} {
		for _, change := range changes {
			if got := Definition().Spec(resolve(t, change)).Slots; got != want {
				t.Errorf("%v gives %d slots, want %d", change, got, want)
			}
		}
	}
	if newTable(t, nil).Tune(resolve(t, core.Values{"BIG_WORLD": true})) {
		t.Error("a running world became big")
	}
}

func TestABigWorldSaves(t *testing.T) {
	changes := eventful()
	changes["BIG_WORLD"] = true
	gametest.ConformSaves(t, gametest.Case{Definition: Definition(), Changes: changes, Input: drawInput}, 100)
}

// crowdedBigWorld has more ejected cells than a narrow world has slots, and players whose ids and tags are past 16 bits.
func crowdedBigWorld(t *testing.T, executor core.Executor) (*core.World, core.Values) {
	values := resolve(t, core.Values{
		"MAX_PLAYERS": 16000, "MAP_HW": 30000, "MAP_HH": 30000, "PLAYER_MAX_CELLS": 64, "PELLET_COUNT": 2000, "VIRUS_COUNT": 300,
		"MAX_CELL_PER_TICK": 1000, "BOTS": 40, "HUNTING_BOTS": 40, "PLAYER_NO_COLLI_DELAY": 0,
	})
	world, r := core.NewWorld(Definition(), values, 1, executor), core.NewRand(1, 0)
	g := world.Game().(*Game)
	for range 66_000 {
		g.cells.Boost[g.cells.Add(&g.ejected.Block, r.Between(-3e4, 3e4), r.Between(-3e4, 3e4), 38)] = float32(100 * r.Below(2))
	}
	for range 600 {
		id := world.Join()
		g.Place(Cell{Player: id, X: r.Between(-3e4, 3e4), Y: r.Between(-3e4, 3e4), R: r.Between(400, 800), Age: 1000})
		world.Input(id, core.Input{Held: uint8(r.Below(2)), Action: ActionSplit, Arg: 5})
	}
	return world, values
}

func TestAWorldPastTheNarrowLimitIsOneOnEveryBackEndAndAfterALoad(t *testing.T) {
	const steps, want = 4, 0x1bc15e8a3e3fa8d6
	active, workers := asm.Active(), workerpool.New(3)
	t.Cleanup(func() { _ = asm.Use(active) })
	t.Cleanup(workers.Close)
	for i, name := range asm.Backends() {
		if err := asm.Use(name); err != nil {
			t.Fatal(err)
		}
		world, values := crowdedBigWorld(t, []core.Executor{workers, nil}[i%2])
		for step := range steps {
			if world.Step(50); step == steps/2 && name == active {
				var err error
				if world, err = core.LoadWorld(Definition(), values, world.Save(nil), workers); err != nil {
					t.Fatal(err)
				}
			}
		}
		g := world.Game().(*Game)
		if got := g.Hash(); got != want {
			t.Errorf("with the %s kernels the hash is %#x, want %#x", name, got, uint64(want))
		}
		world.Scene().Clear()
		g.Show()
		moving, seen := world.Scene().Moving, make([]bool, pool.MaxSlots)
		if len(moving.ID) <= pool.NarrowSlots || len(moving.ID) != g.Census().Moving || !g.isOutOfCache() {
			t.Fatalf("%d cells are shown of %+v", len(moving.ID), g.Census())
		}
		all := g.Cells(nil)
		for at, cell := range all[:len(moving.ID)] {
			if cell.Kind == KindVirus { // These are shown in map order.
				cell = all[slices.IndexFunc(all, func(c Cell) bool { return c.Kind == KindVirus && c.X == moving.X[at] })]
			}
			slot := g.ids.Slot(moving.ID[at])
			if seen[slot] || cell.Kind != moving.Kind[at] || cell.X != moving.X[at] || cell.Y != moving.Y[at] || cell.R != moving.Size[at] || cell.IsPlayer() && cell.Player != moving.Owner[at] {
				t.Fatalf("entity %d, in slot %d, is not %+v", at, slot, cell)
			}
			seen[slot] = true
		}
	}
}

func TestEjectedCellsPushAcrossStrips(t *testing.T) {
	w := newTable(t, core.Values{"BIG_WORLD": true, "MAP_HW": 1e6, "MAP_HH": 1e6})
	// The lone cell comes first in map order, so one pair has a cell in each strip.
	w.Place(Cell{Kind: KindEjected, X: -9e5, Y: -9e5, R: 38})
	for i := range cellsPerStrip {
		w.cells.Boost[w.cells.Add(&w.ejected.Block, float32(i/2*400+i%2*30), 0, 38)] = 2
	}
	w.tick(1)
	cells := w.all(KindEjected)[1:]
	for i := 0; i < len(cells); i += 2 {
		if gap := cells[i+1].X - cells[i].X; gap < 75 || len(w.strips) != 2 {
			t.Fatalf("pair %d is %v apart, in %d strips", i/2, gap, len(w.strips))
		}
	}
}

func TestTheLastOf16000PeopleCanBeEaten(t *testing.T) {
	w := newTable(t, core.Values{"MAX_PLAYERS": maxSeats, "MAP_HW": 1e6, "MAP_HH": 1e6})
	var last core.PlayerID
	for i := range maxSeats {
		last = w.seat(float32(i%128*1000), float32(i/128*1000), 50)
		w.Place(Cell{Kind: KindTwin, Player: last, X: float32(i%128*1000 + 500), Y: float32(i / 128 * 1000), R: 50})
	}
	at := w.Status(last)
	w.Place(Cell{Player: 1, X: at.X, Y: at.Y, R: 400})
	if w.tick(1); w.world.Join() != 0 || w.Status(last).Alive || !w.Status(last-1).Alive {
		t.Errorf("player %d is %+v, and the one before %+v", last, w.Status(last), w.Status(last-1))
	}
}

func TestABigWorldShowsEachVirusOnceAndBesideItsNeighbours(t *testing.T) {
	const viruses, half = 1000, 50_000
	world := core.NewWorld(Definition(), resolve(t, core.Values{"BIG_WORLD": true, "MAP_HW": half, "MAP_HH": half}), 1, nil)
	g, r, want := world.Game().(*Game), core.NewRand(1, 0), map[pool.ID][3]float32{}
	for range viruses {
		x, y, size := r.Between(-half, half), r.Between(-half, half), r.Between(100, 140)
		i := g.cells.Add(&g.viruses, x, y, size)
		want[g.cells.ID[i]] = [...]float32{x, y, size}
	}
	g.Show()
	m, got, leaps := &world.Scene().Moving, map[pool.ID][3]float32{}, 0
	for i, id := range m.ID {
		got[id] = [...]float32{m.X[i], m.Y[i], m.Size[i]}
		leaps += boolToInt(i > 0 && core.Length(m.X[i]-m.X[i-1], m.Y[i]-m.Y[i-1]) > half/2)
	}
	if len(m.ID) != viruses || !maps.Equal(got, want) || leaps > 10 {
		t.Errorf("%d viruses are shown, %d of them far from the one before; the same as were placed is %v", len(m.ID), leaps, maps.Equal(got, want))
	}
}
