package asm

import (
	"math"
	"testing"
)

func distance[T float32 | float64](ax, ay, bx, by T) float64 {
	dx, dy := float64(bx)-float64(ax), float64(by)-float64(ay)
	return math.Sqrt(dx*dx + dy*dy)
}

func TestOverlap(t *testing.T) {
	checkKernel(t, func(c *trial) {
		x, y, r := c.circles()
		hits, base := c.hits()
		cx, cy, cr := c.number(-9, 9), c.number(-9, 9), c.number(0, 20)
		c.expectHits(hits[:Overlap(hits, base, x, y, r, cx, cy, cr)], base, func(i int) bool {
			return distance(cx, cy, x[i], y[i]) < float64(cr+r[i])
		})
	})
}
