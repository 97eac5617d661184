package cells

import (
	"math"
	"math/bits"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core/cells/internal/solver"
)

const (
	// vector is what the room of a block is a multiple of.
	vector = 8
	// lanes is how many independent ranges solver.Separate takes at once.
	lanes = 16
	// A batch is players whose pushes run side by side. It stays in the first-level cache. With
	// two waves of ranges to a round, the CPU can scan for one while the other's pushes finish.
	cellsPerBatch, playersPerBatch = 2048, 2 * lanes
	// sizeClasses is enough for a batch's players to differ by at most a quarter, up to cellsPerBatch.
	sizeClasses = 44
)

// resolveAll calls resolveOwn for batches of players of like size. Each has two cells or more.
func (g *Game) resolveAll(players []*player, s *scratch) {
	if len(players) > lanes {
		players = sortByClass(players, s)
	}
	for len(players) > 0 {
		n, cells := 1, players[0].Len()
		for ; n < min(len(players), playersPerBatch) && cells < cellsPerBatch && players[n].Len() < cellsPerBatch; n++ {
			cells += players[n].Len()
		}
		g.resolveOwn(players[:n], s)
		players = players[n:]
	}
}

// sortByClass returns the players, who are the first in s.bySize, with about the most cells first.
func sortByClass(players []*player, s *scratch) []*player {
	classOf := func(p *player) int {
		shift := max(bits.Len(uint(p.Len()))-3, 0)
		return max(sizeClasses-1-4*shift-p.Len()>>shift, 0)
	}
	var starts [sizeClasses + 1]int32
	for _, p := range players {
		starts[classOf(p)+1]++
	}
	for class := range sizeClasses {
		starts[class+1] += starts[class]
	}
	s.bySize = growTo(players, 2*len(players))
	sorted := s.bySize[len(players):]
	for _, p := range players {
		class := classOf(p)
		sorted[starts[class]] = p
		starts[class]++
	}
	return sorted
}

// resolveOwn lets each player's cells push each other, and then merge. Pushes
// happen in a solver buffer that holds just the cells that are old enough.
func (g *Game) resolveOwn(batch []*player, s *scratch) {
	var groups, ranged [playersPerBatch]solver.Group
	var soft [playersPerBatch]int
	room, gathered, n := solver.RangeSlack+asm.Slack, 0, 0
	for _, p := range batch {
		room += p.Len()
	}
	s.resizeBuffer(room)
	for i, p := range batch {
		groups[i], soft[i] = g.gatherPlayer(p, s, gathered)
		group := groups[i]
		switch gathered = int(group.To); {
		case group.From == group.To:
		case isDense(&s.buffer, group):
			s.contacts += separateDense(s, group)
		default:
			// The smallest cell has nobody to push, unless another is as small.
			if last := group.To - 1; group.SelvesTo == group.To && !sameSize(s.buffer.R[last], s.buffer.R[last-1]) {
				group.SelvesTo--
			}
			if group.To-group.From > solver.MaxRangeLength {
				s.limited[limitNeighbours] += uint64(group.SelvesTo - group.From)
			}
			ranged[n] = group
			n++
		}
	}
	if n > 0 {
		// A player who is big enough to be rationed is alone in a batch.
		contacts, dropped := solver.SeparateGroups(s.buffer.X, s.buffer.Y, s.buffer.R, ranged[:n], contactLimit(batch[0].Len()), &s.groups)
		s.contacts += contacts
		s.limited[limitPushes] += uint64(dropped)
	}
	for i, p := range batch {
		if groups[i].From < groups[i].To {
			g.scatterPlayer(p, s, groups[i])
		}
		x, y, r := g.circlesOf(&p.Block)
		p.biggest, p.smallest = r[0], r[len(r)-1]
		if soft[i] > 1 {
			g.merge(p, s)
		}
		p.box = asm.Bounds(x, y, r)
	}
}

func (s *scratch) resizeBuffer(n int) {
	s.buffer.Truncate(0)
	s.buffer.Reserve(n)
	s.buffer.Truncate(n)
}

func sameSize(a, b float32) bool { return math.Float32bits(a)<<1 == math.Float32bits(b)<<1 }

// separate is solver.Separate, with the reaches in the solver buffer.
func (s *scratch) separate(x, y []float32, ranges []solver.ContactRange, limit int) int {
	contacts, dropped := solver.Separate(x, y, s.buffer.R, ranges, limit)
	s.limited[limitPushes] += uint64(dropped)
	return contacts
}

// contactLimit is how many cells each of one player's ranges may push. It must not depend on anyone else.
func contactLimit(ranges int) int {
	if ranges <= pushBudget/solver.MaxContacts {
		return solver.MaxContacts
	}
	return max(minContacts, pushBudget/ranges)
}

// gatherPlayer sorts a player's cells, and copies those that push to the solver buffer, from index at.
// The group is empty if no pair can push. It also returns how many of all the cells may merge.
func (g *Game) gatherPlayer(p *player, s *scratch, at int) (_ solver.Group, soft int) {
	rules := solver.SiftRules{OlderThan: g.NoPushMs, Added: g.MergeAddedMs, Hard: solver.KeepHard}
	rules.Minimum, rules.PerRadius = g.mergeAge(p)
	count, soft, sorted := solver.Sift(&s.buffer, at, &g.cells.Motion, p.Start(), p.Len(), &rules)
	if !sorted {
		g.sortBySize(p, s)
		solver.Sift(&s.buffer, at, &g.cells.Motion, p.Start(), p.Len(), &rules)
	}
	reach, hardTo := s.buffer.R[at:at+count], count
	if soft == p.Len() {
		hardTo = 0
	}
	for hardTo > 0 && int32(math.Float32bits(reach[hardTo-1])) < 0 {
		hardTo--
	}
	from := int32(at)
	if count < 2 || hardTo == 0 {
		return solver.Group{From: from, HardTo: from, SelvesTo: from, To: from}, soft
	}
	// A soft cell that is smaller than every hard one pushes nothing.
	selvesTo := hardTo
	for selvesTo < count && sameSize(reach[selvesTo], reach[hardTo-1]) {
		selvesTo++
	}
	return solver.Group{From: from, HardTo: from + int32(hardTo), SelvesTo: from + int32(selvesTo), To: from + int32(count)}, soft
}

func (g *Game) scatterPlayer(p *player, s *scratch, at solver.Group) {
	places := s.buffer.Tag[at.From:at.To]
	x, y, fromX, fromY := g.cells.X[p.Start():], g.cells.Y[p.Start():], s.buffer.X[at.From:], s.buffer.Y[at.From:]
	if len(places) == p.Len() {
		copyVectors(x, fromX, len(places))
		copyVectors(y, fromY, len(places))
	} else {
		for i, place := range places {
			x[place], y[place] = fromX[i], fromY[i]
		}
	}
	for i, reach := range s.buffer.R[at.From:at.To] {
		if solver.Contained(reach) {
			g.cells.Tag[p.Start()+int(places[i])] |= tagContained
			p.contained = true
		}
	}
}

// copyVectors copies n entries and the rest of their last vector, such as a block's padding. It takes no call for a few.
func copyVectors[T any](to, from []T, n int) {
	for i := 0; i < n; i += vector {
		entries := [vector]T(from[i:])
		*(*[vector]T)(to[i:]) = entries
	}
}
