package wire

import "math/bits"

type fixedEntity struct {
	circle
	label
}

// label is all of a fixed entity but its circle.
type label struct {
	// serial has its position in the log of comings, above its slot.
	serial uint64
	// In the log of goings, extra is the eater.
	look, extra uint32
}

func (l label) slot() uint16     { return uint16(l.serial) }
func (l label) placedAt() uint64 { return l.serial >> 16 }

// shelf holds fixed entities in pages.
type shelf struct {
	circles
	labels []label
}

// reset leaves n empty lanes.
func (s *shelf) reset(n int) {
	s.circles, s.labels = circles{s.x[:0], s.y[:0], s.r[:0]}, withSpare(s.labels[:0], n)[:n]
	s.reserve(cap(s.labels))
	s.extend(n)
}

func (s *shelf) entity(i int) fixedEntity { return fixedEntity{s.at(i), s.labels[i]} }

func (s *shelf) put(i int, e fixedEntity) {
	s.set(i, e.circle)
	s.labels[i] = e.label
}

// fillFrom moves the entity in the last lane of a run over that in another, or the same.
func (s *shelf) fillFrom(i, last int) {
	s.put(i, s.entity(last))
	s.empty(last)
}

// heap is a shelf that is filled from its first lane, in no order.
type heap struct{ shelf }

func (h *heap) pages() pageRange { return pageRange{0, int32(pagesFor(len(h.labels)))} }

func (h *heap) push(holders []fixedHolder, e fixedEntity) {
	i := len(h.labels)
	if i == len(h.x) {
		h.labels = withRoom(h.labels, min(roomFor(i+lanes), pagesFor(len(holders))*lanes))
		h.reserve(cap(h.labels))
		h.extend(i + lanes)
	}
	h.labels = h.labels[:i+1]
	h.put(i, e)
	holders[e.slot()].places = [2]int32{int32(i), inHeap}
}

func (h *heap) remove(holders []fixedHolder, place int32) {
	last := len(h.labels) - 1
	holders[h.labels[last].slot()].places[0] = place
	h.fillFrom(int(place), last)
	h.labels = h.labels[:last]
}

// changeLog is a ring that holds the entries of an endless list from first up to end.
type changeLog struct {
	shelf
	first, end uint64
}

func (l *changeLog) indexOf(position uint64) int { return int(position) & (len(l.labels) - 1) }

func (l *changeLog) note(e fixedEntity) {
	l.put(l.indexOf(l.end), e)
	l.end++
	// A page is kept free, so that no reader meets one page twice.
	if memory := uint64(len(l.labels) - lanes); l.end-l.first > memory {
		l.first = l.end - memory
	}
}

// fit makes the log remember at least so many entries.
func (l *changeLog) fit(entries int) {
	if entries+lanes <= len(l.labels) {
		return
	}
	old, size := *l, 1<<bits.Len(uint(entries+lanes-1))
	l.shelf = shelf{labels: make([]label, size)}
	l.reserve(size)
	l.extend(size)
	for position := l.first; position < l.end; position++ {
		l.put(l.indexOf(position), old.entity(old.indexOf(position)))
	}
}
