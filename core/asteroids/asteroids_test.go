package asteroids

import (
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/gametest"
	"github.com/morula-engine/morula/core/kit"
)

func conformance() gametest.Case {
	return gametest.Case{
		Definition: Definition(),
		Changes:    core.Values{"MAP_HW": 700, "MAP_HH": 500, "COUNTDOWN": 200, "BOT_FILL": 9, "ROCK_LIMIT": 60},
		Input:      gametest.AnyKeys,
		Hash:       0x674a1a2f390d7d6a,
		Saves:      "testdata/saves",
	}
}

func TestConforms(t *testing.T) { gametest.Conform(t, conformance()) }

func FuzzLoad(f *testing.F) { gametest.FuzzLoad(f, conformance()) }

func TestGoldenVectors(t *testing.T) {
	rand := core.NewRand(1, 0)
	settings := core.Values{"MAP_HW": 300.3, "MAP_HH": 320}
	var vectors []gametest.Vector
	for i := range 16 {
		a := newArena(t, settings)
		p := a.ship(rand.Between(200, 300), rand.Between(-320, -250), kit.Angle(rand.Below(kit.FullTurn)))
		p.Data.hull, p.Data.vx, p.Data.vy = uint8(i%hullCount), rand.Between(-1, 3), rand.Between(-3, 1)
		vectors = append(vectors, gametest.Record(a.World, p.Player, settings, gametest.HeldKeys(&rand, 60, 25)))
	}
	gametest.Golden(t, "testdata/motion.ndjson", vectors)
}

// The client draws these, so that what is seen is what collides.
func TestOutlinesAreConvexAndWithinTheirCircles(t *testing.T) {
	type outline struct {
		Kind    uint8        `json:"kind"`
		Extra   uint32       `json:"extra"`
		Corners [][2]float32 `json:"corners"`
	}
	var all []outline
	for i := range uint32(hullCount + rockShapes) {
		e := core.Entity{Kind: kindShip, X: 100, Y: 50, Size: 10, Extra: i<<hullShift | 300*i}
		if i >= hullCount {
			e.Kind, e.Extra = kindRock, i-hullCount|30*i%256<<spinShift
		}
		corners := AppendOutline(nil, e)
		for j, a := range corners {
			b, c := corners[(j+1)%len(corners)], corners[(j+2)%len(corners)]
			if (b[0]-a[0])*(c[1]-b[1]) <= (b[1]-a[1])*(c[0]-b[0]) || core.Length(a[0]-e.X, a[1]-e.Y) > e.Size+0.001 || j >= maxCorners {
				t.Errorf("corner %d of outline %d is %v", j, i, a)
			}
		}
		all = append(all, outline{e.Kind, e.Extra, corners})
	}
	gametest.Golden(t, "testdata/outlines.ndjson", all)
}

func TestBotsScoreAndTheFieldBeatsThem(t *testing.T) {
	for seed := range uint64(3) {
		a := gametest.NewArena(t, Definition(), seed)
		g := a.Game().(*game)
		// A person who cannot be hit keeps the field at its usual pace, until the bots are gone.
		person := g.players.Get(a.Join())
		person.Data.immuneUntilMs = 1e9
		for a.Step(stepMs); g.alive > 1 && g.nowMs < 400_000; a.Scene().Clear() {
			a.Step(stepMs)
		}
		for p := range g.players.All() {
			t.Logf("seed %d: hull %d lived %d s and shot %d", seed, p.Data.hull, p.Data.seconds, p.Data.rocksShot)
			if p.Bot && (p.Alive || p.Data.rocksShot < 5 || p.Data.seconds < 10) {
				t.Errorf("seed %d: a bot lived %d s and shot %d rocks", seed, p.Data.seconds, p.Data.rocksShot)
			}
		}
	}
}
