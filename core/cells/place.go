package cells

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

// From these values of IGNORE_TYPE on, a kind blocks a place. They are OgarX's numbers for the kinds.
const (
	deadBlocksFrom  = 251
	virusBlocksFrom = 253
)

// freePlace looks for a place at least inset from the walls, with nothing within clearance.
func (g *Game) freePlace(random *core.Rand, near *seat, inset, clearance float32, tries int) (x, y float32, ok bool) {
	for try := range tries {
		area := g.area
		if near != nil {
			area = g.surroundings(near, 1+float32(try)/float32(tries))
		}
		if x, y = g.randomPlace(random, area, inset); g.isFree(x, y, clearance) {
			return x, y, true
		}
	}
	return 0, 0, false
}

func (g *Game) surroundings(s *seat, widening float32) asm.Box {
	reach := func(extent float32) float32 { return float32(max(g.ViewMin/2, extent) * widening) }
	return asm.Box{
		MinX: s.centreX - reach(s.centreX-s.body.MinX), MaxX: s.centreX + reach(s.body.MaxX-s.centreX),
		MinY: s.centreY - reach(s.centreY-s.body.MinY), MaxY: s.centreY + reach(s.body.MaxY-s.centreY),
	}
}

func (g *Game) randomPlace(random *core.Rand, area asm.Box, inset float32) (x, y float32) {
	between := func(low, high, half float32) float32 {
		limit := max(half-inset, 0)
		return random.Between(core.Clamp(low, -limit, limit), core.Clamp(high, -limit, limit))
	}
	halfWidth, halfHeight := g.walls()
	x = between(area.MinX, area.MaxX, halfWidth)
	return x, between(area.MinY, area.MaxY, halfHeight)
}

func (g *Game) isFree(x, y, r float32) bool {
	s := g.ownScratch()
	blocked := func(xs, ys, rs []float32) bool {
		s.order = resize(s.order, len(xs)+asm.Slack)
		return asm.Overlap(s.order, 0, xs, ys, rs, x, y, r) > 0
	}
	near := &s.near
	near.Truncate(0)
	g.findBodies(near, asm.BoxAround(x, y, r, r))
	for i, tag := range near.Tag {
		switch group := groupOf(tag); {
		case group >= firstPlayerGroup:
			if blocked(g.circlesOf(&g.playing[group-firstPlayerGroup].Block)) {
				return false
			}
		case g.blocksSpawns(group):
			if blocked(near.X[i:i+1], near.Y[i:], near.R[i:]) {
				return false
			}
		}
	}
	return !blocked(g.spawned.X, g.spawned.Y, g.spawned.R)
}

// How much it counts against a place that a new cell would overlap something there.
const (
	// Overlapping costs this many times more than merely being near.
	overlapCost = 100
	// A cell that could eat the new one is the worst, and then another player, whom the new one might eat.
	predatorCost, playerCost, obstacleCost = 64, 8, 1
)

// leastCrowdedPlace is for a map with no free place. It returns the best of some random places for a cell of radius r.
func (g *Game) leastCrowdedPlace(random *core.Rand, r float32, tries int) (bestX, bestY float32) {
	minimum := float32(math.Inf(1))
	for range tries {
		x, y := g.randomPlace(random, g.area, r)
		if cost := g.placeCost(x, y, r); cost < minimum {
			bestX, bestY, minimum = x, y, cost
		}
	}
	return bestX, bestY
}

func (g *Game) placeCost(x, y, r float32) (total float32) {
	clearance, s := max(r*g.SpawnClearance, r), g.ownScratch()
	add := func(xs, ys, rs []float32, weight float32, eats bool) {
		s.order = resize(s.order, len(xs)+asm.Slack)
		for _, i := range s.order[:asm.Overlap(s.order, 0, xs, ys, rs, x, y, clearance)] {
			distance := core.Length(xs[i]-x, ys[i]-y)
			cost := 1 - distance/(clearance+rs[i])
			if distance < r+rs[i] {
				cost = float32(cost * overlapCost)
			}
			if eats && rs[i] > r*g.EatRatio {
				total += float32(cost * predatorCost)
			} else {
				total += float32(cost * weight)
			}
		}
	}
	near := &s.near
	near.Truncate(0)
	g.findBodiesInOrder(near, asm.BoxAround(x, y, clearance, clearance))
	for i, tag := range near.Tag {
		if group := groupOf(tag); group >= firstPlayerGroup {
			xs, ys, rs := g.circlesOf(&g.playing[group-firstPlayerGroup].Block)
			add(xs, ys, rs, playerCost, true)
		} else if g.blocksSpawns(group) {
			add(near.X[i:i+1], near.Y[i:], near.R[i:], obstacleCost, group == motherGroup)
		}
	}
	add(g.spawned.X, g.spawned.Y, g.spawned.R, playerCost, true)
	return total
}

func (g *Game) blocksSpawns(group int) bool {
	return group == motherGroup || group == virusGroup && g.IgnoreType >= virusBlocksFrom || group == deadGroup && g.IgnoreType >= deadBlocksFrom
}
