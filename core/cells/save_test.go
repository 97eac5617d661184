package cells

import (
	"math"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells/internal/solver"
	"github.com/morula-engine/morula/core/gametest"
)

// tunes change all that Tune does more for than copy.
func tunes() []core.Values {
	return []core.Values{
		{},
		{"PELLET_COUNT": 900, "PELLET_SIZE": 40, "MINIONS": 3},
		{"BOTS": 1, "MINIONS": 0, "QUADTREE_MAX_ITEMS": 2},
		{"LAST_MAN_STANDING": true, "ROUND_TIME": 1, "ROUND_COUNTDOWN": 0.3, "BORDER_SHRINK_TIME": 2},
	}
}

// Conform's changes replace much of each mode. These leave its rules alone.
func TestEveryModeSaves(t *testing.T) {
	if testing.Short() {
		t.Skip("the conformance test covers the kernels")
	}
	for _, mode := range modes() {
		t.Run(mode.Name, func(t *testing.T) {
			changes := core.Values{"MAP_HW": 5000, "MAP_HH": 5000, "PELLET_COUNT": 300, "BOTS": 3, "PLAYER_SPAWN_DELAY": 500}
			gametest.ConformSaves(t, gametest.Case{Definition: Definition(), Mode: mode.Name, Changes: changes, Input: drawInput}, 100)
		})
	}
}

func TestAVariantSavesOnlyIfItsRulesDo(t *testing.T) {
	saveable, other := variantOf(newMeddler), variantOf(func() Rules { return new(scripted) })
	values := resolve(t, nil)
	world := core.NewWorld(saveable, values, 1, nil)
	if !world.CanSave() || core.NewWorld(other, values, 1, nil).CanSave() {
		t.Fatal("CanSave does not follow the rules' Fields method")
	}
	if _, err := core.LoadWorld(other, values, world.Save(nil), nil); err == nil {
		t.Error("rules with no Fields method were loaded")
	}
	if loaded, err := core.LoadWorld(saveable, values, world.Save(nil), nil); err != nil || !loaded.WantsIdentity() {
		t.Errorf("the loaded world lacks its optional hooks (error: %v)", err)
	}
}

// This world has enough cells for a step to be shared among threads.
func TestACrowdLoadsOnOtherThreads(t *testing.T) {
	changes := core.Values{"MAP_HW": 6000, "MAP_HH": 6000, "PELLET_COUNT": 1000, "PLAYER_MAX_CELLS": 128}
	w, r := newTable(t, changes), core.NewRand(1, 0)
	for range 30 {
		id, x, y := w.world.Join(), r.Between(-5000, 5000), r.Between(-5000, 5000)
		for range 100 {
			w.Place(Cell{Player: id, X: x + r.Between(-900, 900), Y: y + r.Between(-900, 900), R: r.Between(60, 90)})
		}
		w.world.Input(id, core.Input{X: x, Y: y, Held: HeldFeed})
	}
	w.tick(8)
	runs := 0
	loaded, err := core.LoadWorld(Definition(), resolve(t, changes), w.world.Save(nil), reversed{&runs})
	if err != nil {
		t.Fatal(err)
	}
	for range 8 {
		w.tick(1)
		loaded.Step(50)
	}
	if got, want := loaded.Game().Hash(), w.Hash(); got != want || runs == 0 {
		t.Errorf("the loaded world reaches %#x in %d shared runs, want %#x", got, runs, want)
	}
}

func FuzzLoadVariant(f *testing.F) {
	gametest.FuzzLoad(f, gametest.Case{Definition: variantOf(newMeddler), Changes: eventful(), Input: drawInput})
}

// Changing bytes at random seldom gives several numbers that are each in range, but absurd.
func TestAWorldWithAbsurdNumbersPlaysOn(t *testing.T) {
	const seeds = 30
	base := sixPlayers(t, eventful())
	base.playAtRandom(1, 100)
	values, sound := resolve(t, eventful()), base.world.Save(nil)
	load := func(data []byte) *table {
		world, err := core.LoadWorld(Definition(), values, data, nil)
		if err != nil {
			t.Fatal(err)
		}
		return &table{Game: world.Game().(*Game), t: t, world: world}
	}
	for seed := range uint64(seeds) {
		w, r := load(sound), core.NewRand(seed, 0)
		spoil := func(odds int, v *float32, choices ...float32) {
			if r.Below(odds) == 0 {
				*v = pick(&r, choices...)
			}
		}
		odds, c := pick(&r, 1, 3, 20), w.cells
		w.eachBlock(func(b *solver.Block, kind uint8, _ core.PlayerID) {
			radius := pick[float32](&r, 0, 1e-30, 100, maxSavedLength)
			if kind <= KindTwin {
				radius = min(radius, maxSavedPlayerRadius)
			}
			for i := b.Start(); i < b.End(); i++ {
				spoil(odds, &c.R[i], radius)
				spoil(3*odds, &c.X[i], 0, -maxSavedLength, maxSavedLength)
				spoil(odds, &c.Boost[i], 0, maxSavedLength)
				spoil(odds, &c.Age[i], -math.MaxFloat32, math.MaxFloat32)
			}
		})
		spoil(4, &w.round.Border, 0)
		for _, s := range w.seats {
			spoil(odds, &s.centreX, core.MaxFloat)
			spoil(odds, &s.viewReach, 0, -core.MaxFloat)
		}
		w = load(w.world.Save(nil))
		for range 5 {
			id := core.PlayerID(1 + r.Below(6))
			_, _ = w.world.Command(core.Command{Name: "mass", Player: id, Value: 500})
			_, _ = w.world.Command(core.Command{Name: "explode", Player: id})
			w.own(id)
			w.playAtRandom(r.Uint64(), 2)
		}
	}
}
