package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core/cells/internal/solver"
	"github.com/morula-engine/morula/quadtree"
)

// minTile keeps a range's reach within one or two rows of tiles.
const minTile = 256

// crowd holds the ejected cells, or the dead ones, sorted by their tile on the map.
// Cells that are eaten leave gaps until the next step sorts it.
type crowd struct {
	solver.Block
	// tiles is part of the workspace.
	tiles *quadtree.Tiles
}

// sortCrowd drops the cells that are gone or older than lifeMs, and sorts the rest.
func (g *Game) sortCrowd(c *crowd, lifeMs float32, s *scratch) {
	start := c.Start()
	for place, age := range g.cells.Age[start:c.End()] {
		if age > lifeMs && g.cells.ID[start+place] != 0 {
			g.remove(start + place)
		}
	}
	x, y, _ := g.circlesOf(&c.Block)
	s.order = c.tiles.Sort(s.order, x, y, g.area, minTile)
	g.cells.Arrange(&c.Block, s.order, &s.arrange)
}

// findEjected appends the ejected cells whose centres may be in box.
func (g *Game) findEjected(found *asm.Circles, box asm.Box) {
	if g.ejected.Len() == 0 {
		return
	}
	x, y, r := g.circlesOf(&g.ejected.Block)
	tiles := g.ejected.tiles
	tileRange := tiles.Range(box)
	for row := tileRange.FirstRow; row <= tileRange.LastRow; row++ {
		if from, to := tiles.Run(tileRange, row); from < to {
			found.Select(tagOf(ejectedGroup, int(from)), x[from:to], y[from:to], r[from:to], box)
		}
	}
}
