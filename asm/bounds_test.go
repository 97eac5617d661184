package asm

import (
	"math"
	"testing"

	"github.com/morula-engine/morula/internal/kernel/kerneltest"
)

func TestBounds(t *testing.T) {
	kerneltest.Check(t, func(c *kerneltest.Trial) {
		// The circles lie off the origin, where kernel.Lanes past the end would show as zeros.
		x, y, r := c.Numbers(c.N, 50, 900), c.Column(-900, -50), c.Column(0, 12)
		box := Bounds(x, y, r)
		want := []float64{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
		for i := range min(len(x), len(y), len(r)) {
			x, y, r := float64(x[i]), float64(y[i]), float64(r[i])
			want = []float64{min(want[0], x-r), min(want[1], y-r), max(want[2], x+r), max(want[3], y+r)}
		}
		c.ExpectNear("edges", []float32{box.MinX, box.MinY, box.MaxX, box.MaxY}, want, 0)
	})
}

func TestBoundsPassesOverNaN(t *testing.T) {
	nan := float32(math.NaN())
	got := Bounds([]float32{nan, 5, 100}, []float32{-9, 5, 100}, []float32{1, 1, nan})
	if want := (Box{4, -10, 6, 6}); got != want {
		t.Errorf("the bounds are %v, want %v", got, want)
	}
}
