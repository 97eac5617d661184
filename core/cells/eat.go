package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells/internal/solver"
)

const (
	// A player's list of meals has this capacity. One that overflows it, or has
	// more than maxListedFood near, is looked at again when its time to eat comes, and earlier
	// players have thinned the pile.
	mealsPerCell   = 6
	mealsPerPlayer = 64
	maxListedFood  = 4096

	nudgeSize     = 100
	nudgeBoost    = 0.025
	nudgeSteering = 0.02
)

// eat lists in parallel what each player's cells could eat, and then applies the lists in order.
func (g *Game) eat() {
	g.listBodies()
	g.sortBodies()
	g.forChunks((*Game).listMeals)
	s, chunks := g.ownScratch(), g.threads.chunks
	for i := range chunks {
		if !chunks[i].unordered {
			continue
		}
		for _, p := range chunks[i].noted {
			if p.unordered {
				g.listMealsOf(p, s, true)
			}
		}
	}
	for i := range chunks {
		for n, p := range chunks[i].noted {
			g.prefetchAhead(chunks[i].noted, n, (*solver.Cells).PrefetchAll)
			if p.piled {
				g.eatPile(p, s)
			}
			for _, meal := range p.meals {
				g.tryEat(p, p.Start()+int(meal.A), meal.B)
			}
		}
	}
}

// listMeals notes the players who have any.
func (g *Game) listMeals(c *chunk, s *scratch) {
	c.noted, c.unordered = c.noted[:0], false
	for i, p := range c.players {
		if g.isOutOfCache() && i+1 < len(c.players) {
			g.prefetchAhead(c.players, i, (*solver.Cells).Prefetch)
			g.prefetchFood(c.players[i+1])
		}
		if p.Len() == 0 {
			continue
		}
		if g.listMealsOf(p, s, false); p.piled || len(p.meals) > 0 {
			c.noted, c.unordered = append(c.noted, p), c.unordered || p.unordered
		}
	}
}

// listMealsOf may run on any thread unless it is to list them in order.
func (g *Game) listMealsOf(p *player, s *scratch, inOrder bool) {
	food := &s.found
	food.Truncate(0)
	g.pellets.grid.QueryPlaces(food, p.box)
	pellets := int32(food.Len())
	g.findEjected(food, p.box)
	small := int32(food.Len())
	if g.findPrey(p, s, maxListedFood, inOrder); food.Len() > maxListedFood {
		p.piled = true
		return
	}
	x, y, r := g.circlesOf(&p.Block)
	limit := mealsPerCell*p.Len() + mealsPerPlayer
	if cap(s.meals)-len(s.meals) < limit {
		s.meals = make([]solver.Pair, 0, 2*cap(s.meals)+limit) // Earlier players keep the old list.
	}
	meals := s.meals[len(s.meals):][:limit]
	meals = meals[:solver.FindEngulfed(meals, x, y, r, food.X, food.Y, food.R, g.EatRatio, 1/g.EatOverlap)]
	if p.piled = len(meals) == limit; p.piled || len(meals) == 0 {
		return
	}
	last := solver.Pair{A: -1}
	for i, meal := range meals {
		tag := food.Tag[meal.B]
		switch {
		case meal.B < pellets:
			tag = g.pellets.grid.Tag(tag)
		case meal.B >= small:
			if meal.A == last.A && (groupOf(tag) < firstPlayerGroup || groupOf(tag) != groupOf(last.B)) {
				p.unordered = !g.isBig()
			}
			last = solver.Pair{A: meal.A, B: tag}
		}
		meals[i].B = tag
	}
	p.meals, s.meals = meals, s.meals[:len(s.meals)+len(meals)]
}

// findSmallFood appends the pellets and ejected cells that may be eaten within box.
func (g *Game) findSmallFood(food *asm.Circles, box asm.Box) {
	g.pellets.grid.Query(food, box)
	g.findEjected(food, box)
}

// findPrey appends to s.found all else that p is near enough to eat, and stops once it holds more than limit.
func (g *Game) findPrey(p *player, s *scratch, limit int, inOrder bool) {
	food, near := &s.found, &s.near
	near.Truncate(0)
	if inOrder {
		g.findBodiesInOrder(near, p.box)
	} else {
		g.work.bodies.loose.Query(near, p.box)
	}
	for i, tag := range near.Tag {
		if food.Len() > limit {
			break
		}
		if group := groupOf(tag); group < firstPlayerGroup {
			food.Append(near.X[i], near.Y[i], near.R[i], tag)
		} else if other := g.playing[group-firstPlayerGroup]; !g.allied(p, other) && other.smallest*g.EatRatio < p.biggest {
			x, y, r := g.circlesOf(&other.Block)
			food.Select(tag, x, y, r, p.box)
		}
	}
}

// eatPile lets a player eat one cell at a time, so that no cell lists what another has eaten.
func (g *Game) eatPile(p *player, s *scratch) {
	food := &s.found
	food.Truncate(0)
	g.findPrey(p, s, g.ids.Slots(), true)
	prey := food.Len()
	x, y, r := g.circlesOf(&p.Block)
	for place := range x {
		if isGone(r[place]) {
			continue
		}
		food.Truncate(prey)
		g.findSmallFood(food, asm.BoxAround(x[place], y[place], r[place], r[place]))
		s.pairs = resize(s.pairs, food.Len())
		count := solver.FindEngulfed(s.pairs, x[place:place+1], y[place:], r[place:], food.X, food.Y, food.R, g.EatRatio, 1/g.EatOverlap)
		for _, meal := range s.pairs[:count] {
			if g.tryEat(p, p.Start()+place, food.Tag[meal.B]) {
				food.R[meal.B] = notANumber()
			}
		}
	}
}

// canEat is solver.FindEngulfed's test, for cells that may have grown or gone since they were listed.
func (g *Game) canEat(eater, food int) bool {
	return g.cells.R[eater] > g.cells.R[food]*g.EatRatio && g.engulfs(eater, food)
}

// engulfs reports whether food lies deep enough in eater, whatever their sizes.
func (g *Game) engulfs(eater, food int) bool {
	c := g.cells
	dx, dy := c.X[food]-c.X[eater], c.Y[food]-c.Y[eater]
	reach := c.R[eater] - float32(c.R[food]*(1/g.EatOverlap))
	return reach > 0 && core.Dot(dx, dy, dx, dy) < reach*reach
}

// tryEat lets p's cell i eat the tagged food, and reports whether it did.
func (g *Game) tryEat(p *player, i int, tag int32) bool {
	c := g.cells
	if isGone(c.R[i]) || c.Tag[i]&tagContained != 0 {
		return false
	}
	g.contacts++
	group, food := groupOf(tag), placeOf(tag)
	var prey *player
	switch group {
	case pelletGroup:
		if g.pellets.bySlot[food].id == 0 || g.eatRule != nil && !g.eatRule.CanEat(g.playerCellAt(p, i), g.foodAt(group, food)) {
			return false
		}
		g.eatPellet(i, food)
		return true
	case virusGroup:
		food += g.viruses.Start()
	case motherGroup:
		food += g.mothers.Start()
	case ejectedGroup:
		food += g.ejected.Start()
	case deadGroup:
		food += g.dead.Start()
	default:
		prey = g.playing[group-firstPlayerGroup]
		food += prey.Start()
	}
	if !g.canEat(i, food) || prey != nil && c.Tag[food]&tagContained != 0 {
		return false
	}
	if g.eatRule != nil && !g.eatRule.CanEat(g.playerCellAt(p, i), g.foodAt(group, food)) {
		return false
	}
	g.swallow(i, food)
	switch {
	case group == ejectedGroup:
		g.nudge(i, food)
	case group == virusGroup, group == motherGroup:
		g.notePop(p, i)
	case prey != nil:
		prey.lostCells, prey.seat.life.killer = true, p.seat.id
		p.seat.life.eaten++
	}
	g.remove(food)
	return true
}

func (g *Game) swallow(eater, food int) {
	c := g.cells
	c.R[eater] = core.Length(c.R[eater], c.R[food])
	g.scene.Eat(c.ID[food], c.ID[eater])
}

func (g *Game) eatPellet(i, slot int) {
	g.scene.Eat(g.pellets.bySlot[slot].id, g.cells.ID[i])
	g.cells.R[i] = core.Length(g.cells.R[i], g.removePellet(slot))
}

// nudge transfers a little of an ejected cell's boost to the cell that ate it.
func (g *Game) nudge(i, food int) {
	c := g.cells
	share := c.R[food] / (c.R[i] + nudgeSize)
	c.Boost[i] += float32(nudgeBoost * share * c.Boost[food])
	g.blendDirection(i, 1, food, nudgeSteering*share)
}

// blendDirection turns cell i to the weighted sum of its direction and another cell's.
func (g *Game) blendDirection(i int, weight float32, other int, otherWeight float32) {
	c := g.cells
	x := core.Dot(c.DirX[i], c.DirX[other], weight, otherWeight)
	y := core.Dot(c.DirY[i], c.DirY[other], weight, otherWeight)
	if length := core.Length(x, y); length > 0 {
		c.DirX[i], c.DirY[i] = x/length, y/length
	}
}
