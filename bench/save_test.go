package bench

import (
	"errors"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
)

// BenchmarkSavedWorld times saving a busy world, loading it, and loading 50 that all stay in memory.
func BenchmarkSavedWorld(b *testing.B) {
	found, err := findWorkloads(nil, "", []string{"mega", "huge"})
	ffa := workload{name: "ffa", definition: cells.Definition(), Mode: "ffa", Players: 20, StartRadius: 400, Splits: 2, SplitOdds: 0.3, FeedOdds: 0.2}
	if err = errors.Join(err, ffa.resolve()); err != nil {
		b.Fatal(err)
	}
	for _, w := range append([]workload{ffa}, found...) {
		b.Run(w.name, func(b *testing.B) {
			s := w.start(1)
			defer s.Close()
			for tick := range 3 * warmUpTicks {
				s.direct(tick)
				s.World().Step(tickMs)
				s.World().Scene().Clear()
			}
			data := s.World().Save(nil)
			b.Run("save", func(b *testing.B) {
				for b.Loop() {
					data = s.World().Save(data[:0])
				}
				b.ReportMetric(float64(len(data)), "bytes")
			})
			for name, count := range map[string]int{"load": 1, "load50": 50} {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						worlds := make([]*core.World, count)
						for i := range worlds {
							if worlds[i], err = core.LoadWorld(cells.Definition(), w.values, data, nil); err != nil {
								b.Fatal(err)
							}
						}
						if worlds[0].Game().Hash() != s.game.Hash() {
							b.Fatal("the loaded world has another hash")
						}
					}
				})
			}
		})
	}
}
