package wire

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

const (
	// usualLogMemory is how many comings, and goings, of fixed entities a viewer may miss before it needs a fresh state.
	usualLogMemory = 4096
	// An entity that reaches over this share of the map's shorter half is large.
	largeShare = 1.0 / 32
	// The bins are laid out anew when a page of entities, and one in this many, have found theirs full.
	spillShare = 256
)

// fixedSet mirrors the entities that never change. What a viewer knows of them
// follows from its last box and how far the two logs had got, so it keeps no list.
type fixedSet struct {
	holders      []fixedHolder // by slot
	placed, gone changeLog
	// The entities are sorted along x, and again along y, so that the thin strip
	// that any edge of a view sweeps in a frame lies in a page or two.
	alongX, alongY bins
	// others has those that would widen every strip, and the spilled, whose bin was full. Every viewer looks at them.
	others    heap
	spilled   int
	largeSize float32
	sorting   []fixedEntity
}

type fixedHolder struct {
	id pool.ID // zero while the slot is empty
	// places has its indices in alongX and alongY, or its index in others and inHeap.
	places [2]int32
}

const inHeap = -1

func makeFixedSet(spec core.Spec) fixedSet {
	s := fixedSet{
		alongX: makeBins(spec.HalfWidth, 0), alongY: makeBins(spec.HalfHeight, 1),
		largeSize: min(spec.HalfWidth, spec.HalfHeight) * largeShare,
	}
	s.placed.fit(min(spec.Slots, usualLogMemory-lanes))
	s.gone.fit(min(spec.Slots, usualLogMemory-lanes))
	return s
}

func (f *Frame) captureFixed() {
	s, changes := &f.fixed, f.scene.Fixed
	// No viewer can have known a frame before the first. A later one's changes must be remembered whole.
	if f.number > 1 {
		s.placed.fit(min(len(changes), pool.MaxSlots))
		s.gone.fit(min(len(changes), pool.MaxSlots))
	}
	s.fetch(changes)
	for i := range changes {
		c := &changes[i]
		slot := c.ID.Slot()
		if id := s.holders[slot].id; id != 0 && (id == c.ID || !c.Gone) {
			s.remove(slot, f.eaterOf(id))
		}
		if !c.Gone {
			s.place(&c.Entity)
		}
	}
	if s.spilled > lanes+len(s.alongX.labels)/spillShare {
		s.layOut()
	}
}

// fetch reads what the removals will need. Here the cache misses overlap, while the loop that follows would wait for each in turn.
//
//go:noinline
func (s *fixedSet) fetch(changes []core.FixedChange) (sum float32) {
	for i := range changes {
		if h := &s.holders[changes[i].ID.Slot()]; changes[i].Gone && h.id != 0 && h.places[1] != inHeap {
			x, y := s.alongX.entity(int(h.places[0])), s.alongY.entity(int(h.places[1]))
			sum += x.x + x.y + x.r + float32(x.look) + y.x + y.y + y.r + float32(y.look)
		}
	}
	return sum
}

func (s *fixedSet) isSmall(c circle) bool { return c.r >= 0 && c.r <= s.largeSize }

func (s *fixedSet) place(from *core.Entity) {
	slot := from.ID.Slot()
	e := fixedEntity{circle{from.X, from.Y, from.Size}, label{s.placed.end<<16 | uint64(slot), lookOf(from.Kind, from.Owner), from.Extra}}
	s.placed.note(e)
	s.holders[slot].id = from.ID
	if x, y := s.alongX.spanOf(e.circle), s.alongY.spanOf(e.circle); s.isSmall(e.circle) && x.end < x.limit && y.end < y.limit {
		s.alongX.insert(s.holders, x, e)
		s.alongY.insert(s.holders, y, e)
	} else {
		s.others.push(s.holders, e)
		s.spilled += int(bit(s.isSmall(e.circle)))
	}
}

func (s *fixedSet) remove(slot uint16, eater int32) {
	var e fixedEntity
	if places := s.holders[slot].places; places[1] == inHeap {
		e = s.others.entity(int(places[0]))
		s.others.remove(s.holders, places[0])
		s.spilled -= int(bit(s.isSmall(e.circle)))
	} else {
		e = s.alongX.entity(int(places[0]))
		s.alongX.remove(s.holders, e.circle, places[0])
		s.alongY.remove(s.holders, e.circle, places[1])
	}
	s.holders[slot].id = 0
	if at := e.placedAt(); at >= s.placed.first {
		s.placed.empty(s.placed.indexOf(at))
	}
	e.extra = uint32(eater)
	s.gone.note(e)
}

// layOut sorts every small entity into new bins.
func (s *fixedSet) layOut() {
	count := s.spilled
	for _, span := range s.alongX.spans {
		count += int(span.end - span.start)
	}
	all := withSpare(s.sorting[:0], count)
	for _, span := range s.alongX.spans {
		for i := span.start; i < span.end; i++ {
			all = append(all, s.alongX.entity(int(i)))
		}
	}
	for i := len(s.others.labels) - 1; i >= 0; i-- {
		if e := s.others.entity(i); s.isSmall(e.circle) {
			all = append(all, e)
			s.others.remove(s.holders, int32(i))
		}
	}
	s.alongX.layOut(s.holders, all)
	s.alongY.layOut(s.holders, all)
	s.sorting, s.spilled = all, 0
}
