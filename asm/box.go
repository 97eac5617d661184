package asm

import (
	"math"

	"github.com/morula-engine/morula/internal/kernel"
)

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
	return Box{kernel.Min(o.MinX, b.MinX), kernel.Min(o.MinY, b.MinY), kernel.Max(o.MaxX, b.MaxX), kernel.Max(o.MaxY, b.MaxY)}
}
