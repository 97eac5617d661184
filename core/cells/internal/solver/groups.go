package solver

import (
	"math"
	"slices"
)

// A Group is a run of circles that push only each other, sorted by falling size.
// Those from HardTo on are all soft, and only those before SelvesTo take a turn.
type Group struct{ From, HardTo, SelvesTo, To int32 }

// GroupScratch is working memory for SeparateGroups. The zero value is ready to use.
type GroupScratch struct {
	// Ranges may be given a capacity, and be used for anything between calls.
	Ranges []ContactRange
	next   []int32
}

// Reserve makes sure that groups of so many circles in all, and in each, will not allocate.
func (s *GroupScratch) Reserve(all, each int) {
	if all > cap(s.Ranges) {
		s.Ranges = make([]ContactRange, 0, all)
	}
	s.next = slices.Grow(s.next[:0], each+1)
}

// SeparateGroups is Separate for groups that lie in rising order. Each circle that takes a turn has a range over all of
// its group that are no bigger, or the MaxRangeLength nearest in the list. The groups' ranges run side by side.
func SeparateGroups(x, y, reach []float32, groups []Group, limit int, s *GroupScratch) (contacts, dropped int) {
	total, most, longest, end := 0, 0, int32(0), usableEnd(x, y, reach)
	for _, g := range groups {
		if g.From < 0 || min(g.HardTo, g.SelvesTo) < g.From || max(g.HardTo, g.SelvesTo) > g.To || g.To > end {
			panic("solver: a group is out of bounds")
		}
		turns := int(g.SelvesTo - g.From)
		total, most, longest = total+turns, max(most, turns), max(longest, g.To-g.From)
	}
	// The ranges are listed in rounds: every group's first, then every second. next has each round's next place.
	s.Ranges, s.next = slices.Grow(s.Ranges[:0], total)[:total], slices.Grow(s.next[:0], most+1)[:most+1]
	clear(s.next)
	for _, g := range groups {
		s.next[g.SelvesTo-g.From]++
	}
	place, going := int32(0), int32(len(groups))
	for round, ended := range s.next {
		going -= ended
		s.next[round], place = place, place+going
	}
	for _, g := range groups {
		listRanges(s.Ranges, s.next, reach[g.From:g.SelvesTo], g.From, g.HardTo, g.To)
	}
	if longest > MaxRangeLength {
		for i := range s.Ranges {
			t := &s.Ranges[i]
			t.From = min(max(t.From, t.Self-MaxRangeLength/2), t.To)
			t.To = min(t.To, t.From+MaxRangeLength)
		}
	}
	return separate(x, y, reach, s.Ranges, limit)
}

// listRanges starts a range at the first circle of the same size. Soft circles pass through each other, so theirs end at the last hard one.
//
//go:noinline
func listRanges(ranges []ContactRange, next []int32, reach []float32, self, hardTo, to int32) {
	next = next[:len(reach)]
	from, size, softs := self, uint32(0), to-hardTo
	for round, r := range reach {
		bits, at := math.Float32bits(r), next[round]
		if bits<<1 != size {
			from = self
		}
		end := to - softs&(int32(bits)>>31)
		t := &ranges[at]
		t.Self, t.From, t.To = self, min(from, end), end
		next[round], size = at+1, bits<<1
		self++
	}
}
