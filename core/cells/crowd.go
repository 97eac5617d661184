package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/pool"
	"github.com/morula-engine/morula/quadtree"
)

const (
	// minTile keeps a turn's reach within one or two rows of tiles.
	minTile = 256
	// A turn looks this many radii out: two to touch a cell that is no bigger,
	// and one for how far pushes have moved cells since they were sorted.
	turnRadii = 3
)

// crowd is the ejected cells or the dead ones, kept in map order. Those that are
// eaten leave gaps until the next step sorts it.
type crowd struct {
	pool.Block
	tiles quadtree.Tiles
}

// sortCrowd drops the cells that are gone or older than lifeMs, and sorts the rest.
func (g *Game) sortCrowd(c *crowd, lifeMs float32, s *scratch) {
	start := c.Start()
	for place, age := range g.cells.Age[start:c.End()] {
		if age > lifeMs && g.cells.ID[start+place] != 0 {
			g.remove(start + place)
		}
	}
	x, y, _ := g.run(&c.Block)
	s.order = c.tiles.Sort(s.order, x, y, g.area, minTile)
	g.cells.Arrange(&c.Block, s.order, &s.arrange)
}

// findEjected appends the ejected cells whose centres may be in box.
func (g *Game) findEjected(found *asm.Circles, box asm.Box) {
	x, y, r := g.run(&g.ejected.Block)
	tiles := &g.ejected.tiles
	cover := tiles.Cover(box)
	for row := cover.FirstRow; row <= cover.LastRow; row++ {
		if from, to := tiles.Run(cover, row); from < to {
			found.Select(tagOf(ejectedGroup, int(from)), x[from:to], y[from:to], r[from:to], box)
		}
	}
}

func (g *Game) pushCrowds() {
	s := g.ownScratch()
	if g.dead.Len() > 1 {
		s.order = resize(s.order, g.dead.Len())
		for place := range s.order {
			s.order[place] = int32(place)
		}
		copy(g.reach[g.dead.Start():], g.cells.R[g.dead.Start():g.dead.End()])
		g.pushCrowd(&g.dead, s.order, s)
	}
	if g.ejected.Len() > 1 {
		g.pushEjected(s)
	}
}

// pushEjected gives a turn to the ejected cells that fly, and then to the resting ones that those pushed.
func (g *Game) pushEjected(s *scratch) {
	e := &g.ejected
	x, y, r := g.run(&e.Block)
	boost := g.cells.Boost[e.Start():e.End()]
	copy(g.reach[e.Start():], r)
	s.before = append(append(s.before[:0], x...), y...)
	wasX, wasY := s.before[:len(x)], s.before[len(x):]
	s.order = resize(s.order, len(x)+1)
	order, count := s.order, 0
	for place := range boost {
		order[count] = int32(place)
		if boost[place] > 1 {
			count++
		}
	}
	if g.pushCrowd(e, order[:count], s) == 0 {
		return
	}
	count = 0
	for place := range boost {
		if boost[place] <= 1 && (x[place] != wasX[place] || y[place] != wasY[place]) {
			order[count] = int32(place)
			count++
		}
	}
	g.pushCrowd(e, order[:count], s)
}

// pushCrowd gives the cells at these places a turn for each row of tiles near them.
func (g *Game) pushCrowd(c *crowd, places []int32, s *scratch) (met int) {
	x, y, r := g.run(&c.Block)
	start := int32(c.Start())
	budget := pushBudget / 2
	s.turns = s.turns[:0]
	for _, place := range places {
		if isGone(r[place]) {
			continue
		}
		reach := float32(turnRadii * r[place])
		cover := c.tiles.Cover(asm.BoxAround(x[place], y[place], reach, reach))
		for row := cover.FirstRow; row <= cover.LastRow; row++ {
			from, to := c.tiles.Run(cover, row)
			if to-from > maxCrowdRun {
				from = min(max(from, place-maxCrowdRun/2), to-maxCrowdRun)
				to = from + maxCrowdRun
			}
			if to-from > 1 || to-from == 1 && from != place {
				s.turns = append(s.turns, asm.Turn{Self: start + place, From: start + from, To: start + to})
			}
		}
		if len(s.turns) >= turnsPerCheck {
			met += g.push(s.turns, budget-met)
			s.turns = s.turns[:0]
		}
	}
	met += g.push(s.turns, budget-met)
	g.contacts += met
	return met
}
