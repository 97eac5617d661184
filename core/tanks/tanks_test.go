package tanks

import (
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/gametest"
)

func conformance() gametest.Case {
	return gametest.Case{
		Definition: Definition(),
		Changes:    core.Values{"MAP_HW": 720, "MAP_HH": 540, "BOTS": 8, "RESPAWN_DELAY": 200, "SHIELD_TIME": 200},
		Input:      gametest.AnyKeys,
		Hash:       0x4840183e94b964f8,
		Age:        func(g core.Game, ms float64) { g.(*game).nowMs += ms },
		Saves:      "testdata/saves",
	}
}

func TestConforms(t *testing.T) { gametest.Conform(t, conformance()) }

func FuzzLoad(f *testing.F) { gametest.FuzzLoad(f, conformance()) }

// Each vector starts beside a wall, in a layout of its own, so they hold the client's map too.
func TestGoldenVectors(t *testing.T) {
	rand := core.NewRand(1, 0)
	settings := core.Values{"MAP_HW": 540.3, "MAP_HH": 360, "WALL_SHARE": 0.85, "BOOST_TIME": 300}
	var vectors []gametest.Vector
	for seed := range uint64(24) {
		a := gametest.NewArena(t, Definition(), seed, core.Values{"BOTS": 0}, settings)
		g := a.Game().(*game)
		wall := g.walls.boxes[rand.Below(len(g.walls.boxes))]
		p := arena{a, g}.tank(rand.Between(wall.MinX, wall.MaxX), wall.MaxY+tankSize+1)
		inputs := gametest.HeldKeys(&rand, 80, 30)
		for i := range 20 {
			inputs[i].Held = inputs[i].Held&^3 | 1
		}
		vectors = append(vectors, gametest.Record(a.World, p.Player, settings, inputs))
	}
	gametest.Golden(t, "testdata/motion.ndjson", vectors)
}

func TestTanksAreNeverInWallsOrEachOther(t *testing.T) {
	for seed := range uint64(4) {
		crowded := core.Values{"MAP_HW": 360, "MAP_HH": 360, "WALL_SHARE": 1, "BOTS": 30, "TANK_SPEED": 500, "BOOST_SPEED": 2.5, "BOOST_REFILL": 100, "RESPAWN_DELAY": 0}
		a, rand := gametest.NewArena(t, Definition(), seed, crowded), core.NewRand(seed, 99)
		g := a.Game().(*game)
		for range 20 {
			a.Input(a.Join(), core.Input{Action: core.ActionSpawn})
		}
		for step := range 300 {
			// Whole batches come between two steps, while the tree is out of date.
			id := core.PlayerID(1 + rand.Below(20))
			for _, in := range gametest.HeldKeys(&rand, 64, 40) {
				a.Input(id, in)
			}
			assertApart(t, g)
			a.Step(float64(rand.Between(1, 60)))
			if assertApart(t, g); t.Failed() {
				t.Fatalf("seed %d, step %d", seed, step)
			}
			a.Scene().Clear()
		}
	}
}

func assertApart(t *testing.T, g *game) {
	t.Helper()
	var tanks []*seat
	for p := range g.players.All() {
		if !p.Alive {
			continue
		}
		if !(max(p.X, -p.X) <= g.HalfWidth-tankSize && max(p.Y, -p.Y) <= g.HalfHeight-tankSize) {
			t.Errorf("a tank is at %v, %v", p.X, p.Y)
		}
		for _, w := range g.walls.boxes {
			if core.Length(p.X-core.Clamp(p.X, w.MinX, w.MaxX), p.Y-core.Clamp(p.Y, w.MinY, w.MaxY)) < tankSize {
				t.Errorf("the tank at %v, %v is in the wall %v", p.X, p.Y, w)
			}
		}
		for _, other := range tanks {
			if core.Length(p.X-other.X, p.Y-other.Y) < 2*tankSize-0.001 {
				t.Errorf("the tanks at %v, %v and %v, %v overlap", p.X, p.Y, other.X, other.Y)
			}
		}
		tanks = append(tanks, p)
	}
	if len(tanks) == 0 && g.nowMs > 0 {
		t.Error("no tank is alive")
	}
}

func TestBotsRoamAndFight(t *testing.T) {
	a := gametest.NewArena(t, Definition(), 1)
	a.Advance(60_000)
	kills, hits, misses := len(a.Events(effectKill)), len(a.Events(effectHit)), len(a.Events(effectSpark))
	t.Logf("in a minute: %d kills, %d other hits, %d bullets in walls, %d changes of tracks", kills, hits, misses, len(a.Scene().Fixed))
	if kills < 8 || kills > 80 || misses < kills {
		t.Error("the bots do not play well, or play too well")
	}
}
