package cells

import (
	"math"
	"slices"

	"github.com/morula-engine/morula/core/cells/internal/solver"
)

func growTo[T any](list []T, n int) []T { return slices.Grow(list, n-len(list))[:n] }

func resize[T any](list []T, n int) []T { return growTo(list[:0], n) }

// boolToInt turns a test into arithmetic, which keeps unpredictable branches out of a loop.
func boolToInt(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// sortKey sorts by falling size, and then by place.
func sortKey(r, boost float32, place int) uint64 {
	return ^solver.SizeKey(r, boost)<<16 | uint64(place)
}

// sortBySize puts a player's cells in the order in which they push, biggest first. They were in
// order a step ago, so only the few that grew or are new are sorted, and merged back in.
func (g *Game) sortBySize(p *player, s *scratch) {
	r, boost := g.cells.R[p.Start():p.End()], g.cells.Boost[p.Start():p.End()]
	kept, misplaced := resize(s.keys, len(r)+1), resize(s.misplaced, len(r)+1)
	s.keys, s.misplaced = kept, misplaced
	var last uint64
	k, m := 0, 0
	for place := range r {
		key := sortKey(r[place], boost[place], place)
		kept[k], misplaced[m] = key, key
		inOrder := boolToInt(key >= last)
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
		takeKept := boolToInt(a < b)
		order[i] = int32(uint16(min(a, b)))
		k, m = k+takeKept, m+1-takeKept
	}
	g.cells.Arrange(&p.Block, order, &s.arrange)
}
