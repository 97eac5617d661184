package kernel

// Min returns b when either is NaN, as AVX2 does and the built-in min does not.
func Min(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

// Max returns b when either is NaN.
func Max(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// Bit turns a test into 1 or 0, which keeps unpredictable branches out of a loop.
func Bit(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// Within reports whether the vector (dx, dy) is shorter than reach.
func Within(dx, dy, reach float32) bool { return float32(dx*dx)+float32(dy*dy) < reach*reach }
