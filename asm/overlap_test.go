package asm

import (
	"testing"

	"github.com/morula-engine/morula/internal/kernel/kerneltest"
)

func TestOverlap(t *testing.T) {
	kerneltest.Check(t, func(c *kerneltest.Trial) {
		x, y, r := c.Circles()
		hits, base := hitsOf(c)
		cx, cy, cr := c.Number(-9, 9), c.Number(-9, 9), c.Number(0, 20)
		c.ExpectHits(hits[:Overlap(hits, base, x, y, r, cx, cy, cr)], base, func(i int) bool {
			return kerneltest.Distance(cx, cy, x[i], y[i]) < float64(cr+r[i])
		})
	})
}
