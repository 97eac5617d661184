package asm

import (
	"math"
	"testing"
)

func TestBounds(t *testing.T) {
	checkKernel(t, func(c *trial) {
		// The circles lie off the origin, where lanes past the end would show as zeros.
		x, y, r := c.numbers(c.n, 50, 900), c.column(-900, -50), c.column(0, 12)
		box := Bounds(x, y, r)
		want := []float64{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
		for i := range min(len(x), len(y), len(r)) {
			x, y, r := float64(x[i]), float64(y[i]), float64(r[i])
			want = []float64{min(want[0], x-r), min(want[1], y-r), max(want[2], x+r), max(want[3], y+r)}
		}
		c.expectNear("edges", []float32{box.MinX, box.MinY, box.MaxX, box.MaxY}, want, 0)
	})
}

func TestBoundsPassesOverNaN(t *testing.T) {
	nan := float32(math.NaN())
	got := Bounds([]float32{nan, 5, 100}, []float32{-9, 5, 100}, []float32{1, 1, nan})
	if want := (Box{4, -10, 6, 6}); got != want {
		t.Errorf("the bounds are %v, want %v", got, want)
	}
}

func TestWeigh(t *testing.T) {
	checkKernel(t, func(c *trial) {
		x, y, r := c.circles()
		weight, momentX, momentY := Weigh(x, y, r)
		want := make([]float64, 3)
		for i := range min(len(x), len(y), len(r)) {
			area := math.Pow(float64(r[i]), 2)
			want = []float64{want[0] + area, want[1] + area*float64(x[i]), want[2] + area*float64(y[i])}
		}
		c.expectNear("sums", []float32{weight, momentX, momentY}, want, 0)
	})
}
