package solver

import "github.com/morula-engine/morula/internal/kernel"

// Motion holds the columns of circles that fly a boost: a distance left to go, along a unit direction.
type Motion struct{ X, Y, R, Age, DirX, DirY, Boost []float32 }

// MotionRules says what one tick does to every circle.
type MotionRules struct {
	// Dt is added to the age.
	Dt float32
	// Spend is the share of a boost above 1 that is flown.
	Spend float32
	// Decay is the share that a radius above DecayAbove loses.
	Decay, DecayAbove float32
	// Walls stand at ±HalfWidth and ±HalfHeight. They keep whole circles in,
	// and reflect those whose boost is still above 1.
	HalfWidth, HalfHeight float32
}

// Integrate ages, flies, shrinks and walls in the circles from index from up to to.
// It is quickest on a multiple of 8.
func Integrate(f *Motion, from, to int, rules *MotionRules) {
	if from >= to {
		return
	}
	last := to - 1
	_, _, _, _, _, _, _, _ = f.X[from], f.X[last], f.Y[last], f.R[last], f.Age[last], f.DirX[last], f.DirY[last], f.Boost[last]
	if whole := (to - from) &^ (lanes - 1); whole > 0 && kernel.Active != kernel.Go {
		if kernel.Active == kernel.Vector {
			integrateVector(f, from, from+whole, rules)
		} else {
			integrateC(f, from, from+whole, rules)
		}
		from += whole
	}
	if from < to {
		integrateGo(f, from, to, *rules)
	}
}

func integrateGo(f *Motion, from, to int, rules MotionRules) {
	n := to - from
	xs, ys, rs, ages := f.X[from:][:n], f.Y[from:][:n], f.R[from:][:n], f.Age[from:][:n]
	dirX, dirY, boosts := f.DirX[from:][:n], f.DirY[from:][:n], f.Boost[from:][:n]
	for i, boost := range boosts {
		x, y, r := xs[i], ys[i], rs[i]
		ages[i] += rules.Dt
		if boost > 1 {
			flown := float32(boost * rules.Spend)
			x += float32(dirX[i] * flown)
			y += float32(dirY[i] * flown)
			boost -= flown
			boosts[i] = boost
		}
		if r > rules.DecayAbove {
			r -= float32(r * rules.Decay)
			rs[i] = r
		}
		xs[i] = wall(x, rules.HalfWidth-r, boost, &dirX[i])
		ys[i] = wall(y, rules.HalfHeight-r, boost, &dirY[i])
	}
}

func wall(at, limit, boost float32, dir *float32) float32 {
	if at > limit || at < -limit {
		if boost > 1 {
			*dir = -*dir
		}
		return kernel.Max(-limit, kernel.Min(limit, at))
	}
	return at
}
