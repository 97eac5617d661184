package wire

import (
	"slices"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/internal/kernel"
	"github.com/morula-engine/morula/internal/prefetch"
	"github.com/morula-engine/morula/pool"
)

const (
	// A viewer that has missed more adds, or removes, than the logs hold needs a fresh state. They hold
	// one for every 16 fixed entities, within these bounds, and always a whole frame's.
	minLogCapacity, maxLogCapacity = 256, 4096
	// logHeadroom is how many frames like the busiest the logs hold, up to maxLogCapacity.
	logHeadroom = 4
	// maxPrefetched is about as many changes as the first-level cache has room for.
	maxPrefetched = 48
	// Up to maxUnsorted entities are not worth sorting for few viewers.
	maxUnsorted = 12_000
	// An entity that reaches over this share of the map's shorter half is large.
	largeShare = 1.0 / 32
	// The bins are rebuilt once more than a page of entities, plus one in this many, have found their bin full.
	spillShare = 256
)

// fixedSet holds the fixed entities. Which of them a viewer knows follows from its last view box
// and its positions in the logs of adds and removes, so no list is kept for each viewer.
type fixedSet struct {
	holders      []fixedHolder // by slot
	placed, gone changeLog
	// The entities are sorted along x, and again along y, so that the thin strip
	// that any edge of a view sweeps in a frame lies in a page or two.
	alongX, alongY bins
	// binned has those entities by slot.
	binned []fixedEntity
	// others holds the large entities, which would widen every strip, and those whose bin was full. Every viewer tests them all.
	others    unsorted
	spilled   int
	largeSize float32
	count     int
	// unsorted leaves every entity in others, which saves the memory of the bins and of binned.
	unsorted bool
}

type fixedHolder struct {
	id pool.ID // zero while the slot is empty
	// places has its indices in alongX and alongY, or its index in others and inUnsorted.
	places [2]int32
	// meal is its index in Scene.Eaten, which may be left from an older scene.
	meal uint32
}

const inUnsorted = -1

func makeFixedSet(spec core.Spec) fixedSet {
	halves := [...]float32{spec.HalfWidth, spec.HalfHeight}
	s := fixedSet{alongX: makeBins(halves, 0), alongY: makeBins(halves, 1), largeSize: min(spec.HalfWidth, spec.HalfHeight) * largeShare}
	s.fitLogs(min(spec.Slots, minLogCapacity-lanes))
	return s
}

func (s *fixedSet) fitLogs(entries int) {
	s.placed.fit(entries)
	s.gone.fit(entries)
}

// reserveAmply is for a large world, where a little more memory does not matter, and saves growing in the middle of play.
func (s *fixedSet) reserveAmply() {
	s.fitLogs(maxLogCapacity - lanes)
	for _, b := range []*bins{&s.alongX, &s.alongY} {
		b.pages = kernel.WithCapacity(b.pages, len(b.pages)*3/2)
	}
}

// reserveSlots makes room for n slots.
func (s *fixedSet) reserveSlots(n int) {
	if s.holders = kernel.WithCapacity(s.holders, n)[:n]; s.hasBins() {
		s.binned = kernel.WithCapacity(s.binned, n)[:n]
	}
}

func (s *fixedSet) hasBins() bool { return len(s.alongX.pages) > 0 }

func (f *Frame) captureFixed() {
	s, changes, meals := &f.fixed, f.scene.Fixed, f.scene.Eaten
	if f.number > 1 { // No viewer can have known a frame before the first.
		s.fitLogs(min(max(len(changes), min(max(logHeadroom*len(changes), s.count/16), maxLogCapacity-lanes)), f.slots))
	} else {
		s.others.grow(len(changes) + len(changes)/64)
	}
	// Of several meals in one slot, only the first can be of an entity that viewers know.
	for i, m := range slices.Backward(meals) {
		s.holders[f.moving.slotOf(m.Food)].meal = uint32(i)
	}
	s.prefetch(changes, f.moving.slotMask)
	for i := range changes {
		c := &changes[i]
		slot := f.moving.slotOf(c.ID)
		if h := &s.holders[slot]; h.id != 0 && (h.id == c.ID || !c.Gone) {
			eater := int32(noEater)
			if int(h.meal) < len(meals) && meals[h.meal].Food == h.id {
				eater = int32(f.moving.slotOf(meals[h.meal].Eater))
			}
			s.remove(slot, eater)
		}
		if !c.Gone {
			s.place(slot, &c.Entity)
		}
	}
	if s.spilled > lanes+s.alongX.lanes()/spillShare && (!s.unsorted || s.hasBins() || s.count > maxUnsorted) {
		s.rebuild()
	}
}

// prefetch asks for what the changes will touch. The loop that follows would wait for one cache miss after another.
func (s *fixedSet) prefetch(changes []core.FixedChange, slotMask pool.ID) {
	for i := range changes[:min(len(changes), maxPrefetched)] {
		if c := &changes[i]; !c.Gone {
			at := circle{c.X, c.Y, c.Size}
			s.alongX.prefetch(s.alongX.spanOf(at).end)
			s.alongY.prefetch(s.alongY.spanOf(at).end)
			if s.hasBins() {
				prefetch.Of(&s.binned[c.ID&slotMask])
			}
		} else if h := &s.holders[c.ID&slotMask]; h.id != 0 && h.places[1] != inUnsorted {
			s.alongX.prefetch(h.places[0])
			s.alongY.prefetch(h.places[1])
			prefetch.Of(&s.binned[c.ID&slotMask])
		}
	}
}

// isSmall leaves out an entity that is nowhere, which has no bin.
func (s *fixedSet) isSmall(c circle) bool { return c.r >= 0 && c.r <= s.largeSize && !isNaN(c.x) }

func (s *fixedSet) place(slot uint32, from *core.Entity) {
	e := fixedEntity{circle{from.X, from.Y, from.Size}, label{s.placed.end<<maxSlotBits | uint64(slot), lookOf(from.Kind, from.Owner), from.Extra}}
	s.placed.push(e)
	s.count++
	s.holders[slot].id = from.ID
	if x, y := s.alongX.spanOf(e.circle), s.alongY.spanOf(e.circle); s.isSmall(e.circle) && x.end < x.limit && y.end < y.limit {
		s.binned[slot] = e
		s.alongX.insert(s.holders, x, &e)
		s.alongY.insert(s.holders, y, &e)
	} else {
		s.others.push(s.holders, e)
		s.spilled += int(bit(s.isSmall(e.circle)))
	}
}

func (s *fixedSet) remove(slot uint32, eater int32) {
	var e fixedEntity
	if places := s.holders[slot].places; places[1] == inUnsorted {
		e = s.others.entity(int(places[0]))
		s.others.remove(s.holders, places[0])
		s.spilled -= int(bit(s.isSmall(e.circle)))
	} else {
		e = s.binned[slot]
		s.alongX.remove(s.holders, e.circle, places[0])
		s.alongY.remove(s.holders, e.circle, places[1])
	}
	s.holders[slot].id = 0
	s.count--
	if at := e.placedAt(); at >= s.placed.first {
		s.placed.empty(s.placed.indexOf(at))
	}
	e.extra = uint32(eater)
	s.gone.push(e)
}

// rebuild sorts every small entity into new bins. Each axis is rebuilt from the other, so it needs no third copy.
func (s *fixedSet) rebuild() {
	x, y := &s.alongX, &s.alongY
	s.binned = kernel.WithCapacity(s.binned, len(s.holders))[:len(s.holders)]
	small := func(yield func(*fixedEntity) bool) {
		for slot := range x.all {
			if !yield(&s.binned[slot]) {
				return
			}
		}
		for i := range slices.Backward(s.others.labels) {
			if e := s.others.entity(i); s.isSmall(e.circle) {
				if s.binned[e.slot()] = e; !yield(&s.binned[e.slot()]) {
					return
				}
			}
		}
	}
	count := s.count - len(s.others.labels) + s.spilled
	x.startCounting(count)
	y.startCounting(count)
	for e := range small {
		x.spanOf(e.circle).end++
		y.spanOf(e.circle).end++
	}
	lanesOfX := x.layOut()
	y.reset(y.layOut())
	for e := range small {
		y.insert(s.holders, y.spanOf(e.circle), e)
		span := x.spanOf(e.circle)
		s.holders[e.slot()].places[0] = span.end
		span.end++
	}
	x.reset(lanesOfX)
	for slot := range y.all {
		x.put(s.holders[slot].places[0], &s.binned[slot])
	}
	s.dropSpilled()
}

// dropSpilled takes the small entities out of others, once they are in the bins.
func (s *fixedSet) dropSpilled() {
	u := &s.others
	for i := range slices.Backward(u.labels) {
		if s.isSmall(u.at(i)) {
			places := &s.holders[u.labels[i].slot()].places
			inBins := *places
			u.remove(s.holders, int32(i))
			*places = inBins
		}
	}
	if len(u.labels) == 0 && s.spilled > s.count/2 {
		*u = unsorted{} // A world's first entities all came through here.
		u.grow(capacityFor(lanes + s.count/spillShare))
	}
	s.spilled = 0
}
