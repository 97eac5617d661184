package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells/internal/solver"
	"math"
	"math/bits"
	"slices"
)

const (
	mergeMsPerRadius = 25
	// flightMs is about the time in which a new half flies half of its way.
	flightMs = 250
	// maxRegionDepth keeps a region's number within 16 bits.
	maxRegionDepth = 6
)

// mergeAge returns the age that a cell must pass to merge: the larger of least and perRadius × r.
func (g *Game) mergeAge(p *player) (minimum, perRadius float32) {
	scale, timeMs := g.scale(p.score), float32(1000*g.MergeSeconds)
	switch {
	case g.MergeSeconds == 0:
		return g.NoMergeMs, 0
	case g.MergeBySize:
		return timeMs / scale, mergeMsPerRadius * g.MergeIncrease / scale
	}
	return (timeMs + g.MergeIncrease) / scale, 0
}

// merge lets a player's cells eat each other. A cell that is eaten keeps its
// slot, and its eater's id in its tag, until settlePlayers.
func (g *Game) merge(p *player, s *scratch) {
	soft, rules := &s.found, solver.SiftRules{OlderThan: float32(math.Inf(-1)), Added: g.MergeAddedMs}
	rules.Minimum, rules.PerRadius = g.mergeAge(p)
	soft.Truncate(0)
	soft.Reserve(p.Len())
	soft.Truncate(p.Len() + asm.Slack)
	count, _, _ := solver.Sift(soft, 0, &g.cells.Motion, p.Start(), p.Len(), &rules)
	places, r := soft.Tag[:count], g.cells.R[p.Start():p.End()]
	if p.contained {
		count = 0
		for i, place := range places {
			soft.X[count], soft.Y[count], soft.R[count], places[count] = soft.X[i], soft.Y[i], soft.R[i], place
			count += boolToInt(g.cells.Tag[p.Start()+int(place)]&tagContained == 0)
		}
	}
	pairs := g.findMerges(s, soft.X[:count], soft.Y[:count], soft.R[:count])
	if len(pairs) > 0 && g.mergesInFlight() {
		g.mergeAsTheyGrow(p, s, places[:count])
		return
	}
	for _, pair := range pairs {
		if eater, food := places[pair.A], places[pair.B]; !isGone(r[eater]) && !isGone(r[food]) {
			g.absorb(p, s, eater, food)
		}
	}
}

// absorb merges the cell at one place in a player's block into another.
func (g *Game) absorb(p *player, s *scratch, eater, food int32) {
	r := g.cells.R[p.Start():]
	r[eater] = core.Length(r[eater], r[food])
	r[food], g.cells.Tag[p.Start()+int(food)] = notANumber(), uint32(g.cells.ID[p.Start()+int(eater)])
	p.lostCells, p.biggest = true, max(p.biggest, r[eater])
	s.contacts++
}

// mergesInFlight reports whether the halves of a split may merge while they still fly apart at speed.
// Then a piece that is not caught in this step gets away. Otherwise it is caught in the next.
func (g *Game) mergesInFlight() bool {
	if g.MergeSeconds == 0 {
		return g.NoMergeMs < flightMs
	}
	return 1000*g.MergeSeconds < flightMs
}

// mergeAsTheyGrow gives the cell at each of the places one pass over those that are no bigger,
// by region and then from the oldest on. Every meal extends its reach for the rest of the pass.
func (g *Game) mergeAsTheyGrow(p *player, s *scratch, places []int32) {
	x, y, r := g.circlesOf(&p.Block)
	s.keys = s.keys[:0]
	for _, place := range places {
		s.keys = append(s.keys, g.regionOf(x[place], y[place], r[place])<<48|uint64(g.cells.Tag[p.Start()+int(place)])<<16|uint64(place))
	}
	slices.Sort(s.keys)
	food := &s.near
	food.Truncate(0)
	for _, key := range s.keys {
		place := int32(uint16(key))
		food.Append(x[place], y[place], r[place], place)
	}
	var found [1]solver.Pair
	for _, a := range places {
		// The list keeps a cell's first radius, so what it offers is tested again.
		for i := 0; i < food.Len() && !isGone(r[a]); i++ {
			if solver.FindEngulfed(found[:], x[a:a+1], y[a:], r[a:], food.X[i:], food.Y[i:], food.R[i:], 0, 1/g.EatOverlap) == 0 {
				break
			}
			i += int(found[0].B)
			if b := food.Tag[i]; b != a && r[b] <= r[a] && g.engulfs(p.Start()+int(a), p.Start()+int(b)) {
				g.absorb(p, s, a, b)
				food.R[i] = notANumber()
			}
		}
	}
}

// findMerges lists the pairs of which the first engulfs the second. The circles are sorted, so those that are no bigger come later.
func (g *Game) findMerges(s *scratch, x, y, r []float32) []solver.Pair {
	for room := max(cap(s.pairs), len(x), 1); ; room *= 2 {
		s.pairs = resize(s.pairs, min(room, maxMergePairs))
		if n := solver.FindEngulfedLater(s.pairs, x, y, r, 0, 1/g.EatOverlap); n < len(s.pairs) || n == maxMergePairs {
			s.limited[limitMerges] += uint64(boolToInt(n == maxMergePairs))
			return s.pairs[:n]
		}
	}
}

// regionOf numbers the smallest quadrant of the map that holds a circle, in the order in which OgarX walks
// its quadtree: a quadrant before its quarters. In play, that tree's leaves come to hold about one pellet each.
func (g *Game) regionOf(x, y, r float32) (number uint64) {
	halfWidth, halfHeight, inside := g.HalfWidth, g.HalfHeight, true
	for range min(bits.Len(uint(g.PelletCount))/2, maxRegionDepth) {
		number *= 5
		if inside = inside && max(x, -x) > r && max(y, -y) > r; inside {
			right, high := boolToInt(x > 0), boolToInt(y > 0)
			number += uint64(3 + right - 2*high)
			halfWidth, halfHeight = halfWidth/2, halfHeight/2
			x, y = x-float32(halfWidth*float32(2*right-1)), y-float32(halfHeight*float32(2*high-1))
		}
	}
	return number
}
