package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

const (
	// A player's list of meals has this much room. One that overflows it, or has
	// more than maxListedFood near, is looked at again in its turn, when earlier
	// players have thinned the pile.
	mealsPerCell   = 6
	mealsPerPlayer = 64
	maxListedFood  = 4096

	nudgeSize  = 100
	nudgeBoost = 0.025
	nudgeTurn  = 0.02
)

// eat lists side by side what each player's cells could eat, and then serves the lists in turn.
func (g *Game) eat() {
	g.buildTree()
	g.meals = resize(g.meals, mealsPerCell*(pool.MaxSlots-g.ids.Free()-g.pellets.grid.Len())+mealsPerPlayer*len(g.playing))
	room := g.meals
	for _, p := range g.playing {
		share := mealsPerCell*p.Len() + mealsPerPlayer
		p.meals, room = room[:share:share], room[share:]
	}
	g.forTeams((*Game).listMeals, nil)
	s := g.ownScratch()
	for _, p := range g.playing {
		if len(p.meals) == cap(p.meals) {
			g.eatPile(p, s)
		} else {
			for _, meal := range p.meals {
				g.serve(p, p.Start()+int(meal.A), meal.B)
			}
		}
		g.contacts += p.contacts
	}
}

func (g *Game) listMeals(team []*player, s *scratch) {
	for _, p := range team {
		g.listMealsOf(p, s)
	}
}

// listMealsOf cuts p.meals down to pairs of a cell's place and its food's tag, or leaves it full.
func (g *Game) listMealsOf(p *player, s *scratch) {
	if p.Len() == 0 {
		p.meals = p.meals[:0]
		return
	}
	food := &s.found
	food.Truncate(0)
	g.findCrumbs(food, p.box)
	if g.findPrey(p, s, maxListedFood); food.Len() > maxListedFood {
		return
	}
	x, y, r := g.run(&p.Block)
	p.meals = p.meals[:asm.Cover(p.meals, x, y, r, food.X, food.Y, food.R, g.EatRatio, 1/g.EatOverlap)]
	for i, meal := range p.meals {
		p.meals[i].B = food.Tag[meal.B]
	}
}

// findCrumbs appends the pellets and ejected cells that may be eaten within box.
func (g *Game) findCrumbs(food *asm.Circles, box asm.Box) {
	g.pellets.grid.Query(food, box)
	g.findEjected(food, box)
}

// findPrey appends to s.found all else that p is near enough to eat, and stops once it holds more than most.
func (g *Game) findPrey(p *player, s *scratch, most int) {
	food, near := &s.found, &s.near
	near.Truncate(0)
	g.tree.Query(near, p.box)
	for i, tag := range near.Tag {
		if food.Len() > most {
			break
		}
		if group := groupOf(tag); group < firstPlayerGroup {
			food.Append(near.X[i], near.Y[i], near.R[i], tag)
		} else if other := g.playing[group-firstPlayerGroup]; !g.allied(p, other) && other.smallest*g.EatRatio < p.biggest {
			x, y, r := g.run(&other.Block)
			food.Select(tag, x, y, r, p.box)
		}
	}
}

// eatPile takes a player's turns one cell at a time, so that no cell lists what another has eaten.
func (g *Game) eatPile(p *player, s *scratch) {
	food := &s.found
	food.Truncate(0)
	g.findPrey(p, s, pool.MaxSlots)
	prey := food.Len()
	x, y, r := g.run(&p.Block)
	for place := range x {
		if isGone(r[place]) {
			continue
		}
		food.Truncate(prey)
		g.findCrumbs(food, asm.BoxAround(x[place], y[place], r[place], r[place]))
		count := asm.Cover(s.pairs, x[place:place+1], y[place:], r[place:], food.X, food.Y, food.R, g.EatRatio, 1/g.EatOverlap)
		for _, meal := range s.pairs[:count] {
			if g.serve(p, p.Start()+place, food.Tag[meal.B]) {
				food.R[meal.B] = notANumber()
			}
		}
	}
}

// canEat is asm.Cover's test, for cells that may have grown or gone since they were listed.
func (g *Game) canEat(eater, food int) bool {
	c := g.cells
	dx, dy := c.X[food]-c.X[eater], c.Y[food]-c.Y[eater]
	reach := c.R[eater] - float32(c.R[food]*(1/g.EatOverlap))
	return c.R[eater] > c.R[food]*g.EatRatio && reach > 0 && core.Dot(dx, dy, dx, dy) < reach*reach
}

// serve lets p's cell i eat the tagged food, and reports whether it did.
func (g *Game) serve(p *player, i int, tag int32) bool {
	c := g.cells
	if isGone(c.R[i]) || c.Tag[i]&tagBuried != 0 {
		return false
	}
	p.contacts++
	group, food := groupOf(tag), placeOf(tag)
	var prey *player
	switch group {
	case pelletGroup:
		return g.eatPellet(i, &g.pellets.bySlot[food])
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
	if !g.canEat(i, food) || prey != nil && c.Tag[food]&tagBuried != 0 {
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

func (g *Game) eatPellet(i int, food *pellet) bool {
	if food.id == 0 {
		return false
	}
	g.cells.R[i] = core.Length(g.cells.R[i], food.r)
	g.scene.Eat(food.id, g.cells.ID[i])
	g.removePellet(food)
	return true
}

// nudge passes on a little of an ejected cell's flight to its eater.
func (g *Game) nudge(i, food int) {
	c := g.cells
	share := c.R[food] / (c.R[i] + nudgeSize)
	c.Boost[i] += float32(nudgeBoost * share * c.Boost[food])
	g.blendDirection(i, 1, food, nudgeTurn*share)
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
