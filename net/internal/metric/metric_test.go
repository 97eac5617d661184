package metric

import "testing"

func TestSeriesAreEscapedTypedAndForgotten(t *testing.T) {
	r := NewRegistry()
	refusals, ticks := r.Counters("refusals_total", "Refusals.", "room", "reason"), r.Histograms("ticks", "Ticks.", []float64{.00005}, "room")
	refusals.WithLabelValues("é\"{\n\\", "muted").Add(2)
	refusals.WithLabelValues("gone", "muted").Inc()
	refusals.Forget("gone")
	tick := ticks.WithLabelValues("a")
	tick.Observe(.5)
	const want = `# HELP refusals_total Refusals.
# TYPE refusals_total counter
refusals_total{reason="muted",room="é\"{\n\\"} 2
# HELP ticks Ticks.
# TYPE ticks histogram
ticks_bucket{room="a",le="5e-05"} 0
ticks_bucket{room="a",le="+Inf"} 1
ticks_sum{room="a"} 0.5
ticks_count{room="a"} 1
`
	if got := r.Text(); got != want {
		t.Errorf("the text is\n%s", got)
	}
	if allocations := testing.AllocsPerRun(10, func() { tick.Observe(1); refusals.WithLabelValues("a", "b").Inc() }); allocations != 0 {
		t.Errorf("an update allocates %v times", allocations)
	}
}
