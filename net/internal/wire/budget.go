package wire

import (
	"math"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/internal/kernel"
)

// ViewBudget is the most moving entities that a view has whole. Past it, a viewer gets its own
// entities, then the major ones nearest to the camera, and then the nearest of core.Spec.MinorKinds.
//
// An entity comes only if it ranks well within the budget, and goes only once it ranks outside.
// So none flickers at the edge. The work for a viewer follows the budget, and not the size of the crowd.
const ViewBudget = 8192

const (
	major = iota
	minor
	tiers
)

// ranks has, in sixteenths of the budget, the rank within which an entity of each tier stays, and comes.
// A minor one is shown only while every major one may come.
var ranks = [tiers]struct{ stay, come int }{major: {16, 14}, minor: {13, 10}}

// focus is how far from the camera a viewer over its budget is shown each tier.
type focus struct {
	on bool
	// A known entity is kept out to the reach in stay, and a new one is added only within the shorter reach in come.
	stay, come [tiers]float32
}

// crowd sorts a frame's moving entities into tiers. That is done only for a frame in which some view needs it.
type crowd struct {
	minorKinds uint16
	views      atomic.Uint64

	mu     sync.Mutex
	number uint64
	// minor has the lanes of each page that hold a minor entity.
	minor []uint32
	// owned has, by player, the indices from the first of their major entities up to the last.
	owned [][2]uint32
}

func (c *crowd) update(f *Frame) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.number == f.number {
		return
	}
	tracks := f.moving.tracks
	c.number, c.minor = f.number, kernel.WithCapacity(c.minor[:0], pagesFor(f.Capacity()))[:pagesFor(len(tracks))]
	clear(c.minor)
	clear(c.owned)
	for i := range tracks {
		if t := &tracks[i]; c.minorKinds>>t.Kind()&1 != 0 {
			c.minor[i/lanes] |= 1 << (i % lanes)
		} else if owner := int(t.Owner()); owner != 0 {
			for len(c.owned) <= owner {
				c.owned = append(c.owned, [2]uint32{})
			}
			if c.owned[owner][1] == 0 {
				c.owned[owner][0] = uint32(i)
			}
			c.owned[owner][1] = uint32(i + 1)
		}
	}
}

// lanesOf returns the lanes of a page that may hold an entity of a tier. For major, the XOR flips every bit.
func (c *crowd) lanesOf(tier int, page uint16) uint32 { return c.minor[page] ^ uint32(tier-minor) }

// tierPages are the entities of one tier that a viewer is shown.
type tierPages struct {
	pages []uint16
	// stay and come are lanes, for each of the pages.
	stay, come []uint32
	// count is how many may stay, and limit how many the viewer may know.
	count, limit int
}

// reachOf returns how far a box reaches from its centre, on its longer axis.
func reachOf(box asm.Box) float32 {
	reach := min(max(box.MaxX-box.MinX, box.MaxY-box.MinY)/2, 4*core.MaxPointer)
	if isNaN(reach) { // Both edges are at one infinity. findReach would never end.
		return 0
	}
	return reach
}

// shrunk returns the part of a view that is within reach of its centre.
func shrunk(view asm.Box, reach float32) asm.Box {
	if reach >= reachOf(view) {
		return view
	}
	middle := func(low, high float32) float32 {
		const far = 4 * core.MaxPointer // An endless view has a centre too.
		return (max(low, -far) + min(high, far)) / 2
	}
	near := asm.BoxAround(middle(view.MinX, view.MaxX), middle(view.MinY, view.MaxY), reach, reach)
	return asm.Box{MinX: max(view.MinX, near.MinX), MinY: max(view.MinY, near.MinY), MaxX: min(view.MaxX, near.MaxX), MaxY: min(view.MaxY, near.MaxY)}
}

// markFocused is markVisible for a view that is over its budget. It marks the entities that may stay.
func (e *Encoder) markFocused(f *Frame, at *focus, viewer core.PlayerID, view asm.Box) {
	s, c, whole, unit := &f.moving, &f.crowd, reachOf(view), max(f.budget/16, 1)
	c.update(f)
	c.views.Add(1)
	if !at.on {
		*at = focus{stay: [...]float32{whole, whole}, come: [...]float32{whole, whole}}
	}
	above := 0 // How much of the budget the tiers before this one have taken.
	for tier := range e.tiers {
		t := &e.tiers[tier]
		t.pages, t.stay, t.come = kernel.WithCapacity(t.pages[:0], cap(e.near)), kernel.WithCapacity(t.stay[:0], cap(e.near)), kernel.WithCapacity(t.come[:0], cap(e.near))
		t.count, t.limit = 0, ranks[tier].stay*unit-above
		if t.limit <= 0 {
			at.come[tier] = 0
			continue
		}
		t.count = findReach(&at.stay[tier], whole, t.limit, unit, func(reach float32) int {
			box := shrunk(view, reach)
			t.pages = t.pages[:0]
			for _, page := range s.near(e.near, box) {
				t.pages = append(t.pages, uint16(page))[:len(t.pages)+int(bit(c.lanesOf(tier, uint16(page)) != 0))]
			}
			t.stay = t.stay[:len(t.pages)]
			return c.cull(s, tier, t.stay, t.pages, box)
		})
		t.come = t.come[:len(t.pages)]
		if room := ranks[tier].come*unit - above; t.count <= room && at.stay[tier] == whole {
			at.come[tier] = whole
			copy(t.come, t.stay)
		} else if room > 0 {
			findReach(&at.come[tier], at.stay[tier], room, unit, func(reach float32) int { return c.cull(s, tier, t.come, t.pages, shrunk(view, reach)) })
		} else {
			at.come[tier] = 0
			clear(t.come)
		}
		for i, page := range t.pages {
			e.mark(int32(page), t.stay[i])
		}
		if above += t.count; at.come[tier] < whole { // Some of this tier are left out, so the next gets nothing.
			above = f.budget
		}
	}
	at.on = at.come[major] < whole || at.come[minor] < whole || above > ranks[minor].come*unit
	e.markOwn(f, viewer, view)
}

// cull sets the lanes of some pages that hold an entity of a tier in box, and returns how many.
func (c *crowd) cull(s *movingSet, tier int, masks []uint32, pages []uint16, box asm.Box) (count int) {
	asm.CullMasks(masks, pages, s.x, s.y, s.r, box)
	for i, page := range pages {
		masks[i] &= c.lanesOf(tier, page)
		count += bits.OnesCount32(masks[i])
	}
	return count
}

// findReach moves a reach, of at most whole, until it holds from limit-slack up to limit entities, and returns their number.
// The last call of count is for that reach. Where so many lie at one distance that none does, it holds more than the limit.
func findReach(reach *float32, whole float32, limit, slack int, count func(reach float32) int) int {
	const maxTries, precision = 16, 1.0 / 512
	low, high, try := float32(0), float32(math.Inf(1)), min(*reach, whole)
	if try <= 0 {
		try = whole
	}
	for tries := 0; ; tries++ {
		n := count(try)
		switch {
		case n <= limit && (n >= limit-slack || try == whole), try == high:
			*reach = try
			return n
		case n > limit:
			high = try
		default:
			low = try
		}
		// An even crowd grows with the square of the reach.
		try = min(try*float32(math.Sqrt(float64(max(limit-slack/2, 1))/float64(max(n, 1)))), whole)
		switch bounded := high <= whole; {
		case bounded && (high-low <= high*precision || tries >= maxTries):
			try = high
		case bounded && (tries >= 2 || try <= low || try >= high):
			try = (low + high) / 2
		case !bounded && (tries >= 2 || try <= low):
			try = min(2*low, whole)
		}
	}
}

// markOwn marks the viewer's own entities in view, and lists them in e.own.
func (e *Encoder) markOwn(f *Frame, viewer core.PlayerID, view asm.Box) {
	s, c := &f.moving, &f.crowd
	if e.own = kernel.WithCapacity(e.own[:0], f.budget); int(viewer) >= len(c.owned) {
		return
	}
	for i := c.owned[viewer][0]; i < c.owned[viewer][1] && len(e.own) < f.budget; i++ {
		if t := &s.tracks[i]; t.Owner() == viewer && c.minorKinds>>t.Kind()&1 == 0 && s.at(int(i)).touches(view) != 0 {
			e.unsent[i], e.own = 1, append(e.own, i)
		}
	}
}

// listFocusedAdds is listAdds after markFocused.
func (e *Encoder) listFocusedAdds() {
	e.added = e.added[:0]
	for _, i := range e.own {
		if e.unsent[i] != 0 {
			e.unsent[i], e.added = 0, append(e.added, i)
		}
	}
	for tier := range e.tiers {
		t := &e.tiers[tier]
		room := t.limit - t.count
		for i, page := range t.pages {
			t.stay[i] &= e.marked(int32(page))
			room += bits.OnesCount32(t.stay[i])
		}
		for i, page := range t.pages {
			for some := t.stay[i] & t.come[i]; some != 0 && room > 0; some, room = some&(some-1), room-1 {
				e.added = append(e.added, uint32(lowest(int32(page), some)))
			}
		}
	}
	for tier := range e.tiers {
		for _, page := range e.tiers[tier].pages {
			*e.marksOf(int32(page)) = [lanes]uint8{}
		}
	}
}
