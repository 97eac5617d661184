package cells

import (
	"slices"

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

func (g *Game) pushCrowds(s *scratch) {
	if g.dead.Len() > 1 {
		s.order = resize(s.order, g.dead.Len())
		for place := range s.order {
			s.order[place] = int32(place)
		}
		g.stageCrowd(&g.dead, s)
		g.pushCrowd(&g.dead, s.order, s)
	}
	if g.ejected.Len() > 1 {
		g.pushEjected(s)
	}
}

// stageCrowd gives asm.Separate its own radii to mark. X and Y in the stage keep the places from before.
func (g *Game) stageCrowd(c *crowd, s *scratch) {
	x, y, r := g.run(&c.Block)
	s.stage.Truncate(0)
	s.stage.Reserve(len(x) + asm.TurnSlack)
	s.stage.Truncate(len(x) + asm.TurnSlack)
	copy(s.stage.X, x)
	copy(s.stage.Y, y)
	copy(s.stage.R, r)
}

// pushEjected gives a turn to the ejected cells that fly, and then to the resting ones that those pushed.
func (g *Game) pushEjected(s *scratch) {
	e := &g.ejected
	g.stageCrowd(e, s)
	x, y, _ := g.run(&e.Block)
	s.order = resize(s.order, len(x)+1)
	// Those that fly fill the list from the front, and the others from the back.
	order, flying, resting := s.order, 0, len(x)
	for place, boost := range g.cells.Boost[e.Start():e.End()] {
		order[flying], order[resting] = int32(place), int32(place)
		flies := one(boost > 1)
		flying, resting = flying+flies, resting-1+flies
	}
	if g.pushCrowd(e, order[:flying], s) == 0 {
		return
	}
	pushed, wasX, wasY := 0, s.stage.X, s.stage.Y
	still := order[resting+1:]
	for _, place := range still {
		still[pushed] = place
		pushed += one(x[place] != wasX[place]) | one(y[place] != wasY[place])
	}
	slices.Reverse(still[:pushed])
	g.pushCrowd(e, still[:pushed], s)
}

// pushCrowd gives the cells at these places a turn for each row of tiles near them.
func (g *Game) pushCrowd(c *crowd, places []int32, s *scratch) (met int) {
	x, y, r := g.run(&c.Block)
	turns := s.turns[:0]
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
			turns = append(turns, asm.Turn{Self: place, From: from, To: to})
			turns = turns[:len(turns)-one(to-from == int32(one(uint32(place-from) < uint32(to-from))))] // Not if it is alone.
		}
	}
	s.turns = turns
	// Far parts of the map take turns in rotation, so that they can run side by side.
	s.mixed = s.mixed[:0]
	part := (len(turns) + lanes - 1) / lanes
	for first := range part {
		for i := first; i < len(turns); i += part {
			s.mixed = append(s.mixed, turns[i])
		}
	}
	met = asm.Separate(g.cells.X[c.Start():], g.cells.Y[c.Start():], s.stage.R, s.mixed, meetingsFor(4*len(turns)))
	g.contacts += met
	return met
}
