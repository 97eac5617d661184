package cells

import (
	"slices"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

// pelletsPerRun is the most pellets that a save lists as one set of columns.
const pelletsPerRun = 256

// pelletRun is some pellets as they are saved.
type pelletRun struct {
	ids     [pelletsPerRun]pool.ID
	x, y, r [pelletsPerRun]float32
	shed    [pelletsPerRun]bool
	count   int
}

// pelletFields lists the pellets in the grid's order, which is the order in which they are eaten.
func (g *Game) pelletFields(c *core.Codec) {
	expected := g.pellets.expected
	if c.Int(&expected, 0, g.ids.Slots()); c.Loading() && expected != g.pellets.expected {
		g.regridPellets(expected)
	}
	var run pelletRun
	count := c.Len(g.pellets.grid.Len(), g.ids.Slots())
	if !c.Loading() {
		g.pellets.grid.EachSquare(func(square asm.Circles) { g.savePellets(c, &run, square) })
		run.fields(c)
		return
	}
	g.scene.Fixed = slices.Grow(g.scene.Fixed, count)
	for ; count > 0 && !c.Failed(); count -= run.count {
		run.count = min(count, pelletsPerRun)
		run.fields(c)
		for i := 0; i < run.count && !c.Failed(); i++ {
			g.placePellet(run.ids[i], run.x[i], run.y[i], run.r[i], run.shed[i])
		}
	}
}

// savePellets adds pellets to the run, and lists it whenever it is full.
func (g *Game) savePellets(c *core.Codec, run *pelletRun, from asm.Circles) {
	for done := 0; done < from.Len(); {
		n := copy(run.x[run.count:], from.X[done:])
		copy(run.y[run.count:], from.Y[done:])
		copy(run.r[run.count:], from.R[done:])
		ids, shed, bySlot := run.ids[run.count:][:n], run.shed[run.count:][:n], g.pellets.bySlot
		for i, slot := range from.Tag[done:][:n] {
			ids[i], shed[i] = bySlot[slot].id, bySlot[slot].isShed()
		}
		if done, run.count = done+n, run.count+n; run.count == pelletsPerRun {
			run.fields(c)
			run.count = 0
		}
	}
}

// fields lists one radius for a plain run, in which all are alike and none was shed.
func (run *pelletRun) fields(c *core.Codec) {
	n := run.count
	if n == 0 {
		return
	}
	c.IDColumn(run.ids[:n])
	c.Column(-maxSavedLength, maxSavedLength, run.x[:n])
	c.Column(-maxSavedLength, maxSavedLength, run.y[:n])
	plain := slices.Equal(run.r[:n-1], run.r[1:n]) && !slices.Contains(run.shed[:n], true)
	if c.Bool(&plain); !plain {
		c.Column(0, maxSavedLength, run.r[:n])
		for i := range n {
			c.Bool(&run.shed[i])
		}
		return
	}
	if c.Float32(0, maxSavedLength, &run.r[0]); c.Loading() {
		fill(run.r[:n], run.r[0])
		clear(run.shed[:n])
	}
}
