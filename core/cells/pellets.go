package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
	"github.com/morula-engine/morula/quadtree"
)

// pellets holds the pellets. They never move, so they cost time only when one is added or removed.
type pellets struct {
	// grid has each pellet's circle, tagged with its slot.
	grid *quadtree.Grid
	// bySlot reaches as far as the highest slot that a pellet has had.
	bySlot []pellet
	// The grid is tuned for expected pellets. Of those in it, shed came from mother cells.
	expected, shed int
}

// pellet is kept to 8 bytes, since pellets are most of a small world's memory.
type pellet struct {
	id pool.ID
	// where is twice the pellet's square in the grid, plus 1 if it was shed.
	where int32
}

func (p pellet) square() int32 { return p.where >> 1 }

func (p pellet) isShed() bool { return p.where&1 != 0 }

func newPellets(area asm.Box, count int) pellets {
	return pellets{grid: quadtree.NewGrid(area, count), expected: count}
}

// each visits the pellets in the order of their slots. The visitor may remove the one that it is given.
func (all *pellets) each(visit func(slot int, x, y, r float32)) {
	for slot, p := range all.bySlot {
		if p.id != 0 {
			x, y, r := all.grid.At(p.square(), int32(slot))
			visit(slot, x, y, r)
		}
	}
}

// regridPellets moves the pellets to a grid for another count. In one made for few, every query would scan them all.
func (g *Game) regridPellets(count int) {
	grid := quadtree.NewGrid(g.area, count)
	g.pellets.each(func(slot int, x, y, r float32) {
		p := &g.pellets.bySlot[slot]
		p.where = grid.Add(x, y, r, int32(slot))<<1 | p.where&1
	})
	g.pellets.grid, g.pellets.expected = grid, count
}

func (g *Game) addPellet(x, y, r float32) { g.placePellet(g.ids.Take(), x, y, r, false) }

func (g *Game) placePellet(id pool.ID, x, y, r float32, shed bool) {
	slot := g.ids.Slot(id)
	for len(g.pellets.bySlot) <= slot {
		g.pellets.bySlot = append(g.pellets.bySlot, pellet{})
	}
	g.pellets.bySlot[slot] = pellet{id, g.pellets.grid.Add(x, y, r, int32(slot))<<1 | int32(boolToInt(shed))}
	g.pellets.shed += boolToInt(shed)
	g.scene.Place(core.Entity{ID: id, Kind: KindPellet, X: x, Y: y, Size: r})
}

// removePellet returns the pellet's radius.
func (g *Game) removePellet(slot int) float32 {
	p := &g.pellets.bySlot[slot]
	r, _ := g.pellets.grid.Take(p.square(), int32(slot))
	g.scene.Remove(p.id)
	g.ids.Release(p.id)
	g.pellets.shed -= boolToInt(p.isShed())
	p.id = 0
	return r
}

func (g *Game) removePellets(chosen func(x, y, r float32) bool) {
	g.pellets.each(func(slot int, x, y, r float32) {
		if chosen(x, y, r) {
			g.removePellet(slot)
		}
	})
}
