package asm

import (
	"testing"

	"github.com/morula-engine/morula/internal/kernel/kerneltest"
)

func TestAdvance(t *testing.T) {
	kerneltest.Check(t, func(c *kerneltest.Trial) {
		x, y, vx, vy, dt := c.Numbers(c.N, -99, 99), c.Column(-99, 99), c.Column(-9, 9), c.Column(-9, 9), c.Number(0, 50)
		wantX, wantY, wideVX, wideVY := kerneltest.Widen(x), kerneltest.Widen(y), kerneltest.Widen(vx), kerneltest.Widen(vy)
		for i := range wantX {
			wantX[i] += wideVX[i] * float64(dt)
			wantY[i] += wideVY[i] * float64(dt)
		}
		Advance(x, y, vx, vy, dt)
		c.ExpectNear("x", x, wantX, 0)
		c.ExpectNear("y", y, wantY, 0)
	})
}
