package solver

import (
	"math"

	"github.com/morula-engine/morula/internal/kernel"
)

// Steer moves each circle toward the aim by stride × r^power, for a power from
// -1 to 1. A circle stops at the aim, and one less than 1 away stays put.
// It is quickest on a multiple of 8.
func Steer(x, y, r []float32, aimX, aimY, stride, power float32) {
	n, done := len(x), 0
	if n >= lanes && kernel.Active != kernel.Go {
		_, _, done = y[n-1], r[n-1], n&^(lanes-1)
		if kernel.Active == kernel.Vector {
			steerVector(&x[0], &y[0], &r[0], done, aimX, aimY, stride, power)
		} else {
			steerC(&x[0], &y[0], &r[0], done, aimX, aimY, stride, power)
		}
	}
	var size, step float32
	for i := done; i < n; i++ {
		if i == done || math.Float32bits(r[i]) != math.Float32bits(size) { // Split halves lie side by side.
			size, step = r[i], float32(stride*quickPow(r[i], power))
		}
		dx, dy := aimX-x[i], aimY-y[i]
		if distance := length(dx, dy); distance >= 1 {
			share := kernel.Min(step, distance) / distance
			x[i] += float32(dx * share)
			y[i] += float32(dy * share)
		}
	}
}

func length(dx, dy float32) float32 {
	return float32(math.Sqrt(float64(float32(dx*dx) + float32(dy*dy))))
}

// Chebyshev fits, lowest term first: log2(1+t) on [0, 1], and 2^t on [-½, ½].
var (
	log2Terms = [6]float32{1.65146709e-05, 1.44149241, -0.706486449, 0.409470299, -0.187488605, 0.0430049578}
	exp2Terms = [5]float32{1, 0.693121045, 0.24022349, 0.0559219758, 0.00966636852}
)

// rounder is 1.5×2²³: adding it leaves the nearest whole number in a float's low bits.
const rounder = 3 << 22

// quickPow is base^power to 2 parts in 100,000, from the float's own exponent and two polynomials.
func quickPow(base, power float32) float32 {
	bits := math.Float32bits(base)
	t := math.Float32frombits(bits&(1<<23-1)|127<<23) - 1
	l := &log2Terms
	log2 := l[0] + float32(t*(l[1]+float32(t*(l[2]+float32(t*(l[3]+float32(t*(l[4]+float32(t*l[5])))))))))
	doublings := float32((log2 + float32(int32(bits>>23)-127)) * power)
	rounded := doublings + rounder
	t = doublings - (rounded - rounder)
	e := &exp2Terms
	exp2 := e[0] + float32(t*(e[1]+float32(t*(e[2]+float32(t*(e[3]+float32(t*e[4])))))))
	return math.Float32frombits(math.Float32bits(exp2) + math.Float32bits(rounded)<<23)
}
