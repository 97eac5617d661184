package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

const (
	mergeMsPerRadius = 25
	// turnsPerCheck is how many turns are taken between looks at the budget.
	turnsPerCheck = 64
)

// resolveOwn lets a player's cells push each other, and then merge.
func (g *Game) resolveOwn(p *player, s *scratch) {
	if p.Len() == 1 {
		g.reach[p.Start()] = 0
	} else {
		g.sortForTurns(p, s)
		if g.listTurns(p, s) {
			p.contacts = g.push(s.turns, pushShare(p.Len(), g.playerCells))
		}
		if s.found.Len() > 1 {
			g.merge(p, s)
		}
	}
	x, y, r := g.run(&p.Block)
	p.box, p.biggest, p.smallest = asm.Bounds(x, y, r), max(p.biggest, r[0]), r[len(r)-1]
	if isGone(p.smallest) {
		p.smallest = 0
	}
}

// mergeAge returns the age that a cell must pass to merge: the larger of least and perRadius × r.
func (g *Game) mergeAge(p *player) (least, perRadius float32) {
	scale, timeMs := g.scale(p.score), float32(1000*g.MergeSeconds)
	switch {
	case g.MergeSeconds == 0:
		return g.NoMergeMs, 0
	case g.MergeBySize:
		return timeMs / scale, mergeMsPerRadius * g.MergeIncrease / scale
	}
	return (timeMs + g.MergeIncrease) / scale, 0
}

// listTurns fills s.turns with the cells that are old enough to push, and the
// tags of s.found with those that may merge. It reports whether any pair can push.
func (g *Game) listTurns(p *player, s *scratch) bool {
	start, end := int32(p.Start()), int32(p.End())
	radii, ages, reach := g.cells.R[start:end], g.cells.Age[start:end], g.reach[start:end]
	least, perRadius := g.mergeAge(p)
	s.found.Truncate(0)
	s.found.Reserve(len(radii))
	turns, soft := resize(s.turns, len(radii)), s.found.Tag[:len(radii)]
	var turnCount, softCount, firmCount int
	// A turn covers all that are no bigger, so it starts at the first cell of the same size.
	from, size := start, radii[0]
	for place, r := range radii {
		self, age := start+int32(place), ages[place]
		if r != size {
			from, size = self, r
		}
		mayMerge := age > least && age > perRadius*r
		if mayMerge {
			soft[softCount] = self
			softCount++
			r = -r
		}
		if age <= g.NoPushMs {
			reach[place] = notANumber()
			continue
		}
		if !mayMerge {
			firmCount++
		}
		reach[place] = r
		turns[turnCount] = asm.Turn{Self: self, From: max(from, self-asm.MaxTurn/2)}
		turnCount++
	}
	s.turns = turns[:turnCount]
	s.found.Truncate(softCount)
	for i := range s.turns {
		turns[i].To = min(turns[turnCount-1].Self+1, turns[i].From+asm.MaxTurn)
	}
	return firmCount > 0 && turnCount > 1
}

// pushShare is the budget of a group of cells, out of so many that push.
func pushShare(cells, outOf int) int { return cells * max(minPushesPerCell, pushBudget/outOf) }

// push takes the turns, and returns how many pairs met. It thins those that are past the budget.
func (g *Game) push(turns []asm.Turn, budget int) (met int) {
	for len(turns) > 0 {
		batch := turns[:min(len(turns), turnsPerCheck)]
		if met > budget {
			for i, t := range batch {
				from := min(max(t.From, t.Self+1), t.To)
				batch[i].From, batch[i].To = from, min(t.To, from+thinnedTurn)
			}
		}
		met += asm.Separate(g.cells.X, g.cells.Y, g.reach, batch)
		turns = turns[len(batch):]
	}
	return met
}

// merge lets the cells that listTurns found eat each other. A cell that is eaten
// keeps its slot, and its eater's id in its tag, until settlePlayers.
func (g *Game) merge(p *player, s *scratch) {
	c, soft := g.cells, &s.found
	for k, i := range soft.Tag {
		soft.X[k], soft.Y[k], soft.R[k] = c.X[i], c.Y[i], c.R[i]
		if asm.Buried(g.reach[i]) {
			soft.R[k] = notANumber()
		}
	}
	for k, i := range soft.Tag {
		if isGone(soft.R[k]) {
			continue
		}
		// The block is sorted, so the cells that are no bigger come after.
		next := k + 1
		count := asm.Cover(s.pairs, soft.X[k:next], soft.Y[k:], soft.R[k:], soft.X[next:], soft.Y[next:], soft.R[next:], 0, 1/g.EatOverlap)
		for _, pair := range s.pairs[:count] {
			food := soft.Tag[next+int(pair.B)]
			c.R[i] = core.Length(c.R[i], c.R[food])
			c.R[food], c.Tag[food], soft.R[next+int(pair.B)] = notANumber(), uint32(c.ID[i]), notANumber()
			p.lostCells, p.biggest = true, max(p.biggest, c.R[i])
		}
		p.contacts += count
	}
}
