package gems

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
	"github.com/morula-engine/morula/quadtree"
)

// trapGap keeps a new trap far enough from players to be seen and avoided.
const trapGap = 100

// pickups holds the gems, or the traps. Each has a fixed number, which is its tag in the grid.
type pickups struct {
	kind uint8
	size float32
	grid *quadtree.Grid
	// ids is by number, and missing lists the numbers that are off the map.
	ids     []pool.ID
	missing []int32
	// owed is how many may be put back now.
	perMs, owed float32
}

func (g *game) newPickups(kind uint8, count int, size, perSecond float32) pickups {
	p := pickups{
		kind: kind, size: size, perMs: perSecond / 1000, owed: float32(count),
		grid: quadtree.NewGrid(asm.BoxAround(0, 0, g.HalfWidth, g.HalfHeight), count),
		ids:  make([]pool.ID, count), missing: make([]int32, count),
	}
	for number := range p.missing {
		p.missing[number] = int32(number)
	}
	return p
}

func (g *game) refill(p *pickups, dtMs float32) {
	p.owed = min(p.owed+float32(p.perMs*dtMs), float32(len(p.missing)))
	for ; p.owed >= 1; p.owed-- {
		x, y := g.randomPlace(&g.rand, p.size)
		if p.kind != kindTrap || g.query(g.tree, x, y, p.size+trapGap) == 0 {
			g.place(p, x, y)
		}
	}
}

func (g *game) place(p *pickups, x, y float32) {
	last := len(p.missing) - 1
	number := p.missing[last]
	p.missing, p.ids[number] = p.missing[:last], g.ids.Take()
	g.putOnMap(p, number, x, y)
}

func (g *game) putOnMap(p *pickups, number int32, x, y float32) {
	p.grid.Add(x, y, p.size, number)
	g.scene.Place(core.Entity{ID: p.ids[number], Kind: p.kind, X: x, Y: y, Size: p.size})
}

// take removes the pickup at a place in g.found, and returns the id that it had.
func (g *game) take(p *pickups, hit int32) pool.ID {
	number := g.found.Tag[hit]
	id := p.ids[number]
	p.grid.Remove(g.found.X[hit], g.found.Y[hit], number)
	p.missing, p.ids[number] = append(p.missing, number), 0
	g.ids.Release(id)
	g.scene.Remove(id)
	return id
}

func (g *game) pickUp(p *seat) {
	for _, hit := range g.hits[:g.query(g.gems.grid, p.X, p.Y, g.size(p))] {
		g.scene.Eat(g.take(&g.gems, hit), g.bodies.ID[p.Data.body])
		g.setArea(p, g.area(p)+g.GemGrowth)
		p.Score += float32(g.GemScore)
		p.Data.life.gems++
	}
	for _, hit := range g.hits[:g.query(g.traps.grid, p.X, p.Y, g.size(p))] {
		g.take(&g.traps, hit)
		g.setArea(p, g.area(p)*(1-g.TrapShare))
		lost := points(p.Score, g.TrapShare)
		p.Score -= lost
		g.scene.Emit(core.Event{Kind: effectTrap, Player: p.Player, X: g.found.X[hit], Y: g.found.Y[hit], Value: lost})
	}
}

// points returns a share of a score, rounded up to keep scores whole.
func points(score, share float32) float32 { return float32(math.Ceil(float64(float32(score * share)))) }

func (p *pickups) hash(h *core.Hash) {
	h.AddFloats(p.owed)
	for _, id := range p.ids {
		h.Add(uint64(id))
	}
}
