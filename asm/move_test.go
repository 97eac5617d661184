package asm

import (
	"math"
	"testing"
)

func TestAdvance(t *testing.T) {
	checkKernel(t, func(c *trial) {
		x, y, vx, vy, dt := c.numbers(c.n, -99, 99), c.column(-99, 99), c.column(-9, 9), c.column(-9, 9), c.number(0, 50)
		wantX, wantY, wideVX, wideVY := widen(x), widen(y), widen(vx), widen(vy)
		for i := range wantX {
			wantX[i] += wideVX[i] * float64(dt)
			wantY[i] += wideVY[i] * float64(dt)
		}
		Advance(x, y, vx, vy, dt)
		c.expectNear("x", x, wantX, 0)
		c.expectNear("y", y, wantY, 0)
	})
}

func TestSteer(t *testing.T) {
	checkKernel(t, func(c *trial) {
		x, y, r := c.circles()
		aimX, aimY, stride, power := c.number(-9, 9), c.number(-9, 9), c.number(0, 30), 2*c.Float32()-1
		wantX, wantY := widen(x), widen(y)
		for i, size := range widen(r) {
			if far := distance(wantX[i], wantY[i], float64(aimX), float64(aimY)); far >= 1 {
				share := min(1, float64(stride)*math.Pow(size, float64(power))/far)
				wantX[i] += (float64(aimX) - wantX[i]) * share
				wantY[i] += (float64(aimY) - wantY[i]) * share
			}
		}
		Steer(x, y, r, aimX, aimY, stride, power)
		c.expectNear("x", x, wantX, 1e-3)
		c.expectNear("y", y, wantY, 1e-3)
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
