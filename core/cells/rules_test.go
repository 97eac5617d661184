package cells

import (
	"slices"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

func TestTheCellLimitHoldsThroughSplitsMergesAndPops(t *testing.T) {
	w := newTable(t, core.Values{"PLAYER_MAX_CELLS": 4, "PLAYER_MERGE_INCREASE": 0.1})
	id := w.seat(0, 0, 1000)
	want, limit := totalMass(w.Cells(nil)), 0
	for tick := range 300 {
		if first := w.all(KindPlayer)[0]; tick%30 == 0 {
			w.Place(Cell{Kind: KindVirus, X: first.X, Y: first.Y, R: 100})
			want += 100
		}
		w.act(id, ActionSplit, 1)
		w.tick(1)
		limit = max(limit, len(w.all(KindPlayer)))
		if got := totalMass(w.Cells(nil)); !near(got, want) {
			t.Fatalf("tick %d: the mass is %v, want %v", tick, got, want)
		}
	}
	if limit != 4 || len(w.all(KindVirus)) == 10 {
		t.Errorf("the player had up to %d cells, and left %d viruses", limit, len(w.all(KindVirus)))
	}
}

func TestALeaversCellsObeyTheRulesUntilTheyGo(t *testing.T) {
	w := newTable(t, nil)
	leaver, feeder := w.seat(0, 0, 400), w.seat(-900, 0, 200)
	w.act(leaver, ActionSplit, 1)
	w.tick(1)
	w.world.Leave(leaver)
	w.world.Input(feeder, core.Input{X: 0, Y: 0, Held: HeldFeed})
	w.tick(20)
	if dead := w.all(KindDead); len(dead) != 2 || !near(totalMass(dead), 1600) || len(w.all(KindEjected)) == 0 {
		t.Fatalf("the dead cells are %v", dead)
	}
	if next := w.world.Join(); next != leaver || w.Status(next).Alive {
		t.Errorf("a newcomer got seat %d, alive: %v", next, w.Status(next).Alive)
	}
	w.tick(85)
	if dead := w.all(KindDead); len(dead) != 0 {
		t.Errorf("%v outstayed PLAYER_DEAD_DELAY", dead)
	}
}

func TestAFullPoolLosesNoMassAndKeepsNobodyOut(t *testing.T) {
	w := newTable(t, core.Values{"MAP_HW": 1e6, "MAP_HH": 1e6, "PLAYER_MAX_CELLS": 4096})
	id := w.seat(0, 0, 5000)
	random := core.NewRand(1, 1)
	fillTo := func(free int) {
		for w.ids.Free() > free {
			w.Place(Cell{Kind: KindPellet, X: random.Between(1e5, 1e6), Y: random.Between(-1e6, 1e6), R: 1})
		}
	}
	fillTo(slotsKeptForSpawns + 10)
	w.world.Input(id, core.Input{X: -1e4, Held: HeldFeed, Action: ActionSplit, Arg: 8})
	w.tick(10)
	if own := w.all(KindPlayer); len(own) != 11 || !near(totalMass(own), 250000) {
		t.Errorf("the player has %d cells of mass %v", len(own), totalMass(own))
	}
	if full := w.LimitCounts(nil)[limitCells]; full.Count != 10 {
		t.Errorf("after 10 steps with a full pool, its count is %+v", full)
	}
	newcomer := w.world.Join()
	w.act(newcomer, core.ActionSpawn, 0)
	w.until(5, "the newcomer spawned", func() bool { return w.Status(newcomer).Alive })

	fillTo(0)
	w.world.Leave(id)
	w.tick(1)
	if w.Place(Cell{Kind: KindVirus, R: 1}) || len(w.Cells(nil)) != pool.NarrowSlots || len(w.all(KindDead)) != 11 {
		t.Errorf("a full pool holds %d cells, %d of them dead", len(w.Cells(nil)), len(w.all(KindDead)))
	}
}

func TestAnOversizePlayerRestartsTheWorldWithItsSettings(t *testing.T) {
	for _, kill := range []bool{false, true} {
		w := newTable(t, core.Values{"PELLET_COUNT": 4, "WORLD_RESTART_MULT": 0.01, "WORLD_KILL_OVERSIZE": kill})
		giant, small := w.seat(0, 0, 2001), w.seat(9000, 0, 100)
		w.tick(3)
		notices := w.heard(core.EventNotice)
		if w.Status(giant).Alive || w.Status(small).Alive != kill || len(w.all(KindPellet)) != 4 || len(notices) != 1 || notices[0].Player != giant {
			t.Errorf("kill %v: the world has %v, and said %v", kill, w.Cells(nil), notices)
		}
	}
}

func TestDualControlSteersOneHalfAtATime(t *testing.T) {
	w := newTable(t, core.Values{"DUAL_ENABLED": true, "PLAYER_SPAWN_SIZE": 100})
	id := w.seat(0, 0, 100)
	w.act(id, ActionSwitch, 0)
	w.tick(1)
	twin := w.all(KindTwin)[0]
	w.world.Input(id, core.Input{X: twin.X + 1000, Y: twin.Y})
	w.tick(5)
	if first := w.all(KindPlayer)[0]; first.X != 0 || w.all(KindTwin)[0].X <= twin.X || w.own(id)[0]&OwnSecondHalf == 0 {
		t.Errorf("the halves are %v", w.Cells(nil))
	}
	w.act(id, ActionSwitch, 0)
	if w.own(id)[0]&OwnSecondHalf != 0 {
		t.Error("switching did not return to the first half")
	}
}

func TestASpectatorSeesTheChosenPlayerOrElseTheLeader(t *testing.T) {
	w := newTable(t, nil)
	small, leader, watcher := w.seat(-9000, 0, 100), w.seat(9000, 0, 200), w.world.Join()
	sees := func(id core.PlayerID) bool {
		var a, b core.View
		w.tick(1)
		w.View(watcher, &a)
		w.View(id, &b)
		return a.Box == b.Box
	}
	if !sees(leader) {
		t.Error("a newcomer does not watch the leader")
	}
	if w.act(watcher, core.ActionSpectate, uint16(small)); !sees(small) {
		t.Error("the choice was not followed")
	}
	if w.world.Leave(small); !sees(leader) {
		t.Error("the view did not return to the leader")
	}
}

func TestADeathNamesItsKillerAndDelaysTheNextLife(t *testing.T) {
	w := newTable(t, nil)
	eater, prey := w.seat(0, 0, 300), w.seat(10, 0, 100)
	w.tick(1)
	if died := w.heard(core.EventDied); len(died) != 1 || died[0].Player != prey || died[0].Other != eater || died[0].Value != 0 {
		t.Fatalf("the deaths are %v", died)
	}
	w.act(prey, core.ActionSpawn, 0)
	if w.tick(59); w.Status(prey).Alive {
		t.Error("the spawn did not wait for PLAYER_SPAWN_DELAY")
	}
	if w.tick(1); !w.Status(prey).Alive {
		t.Error("the spawn did not come")
	}
}

func TestALineLockHoldsInAnyDirection(t *testing.T) {
	w := newTable(t, nil)
	id := w.seat(0, 0, 600)
	w.world.Input(id, core.Input{X: 3000, Y: -4000, Action: ActionLock})
	w.world.Input(id, core.Input{X: -5000, Y: 0, Action: ActionSplit, Arg: 3})
	w.tick(40)
	own := w.all(KindPlayer)
	if len(own) != 8 || w.Status(id).X < 500 || slices.ContainsFunc(own, func(c Cell) bool { return !near(c.Y, -c.X*4/3) }) {
		t.Errorf("the cells are %v", own)
	}
}

func TestTheFeedRateDoesNotDependOnTheTickRate(t *testing.T) {
	for _, tickMs := range []float64{10, 25, 50, 100} {
		w := newTable(t, core.Values{"TIME_SCALE": 1.2, "EJECT_DELAY": 150, "PLAYER_SPEED": 0})
		w.world.Input(w.seat(0, 0, 500), core.Input{X: 9000, Held: HeldFeed})
		for range int(2000 / tickMs) {
			w.world.Step(tickMs)
		}
		if fed := len(w.all(KindEjected)); fed != 20 {
			t.Errorf("at %v ms a tick, two seconds gave %d volleys", tickMs, fed)
		}
	}
}

func TestAMonthOfUptimeStopsNoClock(t *testing.T) {
	w := newTable(t, nil)
	w.nowMs = 31 * 24 * 3600 * 1000
	id := w.seat(0, 0, 500)
	w.cells.Age[w.seats[id].players[0].Start()] = float32(w.nowMs)
	w.world.Input(id, core.Input{X: 9000, Held: HeldFeed, Action: ActionSplit, Arg: 1})
	w.tick(10)
	if len(w.all(KindPlayer)) != 2 || len(w.all(KindEjected)) == 0 {
		t.Fatalf("the world has %v", w.Cells(nil))
	}
	w.world.Input(id, core.Input{})
	w.until(400, "the halves merged", func() bool { return len(w.all(KindPlayer)) == 1 })
}

// OgarX leaves all 160 volleys of these streams on the map.
func TestAStraightStreamOfFeedFansOut(t *testing.T) {
	for _, aim := range [][2]float32{{9000, 0}, {-9000, 0}, {0, -9000}, {9000, 4000}} {
		w := newTable(t, core.Values{"TIME_SCALE": 1.2, "EJECT_DELAY": 50, "EJECT_DISPERSION": 0, "EJECT_LOSS": 38.2})
		w.world.Input(w.seat(0, 0, 900), core.Input{X: aim[0], Y: aim[1], Held: HeldFeed})
		if w.tick(80); len(w.all(KindEjected)) != 160 {
			t.Errorf("aiming at %v left %d ejected cells", aim, len(w.all(KindEjected)))
		}
	}
}
