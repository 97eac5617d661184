package asm

import "github.com/morula-engine/morula/internal/kernel"

// Bounds returns the smallest box around the circles. It passes over edges that are NaN.
func Bounds(x, y, r []float32) Box {
	box, n := EmptyBox(), len(x)
	if n == 0 {
		return box
	}
	_, _ = y[n-1], r[n-1]
	switch kernel.Active {
	case kernel.Vector:
		boundsVector(&box, &x[0], &y[0], &r[0], n)
	case kernel.C:
		boundsC(&box, &x[0], &y[0], &r[0], n)
	default:
		box = boundsGo(box, x, y, r)
	}
	// Adding 0 turns -0 into 0, so the order of the comparisons cannot show.
	return Box{box.MinX + 0, box.MinY + 0, box.MaxX + 0, box.MaxY + 0}
}

func boundsGo(box Box, x, y, r []float32) Box {
	y, r = y[:len(x)], r[:len(x)]
	// The built-in min takes no branch, and is quicker than max. But it keeps a NaN.
	left, top, minusRight, minusBottom := box.MinX, box.MinY, -box.MaxX, -box.MaxY
	for i := range x {
		left, top = min(left, x[i]-r[i]), min(top, y[i]-r[i])
		minusRight, minusBottom = min(minusRight, -x[i]-r[i]), min(minusBottom, -y[i]-r[i])
	}
	if sum := left + top + minusRight + minusBottom; sum == sum {
		return Box{left, top, -minusRight, -minusBottom}
	}
	for i := range x {
		box = box.Union(BoxAround(x[i], y[i], r[i], r[i]))
	}
	return box
}
