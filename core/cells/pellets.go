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
	grid *quadtree.Grid
	// bySlot reaches as far as the highest slot that a pellet has had.
	bySlot []pellet
	// The grid is tuned for expected pellets. Of those in it, shed came from mother cells.
	expected, shed int
}

type pellet struct {
	id      pool.ID
	x, y, r float32
	shed    bool
}

func newPellets(area asm.Box, count int) pellets {
	return pellets{grid: quadtree.NewGrid(area, count), bySlot: make([]pellet, 0, pool.MaxSlots), expected: count}
}

// regridPellets moves the pellets to a grid for another count. In one made for few, every query would scan them all.
func (g *Game) regridPellets(count int) {
	g.pellets.grid, g.pellets.expected = quadtree.NewGrid(g.area, count), count
	for slot, p := range g.pellets.bySlot {
		if p.id != 0 {
			g.pellets.grid.Add(p.x, p.y, p.r, int32(slot))
		}
	}
}

func (g *Game) addPellet(x, y, r float32) *pellet {
	id := g.ids.Take()
	for len(g.pellets.bySlot) <= int(id.Slot()) {
		g.pellets.bySlot = append(g.pellets.bySlot, pellet{})
	}
	p := &g.pellets.bySlot[id.Slot()]
	*p = pellet{id: id, x: x, y: y, r: r}
	g.pellets.grid.Add(x, y, r, int32(id.Slot()))
	g.scene.Place(core.Entity{ID: id, Kind: KindPellet, X: x, Y: y, Size: r})
	return p
}

func (g *Game) removePellet(p *pellet) {
	g.pellets.grid.Remove(p.x, p.y, int32(p.id.Slot()))
	g.scene.Remove(p.id)
	g.ids.Release(p.id)
	g.pellets.shed -= one(p.shed)
	p.id = 0
}

func (g *Game) removePellets(chosen func(*pellet) bool) {
	for slot := range g.pellets.bySlot {
		if p := &g.pellets.bySlot[slot]; p.id != 0 && chosen(p) {
			g.removePellet(p)
		}
	}
}
