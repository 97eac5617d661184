package solver

import (
	"math"
	"testing"

	"github.com/morula-engine/morula/internal/kernel/kerneltest"
)

func TestMoments(t *testing.T) {
	kerneltest.Check(t, func(c *kerneltest.Trial) {
		x, y, r := c.Circles()
		weight, momentX, momentY := Moments(x, y, r)
		want := make([]float64, 3)
		for i := range min(len(x), len(y), len(r)) {
			area := math.Pow(float64(r[i]), 2)
			want = []float64{want[0] + area, want[1] + area*float64(x[i]), want[2] + area*float64(y[i])}
		}
		c.ExpectNear("sums", []float32{weight, momentX, momentY}, want, 0)
	})
}
