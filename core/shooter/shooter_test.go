package shooter

import (
	"runtime"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/gametest"
)

func conformance() gametest.Case {
	return gametest.Case{
		Definition: Definition(),
		Changes:    core.Values{"COUNTDOWN": 100, "WIN_SCORE": 200, "ENEMY_RATE": 8, "SHIELD_TIME": 200, "RESPAWN_DELAY": 200, "PLAYER_LIMIT": 4, "BOT_FILL": 6},
		Input:      gametest.AnyKeys,
		Hash:       0x22dd3d3c1f58937b,
		Saves:      "testdata/saves",
	}
}

func TestConforms(t *testing.T) { gametest.Conform(t, conformance()) }

func FuzzLoad(f *testing.F) { gametest.FuzzLoad(f, conformance()) }

func TestGoldenVectors(t *testing.T) {
	rand := core.NewRand(1, 0)
	settings := core.Values{"MAP_HW": 300.3, "MAP_HH": 150}
	var vectors []gametest.Vector
	for range 16 {
		a := newArena(t, settings)
		p := a.ship(rand.Between(-280, 280), rand.Between(-130, 130))
		vectors = append(vectors, gametest.Record(a.World, p.Player, settings, gametest.HeldKeys(&rand, 60, 30)))
	}
	gametest.Golden(t, "testdata/motion.ndjson", vectors)
}

func TestBotsWinAMatchInTheirOwnTime(t *testing.T) {
	for seed := range uint64(8) {
		a := gametest.NewArena(t, Definition(), seed)
		g := a.Game().(*game)
		a.Join()
		for len(a.Events(core.EventMatchOver)) == 0 && g.nowMs < 600_000 {
			a.Scene().Clear()
			a.Step(stepMs)
		}
		t.Logf("seed %d: %.0f s, %v", seed, g.nowMs/1000, g.Standings(nil))
		if g.nowMs < 10_000 || g.nowMs > 180_000 {
			t.Errorf("seed %d: the match took %.0f s", seed, g.nowMs/1000)
		}
	}
}

func TestAMatchReservesLittleMemory(t *testing.T) {
	values, err := Definition().Resolve("", nil)
	if err != nil {
		t.Fatal(err)
	}
	const matches = 100
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range matches {
		core.NewWorld(Definition(), values, 1, nil)
	}
	runtime.ReadMemStats(&after)
	if each := (after.TotalAlloc - before.TotalAlloc) / matches; each > 32<<10 {
		t.Errorf("a match takes %d bytes", each)
	}
}
