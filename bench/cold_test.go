package bench

import (
	"runtime"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/asteroids"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/core/gems"
	"github.com/morula-engine/morula/core/shooter"
	"github.com/morula-engine/morula/core/tanks"
	"github.com/morula-engine/morula/internal/workerpool"
)

// smallWorld is a world with people who play as the load generator's do.
type smallWorld struct {
	*core.World
	spec    core.Spec
	people  []core.PlayerID
	drivers []driver
	ticks   int
	cold    bool
}

func newSmallWorld(tb testing.TB, game core.Definition, seed, people int, host core.Executor) *smallWorld {
	values, err := game.Resolve("")
	if err != nil {
		tb.Fatal(err)
	}
	w := &smallWorld{World: core.NewWorld(game, values, uint64(seed), host)}
	w.spec = w.Game().Spec()
	for i := range min(people, w.spec.Seats) {
		w.people, w.drivers = append(w.people, w.Join()), append(w.drivers, newDriver(nil, seed*people+i))
	}
	return w
}

func (w *smallWorld) play(ticks int) {
	for range ticks {
		if game, ok := w.Game().(interface{ Prefetch() }); ok && w.cold {
			game.Prefetch()
		}
		for i, id := range w.people {
			in := w.drivers[i].next(w.spec)
			// In the cell game, a spawn ends a life.
			if game, ok := w.Game().(*cells.Game); w.ticks%20 == 0 && (!ok || !game.Status(id).Alive) {
				in.Action = core.ActionSpawn
			}
			w.Input(id, in)
		}
		w.Step(w.spec.StepMs)
		w.Game().Show()
		w.Scene().Clear()
		w.ticks++
	}
}

func heapBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestAWorldWithOnePlayerIsSmall(t *testing.T) {
	const worlds, maxBytes = 8, 260_000
	for _, game := range []core.Definition{cells.Definition(), gems.Definition(), shooter.Definition(), tanks.Definition(), asteroids.Definition()} {
		host, before, all := workerpool.New(1), heapBytes(), make([]*smallWorld, worlds)
		for i := range all {
			all[i] = newSmallWorld(t, game, i, 1, host)
			all[i].play(200)
		}
		each := (heapBytes() - before) / worlds
		if t.Logf("%s: %d bytes", game.Name, each); each > maxBytes {
			t.Errorf("a world of %s takes %d bytes, want at most %d", game.Name, each, maxBytes)
		}
		runtime.KeepAlive(all)
	}
}

func BenchmarkNewWorld(b *testing.B) {
	game := cells.Definition()
	values, err := game.Resolve("ffa")
	if err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		core.NewWorld(game, values, 1, nil).Step(tickMs)
	}
}

// BenchmarkWorldsInTurn times one tick, with its inputs, of ffa worlds that take turns as a server's rooms do.
// Each finds the caches cold, but for the single world of "warm".
func BenchmarkWorldsInTurn(b *testing.B) {
	for _, c := range []struct {
		name           string
		worlds, people int
	}{{"warm", 1, 20}, {"50x20", 50, 20}, {"200x1", 200, 1}} {
		b.Run(c.name, func(b *testing.B) {
			host, before, all := workerpool.New(1), heapBytes(), make([]*smallWorld, c.worlds)
			for i := range all {
				all[i] = newSmallWorld(b, cells.Definition(), i, c.people, host)
				all[i].play(600)
				all[i].cold = c.worlds > 1
			}
			b.ReportAllocs()
			for turn := 0; b.Loop(); turn++ {
				all[turn%len(all)].play(1)
			}
			b.ReportMetric(float64(heapBytes()-before)/float64(len(all))/1000, "kB/world")
			b.ReportMetric(float64(all[0].Game().(*cells.Game).Census().Moving), "cells")
		})
	}
}
