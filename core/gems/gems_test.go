package gems

import (
	"math"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/gametest"
)

func anyAngle(r *core.Rand) core.Input { return core.Input{X: r.Between(-math.Pi, math.Pi)} }

func conformance() gametest.Case {
	return gametest.Case{
		Definition: Definition(),
		Changes:    core.Values{"MAP_HW": 500, "MAP_HH": 400, "GEM_COUNT": 120, "TRAP_COUNT": 12, "BOTS": 8},
		Input:      anyAngle,
		Hash:       0x1edb4419c5203b27,
		Age:        func(g core.Game, ms float64) { g.(*game).nowMs += ms },
		Saves:      "testdata/saves",
	}
}

func TestConforms(t *testing.T) { gametest.Conform(t, conformance()) }

func FuzzLoad(f *testing.F) { gametest.FuzzLoad(f, conformance()) }

func TestGoldenVectors(t *testing.T) {
	rand := core.NewRand(1, 0)
	settings := core.Values{"MAP_HW": 300, "MAP_HH": 200}
	var vectors []gametest.Vector
	for i := range 24 {
		a := newArena(t, settings)
		p := a.spawn(rand.Between(-300, 300), rand.Between(-200, 200), rand.Between(14, 120))
		inputs := make([]core.Input, 20)
		for j := range inputs {
			inputs[j] = anyAngle(&rand)
			if i%3 == 1 { // Straight on, into a wall.
				inputs[j] = inputs[0]
			} else if i%6 == 2 {
				inputs[j].X *= core.MaxPointer / 4
			}
		}
		vectors = append(vectors, gametest.Record(a.World, p.Player, settings, inputs))
	}
	gametest.Golden(t, "testdata/motion.ndjson", vectors)
}

func TestBotsGatherHuntAndAreEaten(t *testing.T) {
	a := newArena(t, core.Values{"BOTS": 14, "GEM_COUNT": 900, "TRAP_COUNT": 70, "GEM_REFILL": 60, "TRAP_REFILL": 2})
	count := map[core.EventKind]int{}
	eaten := 0
	for range 120_000 / stepMs {
		a.Step(stepMs)
		for _, e := range a.Scene().Events {
			count[e.Kind]++
		}
		eaten += len(a.Scene().Eaten)
		a.Scene().Clear()
	}
	t.Logf("in two minutes: %d eaten, %d meals, %d traps; sizes %.0f", eaten, count[effectMeal], count[effectTrap], a.g.bodies.R)
	if eaten < 2000 || count[effectMeal] < 3 || count[effectTrap] == 0 || count[effectTrap] > eaten/30 {
		t.Error("the bots do not play well, or play too well")
	}
}

func BenchmarkStep(b *testing.B) {
	a := newArena(b, core.Values{"BOTS": 200, "GEM_COUNT": 10000, "TRAP_COUNT": 800, "MAP_HW": 6000, "MAP_HH": 6000, "GEM_REFILL": 1000})
	for b.Loop() {
		a.Step(stepMs)
		a.Scene().Clear()
	}
}
