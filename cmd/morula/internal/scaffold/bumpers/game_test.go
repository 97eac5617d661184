package main

import (
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/gametest"
)

// Conform plays at random. It checks that the game is deterministic, replays, saves and loads, and allocates nothing in a step.
func TestConforms(t *testing.T) {
	gametest.Conform(t, gametest.Case{Definition: definition(), Changes: core.Values{"RADIUS": 300, "BOTS": 3, "STARS": 8}})
}

func TestADashKnocksAShipOverTheEdge(t *testing.T) {
	arena := gametest.NewArena(t, definition(), 1, core.Values{"BOTS": 0})
	g := arena.Game().(*game)
	ann, bob := g.Get(arena.Join()), g.Get(arena.Join())
	arena.Input(ann.Player, core.Input{Action: core.ActionSpawn})
	arena.Input(bob.Player, core.Input{Action: core.ActionSpawn})
	arena.Advance(stepMs)

	ann.X, ann.Y, ann.Data.heading = g.Radius-120, 0, 0
	bob.X, bob.Y = g.Radius-40, 0
	arena.Input(ann.Player, core.Input{Action: actionDash})
	arena.Advance(1000)
	if bob.Alive || !ann.Alive || ann.Score < knockoutScore {
		t.Errorf("Ann is %+v, and Bob is %+v", ann.Standing, bob.Standing)
	}
}
