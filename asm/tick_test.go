package asm

import (
	"math"
	"testing"
)

func TestTick(t *testing.T) {
	checkKernel(t, func(c *trial) {
		f := Flight{c.column(-40, 40), c.column(-40, 40), c.column(1, 12), c.column(0, 99), c.column(-1, 1), c.column(-1, 1), c.column(0, 6)}
		rules := TickRules{c.number(1, 50), c.number(0, 4) / 4, c.number(0, 4) / 16, c.number(1, 12), c.number(12, 40), c.number(12, 40)}
		from, to := 0, c.n
		if c.n > 2*lanes {
			from, to = c.IntN(lanes), c.n-c.IntN(2)
		}
		x, y, r, age, dirX, dirY, boost := widen(f.X), widen(f.Y), widen(f.R), widen(f.Age), widen(f.DirX), widen(f.DirY), widen(f.Boost)
		for i := from; i < to; i++ {
			age[i] += float64(rules.Dt)
			if flown := boost[i] * float64(rules.Spend); boost[i] > 1 {
				x[i], y[i], boost[i] = x[i]+dirX[i]*flown, y[i]+dirY[i]*flown, boost[i]-flown
			}
			if r[i] > float64(rules.DecayAbove) {
				r[i] *= 1 - float64(rules.Decay)
			}
			keepIn := func(at, dir *float64, half float32) {
				if limit := float64(half) - r[i]; math.Abs(*at) > limit {
					*at = math.Copysign(limit, *at)
					if boost[i] > 1 {
						*dir *= -1
					}
				}
			}
			keepIn(&x[i], &dirX[i], rules.HalfWidth)
			keepIn(&y[i], &dirY[i], rules.HalfHeight)
		}
		Tick(&f, from, to, &rules)
		c.expectNear("X", f.X, x, 0)
		c.expectNear("Y", f.Y, y, 0)
		c.expectNear("R", f.R, r, 0)
		c.expectNear("Age", f.Age, age, 0)
		c.expectNear("DirX", f.DirX, dirX, 0)
		c.expectNear("DirY", f.DirY, dirY, 0)
		c.expectNear("Boost", f.Boost, boost, 0)
	})
}
