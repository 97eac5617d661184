package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
	"github.com/morula-engine/morula/quadtree"
)

// pellets never move, so they cost nothing until one comes or goes.
type pellets struct {
	// grid tags each pellet with its slot.
	grid   *quadtree.Grid
	bySlot []pellet
}

type pellet struct {
	id      pool.ID
	x, y, r float32
}

func newPellets(area asm.Box, count int) pellets {
	return pellets{quadtree.NewGrid(area, count), make([]pellet, pool.MaxSlots)}
}

func (g *Game) addPellet(x, y, r float32) {
	id := g.ids.Take()
	g.pellets.bySlot[id.Slot()] = pellet{id, x, y, r}
	g.pellets.grid.Add(x, y, r, int32(id.Slot()))
	g.scene.Place(core.Entity{ID: id, Kind: KindPellet, X: x, Y: y, Size: r})
}

func (g *Game) removePellet(p *pellet) {
	g.pellets.grid.Remove(p.x, p.y, int32(p.id.Slot()))
	g.scene.Remove(p.id)
	g.ids.Release(p.id)
	p.id = 0
}
