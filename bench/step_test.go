package bench

import (
	"slices"
	"testing"
	"time"
)

// BenchmarkStep times the simulation of a workload alone, for a profile without the views.
// Every run plays the same ticks, so it keeps the best time of each, which leaves out most of a busy machine's noise.
func BenchmarkStep(b *testing.B) {
	for _, w := range allWorkloads(b) {
		b.Run(w.name, func(b *testing.B) {
			best := slices.Repeat([]time.Duration{time.Hour}, ticks)
			for b.Loop() {
				s := w.start(1)
				for tick := range ticks {
					s.direct(tick)
					start := time.Now()
					s.step()
					best[tick] = min(best[tick], time.Since(start))
					s.World().Scene().Clear()
				}
				s.Close()
			}
			var sum time.Duration
			for _, took := range best[warmUpTicks:] {
				sum += took
			}
			b.ReportMetric(float64(sum)/(ticks-warmUpTicks), "ns/op")
		})
	}
}

func allWorkloads(tb testing.TB) (all []workload) {
	for _, file := range []string{"workloads.json", "modes.json", "stress.json"} {
		found, err := findWorkloads(nil, file, nil)
		if err != nil {
			tb.Fatal(err)
		}
		all = append(all, found...)
	}
	return all
}
