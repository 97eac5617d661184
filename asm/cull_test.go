package asm

import "testing"

func apart(lowA, highA, lowB, highB float32) bool { return highA < lowB || highB < lowA }

func inView(x, y, r float32, view Box) bool {
	return !apart(x-r, x+r, view.MinX, view.MaxX) && !apart(y-r, y+r, view.MinY, view.MaxY)
}

func TestCull(t *testing.T) {
	checkKernel(t, func(c *trial) {
		x, y, r := c.circles()
		hits, base := c.hits()
		view := c.view()
		c.expectHits(hits[:Cull(hits, base, x, y, r, view)], base, func(i int) bool { return inView(x[i], y[i], r[i], view) })
	})
}

func TestCullBoxes(t *testing.T) {
	checkKernel(t, func(c *trial) {
		minX, minY, maxX, maxY := c.numbers(c.n, -30, 20), c.column(-30, 20), c.column(-20, 30), c.column(-20, 30)
		hits, base := c.hits()
		view := c.view()
		c.expectHits(hits[:CullBoxes(hits, base, minX, minY, maxX, maxY, view)], base, func(i int) bool {
			return !apart(minX[i], maxX[i], view.MinX, view.MaxX) && !apart(minY[i], maxY[i], view.MinY, view.MaxY)
		})
	})
}
