package asm

import "github.com/morula-engine/morula/internal/kernel"

// Overlap is Cull for the circles that overlap the one at (cx, cy) with radius cr.
func Overlap(hits []int32, base int32, x, y, r []float32, cx, cy, cr float32) int {
	n := len(x)
	if n == 0 {
		return 0
	}
	_, _, _ = hits[n+Slack-1], y[n-1], r[n-1]
	switch kernel.Active {
	case kernel.Vector:
		return overlapVector(&hits[0], &x[0], &y[0], &r[0], n, cx, cy, cr, base)
	case kernel.C:
		return overlapC(&hits[0], &x[0], &y[0], &r[0], n, cx, cy, cr, base)
	}
	found := 0
	for i := range x {
		hits[found] = base + int32(i)
		found += kernel.Bit(kernel.Within(x[i]-cx, y[i]-cy, r[i]+cr))
	}
	return found
}
