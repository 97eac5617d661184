package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core/cells/internal/solver"
)

const (
	// maxTouchingMates is how many of its teammates a player pushes in a step.
	maxTouchingMates = 8
	// notGathered marks a player whose cells are not in the solver buffer.
	notGathered = -1
)

// pushTeammates lets the cells of different players of one team push each other.
// The cells of player i, if it touches a teammate, start at s.order[i] in the solver buffer.
func (g *Game) pushTeammates() {
	if g.Teams == 0 {
		return
	}
	g.listBodies()
	s := g.ownScratch()
	s.buffer.Truncate(0)
	s.order, s.ranges = resize(s.order, len(g.playing)), s.ranges[:0]
	fill(s.order, notGathered)
	for i, p := range g.playing {
		first := len(s.ranges)
		for _, mate := range g.touchingMates(p, s) {
			g.listRangesAgainst(i, int(mate), s)
		}
		if limit := contactLimit(len(s.ranges) - first); limit < solver.MaxContacts {
			g.pushGathered(s.ranges[first:], limit, s)
			s.ranges = s.ranges[:first]
		}
	}
	g.pushGathered(s.ranges, solver.MaxContacts, s)
	for i, p := range g.playing {
		if at := s.order[i]; at != notGathered {
			x, y, r := g.circlesOf(&p.Block)
			copy(x, s.buffer.X[at:])
			copy(y, s.buffer.Y[at:])
			p.box = asm.Bounds(x, y, r)
		}
	}
}

func (g *Game) pushGathered(ranges []solver.ContactRange, limit int, s *scratch) {
	n := s.buffer.Len()
	s.buffer.Reserve(solver.RangeSlack)
	s.buffer.Truncate(n + solver.RangeSlack)
	s.contacts += s.separate(s.buffer.X, s.buffer.Y, ranges, limit)
	s.buffer.Truncate(n)
}

// touchingMates returns indexes in Game.playing, in the memory of s.near.
func (g *Game) touchingMates(p *player, s *scratch) (mates []int32) {
	if p.Len() == 0 {
		return nil
	}
	// The order matters only if there are several. Once the tree has been built, it is as quick to ask.
	for inOrder := g.work.bodies.treeBuilt || g.isBig(); ; inOrder = true {
		if s.near.Truncate(0); inOrder {
			g.findBodiesInOrder(&s.near, p.box)
		} else {
			g.findBodies(&s.near, p.box)
		}
		mates = s.near.Tag[:0]
		for _, tag := range s.near.Tag {
			if other := groupOf(tag) - firstPlayerGroup; other >= 0 && g.playing[other] != p && g.allied(p, g.playing[other]) {
				if mates = append(mates, int32(other)); len(mates) > maxTouchingMates {
					break
				}
			}
		}
		if inOrder || len(mates) < 2 {
			s.limited[limitTeammates] += uint64(boolToInt(len(mates) > maxTouchingMates))
			return mates[:min(len(mates), maxTouchingMates)]
		}
	}
}

// gatherMate returns where a player's cells lie in the solver buffer, after copying them there if need be.
func (g *Game) gatherMate(i int, s *scratch) (from, to int32) {
	p, b := g.playing[i], &s.buffer
	if s.order[i] == notGathered {
		at := b.Len()
		b.Reserve(p.Len())
		b.Truncate(at + p.Len())
		x, y, r := g.circlesOf(&p.Block)
		copy(b.X[at:], x)
		copy(b.Y[at:], y)
		copy(b.R[at:], r)
		for place, age := range g.cells.Age[p.Start():p.End()] {
			if age <= g.NoPushMs {
				b.R[at+place] = notANumber()
			}
		}
		s.order[i] = int32(at)
	}
	return s.order[i], s.order[i] + int32(p.Len())
}

func (g *Game) listRangesAgainst(player, mate int, s *scratch) {
	first, end := g.gatherMate(player, s)
	from, to := g.gatherMate(mate, s)
	if to-from > maxCrowdRun {
		to = from + maxCrowdRun
		s.limited[limitNeighbours]++
	}
	b, hits := &s.buffer, &s.found
	hits.Truncate(0)
	hits.Reserve(int(end - first))
	selves := hits.Tag[:cap(hits.Tag)]
	for _, self := range selves[:asm.Cull(selves, first, b.X[first:end], b.Y[first:end], b.R[first:end], g.playing[mate].box)] {
		s.ranges = append(s.ranges, solver.ContactRange{Self: self, From: from, To: to})
	}
}
