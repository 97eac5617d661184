package solver

import (
	"math"
	"testing"

	"github.com/morula-engine/morula/internal/kernel/kerneltest"
)

func TestIntegrate(t *testing.T) {
	kerneltest.Check(t, func(c *kerneltest.Trial) {
		f := Motion{c.Column(-40, 40), c.Column(-40, 40), c.Column(1, 12), c.Column(0, 99), c.Column(-1, 1), c.Column(-1, 1), c.Column(0, 6)}
		rules := MotionRules{c.Number(1, 50), c.Number(0, 4) / 4, c.Number(0, 4) / 16, c.Number(1, 12), c.Number(12, 40), c.Number(12, 40)}
		from, to := 0, c.N
		if c.N > 2*lanes {
			from, to = c.IntN(lanes), c.N-c.IntN(2)
		}
		x, y, r, age, dirX, dirY, boost := kerneltest.Widen(f.X), kerneltest.Widen(f.Y), kerneltest.Widen(f.R), kerneltest.Widen(f.Age), kerneltest.Widen(f.DirX), kerneltest.Widen(f.DirY), kerneltest.Widen(f.Boost)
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
		Integrate(&f, from, to, &rules)
		c.ExpectNear("X", f.X, x, 0)
		c.ExpectNear("Y", f.Y, y, 0)
		c.ExpectNear("R", f.R, r, 0)
		c.ExpectNear("Age", f.Age, age, 0)
		c.ExpectNear("DirX", f.DirX, dirX, 0)
		c.ExpectNear("DirY", f.DirY, dirY, 0)
		c.ExpectNear("Boost", f.Boost, boost, 0)
	})
}
