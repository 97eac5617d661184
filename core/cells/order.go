package cells

import (
	"math"
	"slices"

	"github.com/morula-engine/morula/pool"
)

func growTo[T any](list []T, n int) []T { return slices.Grow(list, n-len(list))[:n] }

func resize[T any](list []T, n int) []T { return growTo(list[:0], n) }

// one turns a test into arithmetic, which keeps unpredictable branches out of a loop.
func one(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// turnKey sorts by falling radius, then by falling boost (its top 17 bits), then by place.
func turnKey(r, boost float32, place int) uint64 {
	return ^(uint64(math.Float32bits(r))<<33|uint64(math.Float32bits(boost)>>14&(1<<17-1))<<16)&^(pool.MaxSlots-1) | uint64(place)
}

// sortForTurns puts a player's cells in the order of their turns. They were in
// order a step ago, so only the few that grew or are new are sorted, and merged back in.
func (g *Game) sortForTurns(p *player, s *scratch) {
	r, boost := g.cells.R[p.Start():p.End()], g.cells.Boost[p.Start():p.End()]
	kept, misplaced := resize(s.keys, len(r)+1), resize(s.misplaced, len(r)+1)
	s.keys, s.misplaced = kept, misplaced
	var last uint64
	k, m := 0, 0
	for place := range r {
		key := turnKey(r[place], boost[place], place)
		kept[k], misplaced[m] = key, key
		inOrder := one(key >= last)
		k, m, last = k+inOrder, m+1-inOrder, max(last, key)
	}
	if m == 0 {
		return
	}
	slices.Sort(misplaced[:m])
	kept[k], misplaced[m] = math.MaxUint64, math.MaxUint64
	order := resize(s.order, len(r))
	s.order = order
	k, m = 0, 0
	for i := range order {
		a, b := kept[k], misplaced[m]
		takeKept := one(a < b)
		order[i] = int32(uint16(min(a, b)))
		k, m = k+takeKept, m+1-takeKept
	}
	g.cells.Arrange(&p.Block, order, &s.arrange)
}

// dropGone closes the gaps that removed cells have left in a block.
func (g *Game) dropGone(b *pool.Block, s *scratch) {
	s.order = s.order[:0]
	for place, id := range g.cells.ID[b.Start():b.End()] {
		if id != 0 {
			s.order = append(s.order, int32(place))
		}
	}
	g.cells.Arrange(b, s.order, &s.arrange)
}
