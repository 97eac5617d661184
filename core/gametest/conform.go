// Package gametest tests any game against the contract of package core, in one call:
//
//	func TestConforms(t *testing.T) {
//		gametest.Conform(t, gametest.Case{Definition: definition})
//	}
//
// It also has an Arena for tests of a game's own rules, and golden files for
// checking a client's prediction against the server.
package gametest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

// Case says how to play a game at random. Only Definition is required.
type Case struct {
	Definition core.Definition
	// Mode is the mode to play, or empty for the first.
	Mode string
	// Changes to its settings should make a small, eventful world.
	Changes core.Values
	// Tunes are further changes, which a core.Tuner is given at random while its saves are tested.
	Tunes []core.Values
	// Saves, if set, is a folder of saved worlds that must go on loading. UPDATE_GOLDEN=1 adds one of this version.
	Saves string
	// Input draws one input. The default points anywhere on the map, holds any keys and presses
	// the game's first actions. Conform adds spawns, spectating and nonsense of its own.
	Input func(*core.Rand) core.Input
	// Message draws one client's message, for a game that is a core.Receiver.
	// Conform adds messages of the same types with nonsense in them.
	Message func(*core.Rand) core.Message
	// Identity draws a newcomer's Team and Options, for a game that is a core.Identifier.
	// Conform sets the other fields. A player who comes back brings what the game saved.
	Identity func(*core.Rand) core.Identity
	// Hash, if set, pins the world's hash after a fixed run, on every machine. Conform
	// logs the value to use. When a change of rules alters it, raise the definition's Version too.
	Hash uint64
	// Age, if set, moves the clock of a new world on by so many ms, to test long uptimes.
	Age func(g core.Game, ms float64)
	// Limits, if not nil, are the only settings that are tried at both ends of their range.
	Limits []core.Setting
	// Allocates skips the check that a tick, and a save, allocate nothing.
	Allocates bool
}

const (
	goldenSeed, goldenSteps = 1, 1500
	shortSteps              = 40
)

// Conform plays a game at random. It checks that the game is deterministic, replays
// from its log, keeps the contract of core at any allowed setting, and allocates nothing a tick.
// If the game can be saved, it also checks that a loaded world is the same, and that damage does no harm.
func Conform(t *testing.T, c Case) {
	t.Helper()
	if !t.Run("the definition is sound", c.isSound) {
		return
	}
	t.Run("every run gives one world", c.isDeterministic)
	t.Run("the hash tells worlds apart", c.hashesDiffer)
	t.Run("a log replays with no viewers and other names", c.replays)
	if c.Age != nil {
		t.Run("months of uptime change nothing", c.ages)
	}
	if !c.Allocates {
		t.Run("no allocation a tick", c.allocatesNothing)
	}
	t.Run("every seat can be taken", c.fills)
	t.Run("settings at their limits", c.survivesLimits)
	if world := c.start(t, 0, nil).world; world.CanSave() {
		t.Run("a loaded world has the same future", c.saves)
		t.Run("a damaged save does no harm", c.refusesDamage)
		if world.WantsIdentity() {
			t.Run("a save can be anonymized", c.anonymizes)
		}
		if !c.Allocates {
			t.Run("no allocation a save", c.savesWithoutAllocating)
		}
	}
	if c.Saves != "" {
		t.Run("earlier saves load", c.loadsFixtures)
	}
}

// isDeterministic plays once more for each other kernel back end, and at least twice in all.
func (c Case) isDeterministic(t *testing.T) {
	want := c.start(t, goldenSeed, nil).play(t, goldenSteps)
	if c.Hash == 0 {
		t.Logf("to pin this world, set Hash: %#x", want)
	} else if want != c.Hash {
		t.Errorf("the hash is %#x, want %#x", want, c.Hash)
	}
	active := asm.Active()
	t.Cleanup(func() { _ = asm.Use(active) })
	for _, name := range asm.Backends() {
		if name == active && len(asm.Backends()) > 1 {
			continue
		}
		if err := asm.Use(name); err != nil {
			t.Fatal(err)
		}
		if got := c.startOn(t, goldenSeed, nil, backwards{}).play(t, goldenSteps); got != want {
			t.Errorf("a second run, with the %s kernels, gave the hash %#x and not %#x: does the game use a map's order, a clock or a global?", name, got, want)
		}
	}
}

// backwards runs tasks in reverse order, as if on three threads.
type backwards struct{}

func (backwards) Workers() int { return 3 }

func (b backwards) Run(tasks int, do func(worker, task int)) {
	for task := tasks - 1; task >= 0; task-- {
		do(task%b.Workers(), task)
	}
}

func (c Case) hashesDiffer(t *testing.T) {
	const steps = 5 * shortSteps
	one, other := c.start(t, 0, nil), c.start(t, 1, nil)
	other.rand = core.NewRand(1, 0)
	if one.play(t, steps) == other.play(t, steps) {
		t.Error("other seeds and inputs give the same hash")
	}
}

// replays also gives commands, and hides names as an input log does.
func (c Case) replays(t *testing.T) {
	const seed = 2
	played, replayed := c.start(t, seed, nil), c.start(t, seed, nil).world
	played.commands = c.Definition.Commands
	pseudonyms := map[string]string{"": ""}
	hide := func(text string) string {
		if _, known := pseudonyms[text]; !known {
			pseudonyms[text] = fmt.Sprintf("%024x", played.side.Uint64())
		}
		return pseudonyms[text]
	}
	played.world.Log = func(change core.Change) {
		if change.Identity != nil {
			who := *change.Identity
			who.Name, who.Guest, who.Account = hide(who.Name), hide(who.Guest), hide(who.Account)
			change.Identity = &who
		}
		replayed.Apply(change)
		replayed.Scene().Clear()
	}
	if want, got := played.play(t, goldenSteps/2), replayed.Game().Hash(); got != want {
		t.Errorf("the replay's hash is %#x, want %#x: the world must not depend on Show, View or Standings, on a command that failed, or on the text of a name, guest or account", got, want)
	}
}

// ages plays across each time at which a float32 or a 32-bit clock would give out.
func (c Case) ages(t *testing.T) {
	const seed, steps, earlyMs = 6, goldenSteps / 3, 2000
	young := c.start(t, seed, nil)
	young.play(t, steps)
	for _, edgeMs := range []float64{1 << 24, 1 << 31, 1 << 32} {
		old := c.start(t, seed, nil)
		c.Age(old.world.Game(), edgeMs-earlyMs)
		if old.play(t, steps); !slices.Equal(old.rows, young.rows) {
			t.Errorf("after %.0f ms the standings are %v, want %v", edgeMs, old.rows, young.rows)
		}
		old.loadsAgain(t)
	}
}

// allocatesNothing counts inputs, steps and views. Joins, commands and clients' messages may allocate.
func (c Case) allocatesNothing(t *testing.T) {
	if raceDetector {
		t.Skip("the race detector empties pools at random, so that the standard library allocates")
	}
	const steps, tries = 200, 5
	// A world may grow at first, and the count is the whole process's. Those allocations are rare, while a game's own come at every try.
	r, allocations := c.start(t, 3, nil), 1.0
	r.seatPeople()
	for try := 0; try < tries && allocations != 0; try++ {
		// AllocsPerRun rounds down, so one run holds all the steps. Its first, uncounted run warms up.
		allocations = testing.AllocsPerRun(1, func() {
			for range steps {
				r.sendInputs()
				r.step()
				r.look()
				r.world.Scene().Clear()
			}
		})
	}
	if allocations != 0 {
		t.Errorf("%v allocations in %d steps: reuse the memory, or set Case.Allocates", allocations, steps)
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
	if c.Limits == nil {
		c.Limits = c.Definition.Settings
	}
	for _, s := range c.Limits {
		if _, isNumber := s.Default.(float64); !isNumber {
			continue
		}
		for _, limit := range []float64{s.Min, s.Max} {
			changes := core.Values{s.Name: limit}
			if _, err := c.resolve(changes); err != nil {
				continue // Definition.Check refuses it.
			}
			t.Run(fmt.Sprint(s.Name, "=", limit), func(t *testing.T) {
				r := c.start(t, 5, changes)
				r.play(t, shortSteps)
				r.loadsAgain(t)
			})
		}
	}
}
