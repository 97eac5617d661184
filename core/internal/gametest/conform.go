// Package gametest holds the tests that every game must pass, and keeps golden files.
package gametest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

// Case says how to play a game at random.
type Case struct {
	Definition core.Definition
	// Changes to the default settings should make a small, eventful world.
	Changes core.Values
	// Input draws one input. Conform adds spawns, spectating and nonsense of its own.
	Input func(*core.Rand) core.Input
	// Hash is the world's after the golden run, on every machine. When a change
	// of rules alters it, raise the definition's Version too.
	Hash uint64
	// Age moves a new open world, which may run for ever, on by so many ms.
	Age func(g core.Game, ms float64)
}

const (
	goldenSeed, goldenSteps = 1, 1500
	extremeSteps            = 40
)

// Conform checks that a game is deterministic, replays from its log, keeps the
// contract of core at any allowed setting, and allocates nothing a tick.
func Conform(t *testing.T, c Case) {
	t.Helper()
	t.Run("golden hash", func(t *testing.T) {
		if got := c.start(t, goldenSeed, nil).play(t, goldenSteps); got != c.Hash {
			t.Errorf("the hash is %#x, want %#x", got, c.Hash)
		}
	})
	t.Run("every back end agrees", c.agrees)
	t.Run("seeds differ", func(t *testing.T) {
		if c.start(t, 0, nil).play(t, extremeSteps) == c.start(t, 1, nil).play(t, extremeSteps) {
			t.Error("seeds 0 and 1 give one world")
		}
	})
	t.Run("a log replays with no viewers", c.replays)
	if c.Definition.Match == nil {
		t.Run("months of uptime change nothing", c.ages)
	}
	t.Run("no allocation a tick", c.allocatesNothing)
	t.Run("every seat can be taken", c.fills)
	t.Run("settings at their limits", c.survivesLimits)
}

func (c Case) agrees(t *testing.T) {
	usual := asm.Active()
	for _, name := range append(asm.Backends(), usual) {
		if err := asm.Use(name); err != nil {
			t.Fatal(err)
		}
		if name == usual {
			continue
		}
		if got := c.start(t, goldenSeed, nil).play(t, goldenSteps); got != c.Hash {
			t.Errorf("the hash with %s is %#x, want %#x", name, got, c.Hash)
		}
	}
}

func (c Case) replays(t *testing.T) {
	const seed = 2
	played, replayed := c.start(t, seed, nil), c.start(t, seed, nil)
	played.world.Log = replayed.world.Apply
	if want, got := played.play(t, goldenSteps/2), replayed.world.Game().Hash(); got != want {
		t.Errorf("the replay's hash is %#x, want %#x", got, want)
	}
}

// ages plays across each time at which a narrower clock would give out.
func (c Case) ages(t *testing.T) {
	const seed, steps, earlyMs = 6, goldenSteps / 3, 2000
	if c.Age == nil {
		t.Fatal("an open world needs Case.Age")
	}
	young := c.start(t, seed, nil)
	young.play(t, steps)
	for _, edgeMs := range []float64{1 << 24, 1 << 31, 1 << 32} {
		old := c.start(t, seed, nil)
		c.Age(old.world.Game(), edgeMs-earlyMs)
		if old.play(t, steps); !slices.Equal(old.rows, young.rows) {
			t.Errorf("after %.0f ms the standings are %v, want %v", edgeMs, old.rows, young.rows)
		}
	}
}

func (c Case) allocatesNothing(t *testing.T) {
	const steps, tries = 200, 3
	// The count is the whole process's. The runtime's own allocations are rare, while a game's come at every try.
	allocations := 1.0
	for try := 0; try < tries && allocations != 0; try++ {
		r := c.start(t, 3, nil)
		// AllocsPerRun rounds down, so one run holds all the steps. Its first, uncounted run warms up.
		allocations = testing.AllocsPerRun(1, func() {
			for range steps {
				r.step()
				r.look()
				r.world.Scene().Clear()
			}
		})
	}
	if allocations != 0 {
		t.Errorf("%v allocations in %d steps", allocations, steps)
	}
}

func (c Case) fills(t *testing.T) {
	world := c.start(t, 4, nil).world
	seen := map[core.PlayerID]bool{0: true}
	for range world.Game().Spec().Seats {
		id := world.Join()
		if seen[id] {
			t.Fatalf("join %d got id %d", len(seen), id)
		}
		seen[id] = true
	}
	if id := world.Join(); id != 0 {
		t.Errorf("a full world seated %d", id)
	}
}

func (c Case) survivesLimits(t *testing.T) {
	for _, s := range c.Definition.Settings {
		if _, isNumber := s.Default.(float64); !isNumber {
			continue
		}
		for _, limit := range []float64{s.Min, s.Max} {
			changes := core.Values{s.Name: limit}
			if _, err := c.resolve(changes); err != nil {
				continue // Definition.Check refuses it.
			}
			t.Run(fmt.Sprint(s.Name, "=", limit), func(t *testing.T) { c.start(t, 5, changes).play(t, extremeSteps) })
		}
	}
}
