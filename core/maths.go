package core

import "math"

// The standard library's sine and power differ between architectures, and Go
// may fuse a*b+c unless the product is converted first. So these use only
// operations that IEEE 754 defines exactly, and convert every product.

// Sqrt returns the square root of v.
func Sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

// Dot returns ax×bx + ay×by, never fused.
func Dot(ax, ay, bx, by float32) float32 { return float32(ax*bx) + float32(ay*by) }

// Length returns the length of the vector (x, y).
func Length(x, y float32) float32 { return Sqrt(Dot(x, y, x, y)) }

// Clamp returns the number nearest to v from low to high, or low if they cross.
func Clamp(v, low, high float32) float32 {
	if v > high {
		v = high
	}
	if v < low {
		v = low
	}
	return v
}

// SinCos returns the sine and cosine of an angle in radians, up to MaxPointer in size.
func SinCos(angle float32) (sin, cos float32) {
	quarters := math.Floor(float64(float64(angle)*(2/math.Pi)) + 0.5)
	a := float64(angle) - float64(quarters*(math.Pi/2))
	a2 := float64(a * a)
	s := float32(a * quartic(a2, 1, -1.0/6, 1.0/120, -1.0/5040, 1.0/362880))
	c := float32(quartic(a2, 1, -1.0/2, 1.0/24, -1.0/720, 1.0/40320))
	switch int64(quarters) & 3 {
	case 1:
		return c, -s
	case 2:
		return -s, -c
	case 3:
		return -c, s
	}
	return s, c
}

// Atan2 returns the angle of the vector (x, y), from -π to π, and 0 for the zero vector.
func Atan2(y, x float32) float32 {
	ax, ay := math.Abs(float64(x)), math.Abs(float64(y))
	if ax == 0 && ay == 0 {
		return 0
	}
	t := min(ax, ay) / max(ax, ay)
	for range 2 { // Each round halves the angle, so that a short series is enough.
		t /= 1 + math.Sqrt(1+float64(t*t))
	}
	angle := float64(4 * t * series(float64(t*t), 1, -1.0/3, 1.0/5, -1.0/7, 1.0/9))
	if ay > ax {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	if y < 0 {
		angle = -angle
	}
	return float32(angle)
}

// Pow returns base to the given power, for a finite base above 0.
func Pow(base, power float32) float32 {
	fraction, exponent := math.Frexp(float64(base))
	z := (fraction - math.Sqrt2/2) / (fraction + math.Sqrt2/2)
	log2 := float64(exponent) - 0.5 + float64(2/math.Ln2*z*series(float64(z*z), 1, 1.0/3, 1.0/5, 1.0/7, 1.0/9))
	doublings := float64(log2 * float64(power))
	whole := math.Floor(doublings + 0.5)
	rest := float64((doublings - whole) * math.Ln2)
	return float32(math.Ldexp(series(rest, 1, 1, 1.0/2, 1.0/6, 1.0/24, 1.0/120, 1.0/720, 1.0/5040), int(whole)))
}

// quartic is series for five terms, with no loop.
func quartic(x, a, b, c, d, e float64) float64 {
	return float64((float64((float64((float64(e*x)+d)*x)+c)*x)+b)*x) + a
}

// series returns terms[0] + terms[1]×x + terms[2]×x² and so on.
func series(x float64, terms ...float64) (sum float64) {
	for i := len(terms) - 1; i >= 0; i-- {
		sum = float64(sum*x) + terms[i]
	}
	return sum
}
