package cells

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/gametest"
	"github.com/morula-engine/morula/internal/workerpool"
)

func drawInput(r *core.Rand) core.Input {
	in := core.Input{X: r.Between(-3000, 3000), Y: r.Between(-3000, 3000), Held: uint8(r.Below(2))}
	if r.Below(6) == 0 {
		in.Action, in.Arg = ActionSplit+core.Action(r.Below(12)%7), uint16(r.Below(4))
	}
	return in
}

// eventful turns on every rule in a small world.
func eventful() core.Values {
	return core.Values{
		"MAP_HW": 3000, "MAP_HH": 2500, "PELLET_COUNT": 300, "VIRUS_COUNT": 6, "BOTS": 4, "HUNTING_BOTS": 2, "BOT_SPAWN_SIZE": 200,
		"PLAYER_MERGE_TIME": 2, "PLAYER_AUTOSPLIT_SIZE": 600, "PLAYER_MAX_CELLS": 32, "DUAL_ENABLED": true, "MAX_PLAYERS": 20,
		"TEAMS": 3, "MOTHER_COUNT": 2, "MINIONS": 1, "ROUND_TIME": 30, "BORDER_SHRINK_TIME": 60, "PLAYER_SPAWN_SIZE": 300,
	}
}

func conformance() gametest.Case {
	return gametest.Case{
		Definition: Definition(), Changes: eventful(), Input: drawInput, Hash: 0xacd93cb101a5677f,
		Age:   func(g core.Game, ms float64) { g.(*Game).nowMs, g.(*Game).round.phaseMs = ms, ms },
		Tunes: tunes(),
		Saves: "testdata/saves",
	}
}

func TestConformance(t *testing.T) { gametest.Conform(t, conformance()) }

func FuzzLoad(f *testing.F) { gametest.FuzzLoad(f, conformance()) }

func pick[T any](r *core.Rand, choices ...T) T { return choices[r.Below(len(choices))] }

// lossless draws settings under which nothing makes or takes mass.
func lossless(r *core.Rand) core.Values {
	feed := pick(r, 10, 38, 85)
	return core.Values{
		"MAP_HW": pick(r, 300, 2000, 6000), "MAP_HH": pick(r, 300, 2000, 6000), "WORLD_RESTART_MULT": 1e9, "TIME_SCALE": pick(r, 0.05, 1.2, 10),
		"EJECT_SIZE": feed, "EJECT_LOSS": feed, "EJECT_MAX_AGE": 0, "EJECT_DELAY": pick(r, 50, 150), "EJECT_DISPERSION": pick(r, 0, 0.3, 7),
		"PLAYER_DEAD_DELAY": 1e7, "VIRUS_FEED_TIMES": 1e6, "VIRUS_PUSH": pick(r, true, false), "VIRUS_MONOTONE_POP": pick(r, true, false),
		"PLAYER_MAX_CELLS": pick(r, 1, 2, 16, 256), "PLAYER_MIN_SPLIT_SIZE": pick(r, 1, 60, 150), "PLAYER_SPLIT_DIST": pick(r, 0, 40),
		"PLAYER_MERGE_TIME": pick(r, 0, 0.5, 30), "PLAYER_MERGE_NEW_VER": pick(r, true, false), "PLAYER_NO_COLLI_DELAY": pick(r, 0, 600),
		"PLAYER_AUTOSPLIT_SIZE": pick(r, 0, 200), "NORMALIZE_THRESH_MASS": pick(r, 0, 500), "PLAYER_SPEED": pick(r, 0, 1.5, 1000),
		"EAT_MULT": pick(r, 1, 1.14, 3), "EAT_OVERLAP": pick(r, 0.1, 3, 1000), "TEAMS": pick(r, 0, 0, 2), "PLAYER_SPLIT_BOOST": pick(r, 0, 800, 1e5),
	}
}

func TestRandomPlayConservesMassAndStaysFinite(t *testing.T) {
	seeds := 60
	if testing.Short() {
		seeds = 10
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			r := core.NewRand(uint64(seed), 0)
			w := newTable(t, lossless(&r))
			spot := func() float32 { return pick(&r, 0, r.Between(-1500, 1500)) }
			for range 6 {
				w.seat(spot(), spot(), r.Between(30, 700))
				w.Place(Cell{Kind: KindVirus, X: spot(), Y: spot(), R: 100})
				w.Place(Cell{Kind: KindPellet, X: spot(), Y: spot(), R: 20})
			}
			want := totalMass(w.Cells(nil))
			for tick := range 120 {
				w.world.Input(core.PlayerID(1+r.Below(6)), drawInput(&r))
				if tick == 60 {
					w.world.Leave(3)
				}
				w.world.Step(float64(r.Between(1, 120)))
				cells := w.Cells(nil)
				if i := slices.IndexFunc(cells, isUnsound); i >= 0 {
					t.Fatalf("tick %d: a cell is %+v", tick, cells[i])
				}
				if got := totalMass(cells); !near(got, want) {
					t.Fatalf("tick %d: the mass is %v, want %v", tick, got, want)
				}
			}
		})
	}
}

func isUnsound(c Cell) bool {
	sum := float64(c.X + c.Y + c.R + c.Age)
	return math.IsNaN(sum) || math.IsInf(sum, 0) || c.R <= 0
}

func (w *table) playAtRandom(seed uint64, ticks int) uint64 {
	r := core.NewRand(seed, 0)
	for range ticks {
		id, in := core.PlayerID(1+r.Below(6)), drawInput(&r)
		if !w.Status(id).Alive {
			in.Action = core.ActionSpawn
		}
		w.world.Input(id, in)
		w.world.Step(50)
		w.scene.Clear()
	}
	return w.Hash()
}

func sixPlayers(t *testing.T, changes core.Values) *table {
	w := newTable(t, changes)
	for range 6 {
		w.world.Join()
	}
	return w
}

func TestACopyHasTheSameFuture(t *testing.T) {
	original, other := sixPlayers(t, eventful()), sixPlayers(t, core.Values{"BOTS": 30, "PELLET_COUNT": 9})
	other.playAtRandom(9, 50)
	for seed := range uint64(5) {
		original.playAtRandom(seed, 90)
		other.CopyFrom(original.Game)
		if got, want := other.playAtRandom(seed, 90), original.playAtRandom(seed, 90); got != want {
			t.Fatalf("seed %d: the copy came to %x, and the original to %x", seed, got, want)
		}
		other.playAtRandom(99, 20)
	}
	if allocations := testing.AllocsPerRun(3, func() { other.CopyFrom(original.Game) }); allocations != 0 {
		t.Errorf("copying allocated %v times", allocations)
	}
}

func TestLookFindsExactlyTheCellsInABox(t *testing.T) {
	w, twin := sixPlayers(t, eventful()), sixPlayers(t, eventful())
	r := core.NewRand(1, 0)
	for seed := range uint64(40) {
		if w.playAtRandom(seed, 10) != twin.playAtRandom(seed, 10) {
			t.Fatal("looking changed the world")
		}
		kinds := uint16(r.Below(1 << (KindMother + 1)))
		box, want := asm.BoxAround(r.Between(-2000, 2000), r.Between(-2000, 2000), 900, 600), map[Cell]int{}
		for _, c := range w.Cells(nil) {
			if c.Age = 0; kinds>>c.Kind&1 != 0 && asm.BoxAround(c.X, c.Y, c.R, c.R).Touches(box) {
				want[c]++
			}
		}
		for _, c := range w.Look(nil, box, kinds) {
			want[c]--
		}
		for c, missing := range want {
			if missing != 0 {
				t.Fatalf("seed %d: %+v is missing %d times", seed, c, missing)
			}
		}
	}
}

func TestEveryModeRuns(t *testing.T) {
	for _, mode := range modes() {
		values, err := Definition().Resolve(mode.Name, nil)
		if err != nil {
			t.Fatal(err)
		}
		w := sixPlayers(t, values)
		if w.playAtRandom(1, 60); len(w.all(KindPlayer)) == 0 || slices.ContainsFunc(w.Cells(nil), isUnsound) {
			t.Errorf("%s has no players, or an unsound cell", mode.Name)
		}
	}
}

func TestWorldsThatShareAWorkspaceDoNotAffectEachOther(t *testing.T) {
	host, other := workerpool.New(1), core.Values{"BOTS": 30, "VIRUS_COUNT": 300, "QUADTREE_MAX_ITEMS": 2, "MAP_HW": 4000}
	defer host.Close()
	var alone, sharing []*table
	for _, changes := range []core.Values{eventful(), other} {
		alone, sharing = append(alone, sixPlayers(t, changes)), append(sharing, sixPlayers(t, changes))
		sharing[len(sharing)-1].startThreads(host)
	}
	for seed := range uint64(200) {
		for i, w := range sharing {
			if w.playAtRandom(seed, 1) != alone[i].playAtRandom(seed, 1) || w.work != nil || len(w.Look(nil, w.area, everyKind)) != len(w.Cells(nil)) {
				t.Fatalf("world %d differs at step %d, or has kept the workspace", i, seed)
			}
		}
	}
}
