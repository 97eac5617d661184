package asm

import (
	"testing"

	"github.com/morula-engine/morula/internal/kernel/kerneltest"
)

func apart(lowA, highA, lowB, highB float32) bool { return highA < lowB || highB < lowA }

func inView(x, y, r float32, view Box) bool {
	return !apart(x-r, x+r, view.MinX, view.MaxX) && !apart(y-r, y+r, view.MinY, view.MaxY)
}

func TestCull(t *testing.T) {
	kerneltest.Check(t, func(c *kerneltest.Trial) {
		x, y, r := c.Circles()
		hits, base := hitsOf(c)
		view := viewOf(c)
		c.ExpectHits(hits[:Cull(hits, base, x, y, r, view)], base, func(i int) bool { return inView(x[i], y[i], r[i], view) })
	})
}

func TestCullBoxes(t *testing.T) {
	kerneltest.Check(t, func(c *kerneltest.Trial) {
		minX, minY, maxX, maxY := c.Numbers(c.N, -30, 20), c.Column(-30, 20), c.Column(-20, 30), c.Column(-20, 30)
		hits, base := hitsOf(c)
		view := viewOf(c)
		c.ExpectHits(hits[:CullBoxes(hits, base, minX, minY, maxX, maxY, view)], base, func(i int) bool {
			return !apart(minX[i], maxX[i], view.MinX, view.MaxX) && !apart(minY[i], maxY[i], view.MinY, view.MaxY)
		})
	})
}

func viewOf(c *kerneltest.Trial) Box {
	return Box{c.Number(-25, 0), c.Number(-25, 0), c.Number(0, 25), c.Number(0, 25)}
}

func hitsOf(c *kerneltest.Trial) (hits []int32, base int32) {
	return kerneltest.Required(c, kerneltest.Buffer[int32](c, c.N+Slack)), c.Int32N(1<<20) - 100
}
