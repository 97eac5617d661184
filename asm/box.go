package asm

import "math"

// Box is a rectangle along the axes, edges included.
type Box struct{ MinX, MinY, MaxX, MaxY float32 }

// BoxAround returns the box that reaches halfWidth and halfHeight from (x, y).
func BoxAround(x, y, halfWidth, halfHeight float32) Box {
	return Box{x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight}
}

// EmptyBox returns the box that touches nothing and adds nothing to a union.
func EmptyBox() Box {
	inf := float32(math.Inf(1))
	return Box{inf, inf, -inf, -inf}
}

// Touches reports whether two boxes share a point.
func (b Box) Touches(o Box) bool {
	return b.MinX <= o.MaxX && b.MaxX >= o.MinX && b.MinY <= o.MaxY && b.MaxY >= o.MinY
}

// Union returns the smallest box around both.
func (b Box) Union(o Box) Box {
	return Box{lesser(o.MinX, b.MinX), lesser(o.MinY, b.MinY), greater(o.MaxX, b.MaxX), greater(o.MaxY, b.MaxY)}
}

// lesser and greater return b when either is NaN, as AVX2 does and the built-ins do not.
func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// one turns a test into arithmetic, which keeps unpredictable branches out of a loop.
func one(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
