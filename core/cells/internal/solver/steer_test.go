package solver

import (
	"math"
	"testing"

	"github.com/morula-engine/morula/internal/kernel/kerneltest"
)

func TestSteer(t *testing.T) {
	kerneltest.Check(t, func(c *kerneltest.Trial) {
		x, y, r := c.Circles()
		aimX, aimY, stride, power := c.Number(-9, 9), c.Number(-9, 9), c.Number(0, 30), 2*c.Float32()-1
		wantX, wantY := kerneltest.Widen(x), kerneltest.Widen(y)
		for i, size := range kerneltest.Widen(r) {
			if far := kerneltest.Distance(wantX[i], wantY[i], float64(aimX), float64(aimY)); far >= 1 {
				share := min(1, float64(stride)*math.Pow(size, float64(power))/far)
				wantX[i] += (float64(aimX) - wantX[i]) * share
				wantY[i] += (float64(aimY) - wantY[i]) * share
			}
		}
		Steer(x, y, r, aimX, aimY, stride, power)
		c.ExpectNear("x", x, wantX, 1e-3)
		c.ExpectNear("y", y, wantY, 1e-3)
	})
}

func TestQuickPowIsAsCloseAsItSays(t *testing.T) {
	for base := float32(0.01); base < 1e6; base *= 1.01 {
		for _, power := range []float32{-1, -0.4396754, 0, 0.3, 1} {
			got, want := float64(quickPow(base, power)), math.Pow(float64(base), float64(power))
			if !(math.Abs(got/want-1) <= 2e-5) {
				t.Fatalf("%v^%v is %v, want %v", base, power, got, want)
			}
		}
	}
}
