package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

const (
	// A shed pellet lands from half of shedReach to all of it beyond the rim.
	shedReach = 90
	// shedCost is how many times its own mass a pellet takes from a mother cell.
	shedCost = 2
	// maxShedPellets bounds the pellets from all mother cells that are on the map at once.
	maxShedPellets = 8192
	// motherMapShare bounds a mother cell's radius, as a share of the map's half-extent.
	motherMapShare = 0.25
)

// updateMothers lets mother cells eat, and shed as pellets what they have eaten.
func (g *Game) updateMothers() {
	if g.mothers.Len() == 0 {
		return
	}
	s, c := g.ownScratch(), g.cells
	g.integrate(&g.mothers, &g.motion)
	biggest := max(g.MotherSize, motherMapShare*min(g.HalfWidth, g.HalfHeight))
	for i := g.mothers.Start(); i < g.mothers.End(); i++ {
		if !isGone(c.R[i]) {
			g.feedMother(i, s)
			c.R[i] = min(c.R[i], biggest)
			g.shed(i)
		}
	}
	g.cells.DropGone(&g.mothers)
}

// feedMother lets mother cell i eat ejected cells, flying viruses and players' cells.
func (g *Game) feedMother(i int, s *scratch) {
	c := g.cells
	box := asm.BoxAround(c.X[i], c.Y[i], c.R[i], c.R[i])
	eats := func(group, food int) bool {
		if !g.canEat(i, food) || g.eatRule != nil && !g.eatRule.CanEat(g.cellAt(i, KindMother, 0), g.foodAt(group, food)) {
			return false
		}
		g.contacts++
		g.swallow(i, food)
		g.remove(food)
		return true
	}
	s.found.Truncate(0)
	g.findEjected(&s.found, box)
	ejected, prey := s.found.Len(), 0
	g.findBodies(&s.found, box)
	for _, tag := range s.found.Tag[ejected:] {
		group := groupOf(tag)
		prey += boolToInt(group >= firstPlayerGroup || group == virusGroup && c.Boost[g.viruses.Start()+placeOf(tag)] > 1)
	}
	if prey > 1 {
		s.found.Truncate(ejected)
		g.findBodiesInOrder(&s.found, box)
	}
	for _, tag := range s.found.Tag {
		switch group, place := groupOf(tag), placeOf(tag); {
		case group == ejectedGroup:
			eats(group, g.ejected.Start()+place)
		case group == virusGroup && c.Boost[g.viruses.Start()+place] > 1:
			eats(group, g.viruses.Start()+place)
		case group >= firstPlayerGroup:
			prey := g.playing[group-firstPlayerGroup]
			for food := prey.Start(); food < prey.End(); food++ {
				if eats(group, food) {
					prey.lostCells, prey.seat.life.killer = true, 0
				}
			}
		}
	}
}

// shed puts out the pellets that are due. A mother cell's age is the time since its last one.
func (g *Game) shed(i int) {
	c := g.cells
	for {
		rate, limit := g.MotherShedRate, maxShedPellets
		if c.R[i] <= g.MotherSize {
			rate, limit = g.MotherIdleRate, min(limit, g.MotherPellets*g.mothers.Len())
		}
		if rate == 0 || g.pellets.shed >= limit || g.spareSlots() <= 0 {
			c.Age[i] = 0
			return
		}
		if c.Age[i] < 1000/rate {
			return
		}
		// No more than a step's worth is owed, since the rate may just have risen.
		c.Age[i] = min(c.Age[i]-1000/rate, g.motion.Dt)
		c.R[i] = max(g.MotherSize, core.Sqrt(max(0, core.Dot(c.R[i], g.PelletSize, c.R[i], -shedCost*g.PelletSize))))
		dirX, dirY := g.random.Direction()
		reach := c.R[i] + g.random.Between(shedReach/2, shedReach)
		x, y := g.randomPlace(&g.random, asm.BoxAround(c.X[i]+float32(dirX*reach), c.Y[i]+float32(dirY*reach), 0, 0), g.PelletSize)
		g.placePellet(g.ids.Take(), x, y, g.PelletSize, true)
	}
}
