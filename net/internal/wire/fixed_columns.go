package wire

import (
	"math/bits"

	"github.com/morula-engine/morula/internal/kernel"
	"github.com/morula-engine/morula/internal/prefetch"
)

type fixedEntity struct {
	circle
	label
}

// label is all of a fixed entity but its circle.
type label struct {
	// serial packs the entity's position in the log of adds, above its slot.
	serial uint64
	// In the log of removes, extra is the eater.
	look, extra uint32
}

const maxSlotBits = 20

func (l label) slot() uint32     { return uint32(l.serial % (1 << maxSlotBits)) }
func (l label) placedAt() uint64 { return l.serial >> maxSlotBits }

// fixedColumns holds fixed entities in pages.
type fixedColumns struct {
	circles
	labels []label
}

// reset leaves n empty lanes.
func (s *fixedColumns) reset(n int) {
	s.circles, s.labels = circles{s.x[:0], s.y[:0], s.r[:0]}, withSpare(s.labels[:0], n)[:n]
	s.reserve(cap(s.labels))
	s.extend(n)
}

func (s *fixedColumns) entity(i int) fixedEntity { return fixedEntity{s.at(i), s.labels[i]} }

func (s *fixedColumns) prefetch(i int32) {
	if int(i) < len(s.labels) {
		prefetch.Four(&s.x[i], &s.y[i], &s.r[i], &s.labels[i])
	}
}

func (s *fixedColumns) put(i int, e fixedEntity) {
	s.set(i, e.circle)
	s.labels[i] = e.label
}

// fillFrom overwrites lane i with the entity in lane last, and empties last. The two may be equal.
func (s *fixedColumns) fillFrom(i, last int) {
	s.put(i, s.entity(last))
	s.empty(last)
}

// unsorted is a fixedColumns that is filled from its first lane, in no order.
type unsorted struct{ fixedColumns }

func (u *unsorted) grow(capacity int) {
	u.labels = kernel.WithCapacity(u.labels, pagesFor(capacity)*lanes)
	u.reserve(cap(u.labels))
}

func (u *unsorted) push(holders []fixedHolder, e fixedEntity) {
	i := len(u.labels)
	if i == len(u.x) {
		if i == cap(u.labels) {
			u.grow(min(i+max(i/2, minCapacity), len(holders)))
		}
		u.extend(i + lanes)
	}
	u.labels = u.labels[:i+1]
	u.put(i, e)
	holders[e.slot()].places = [2]int32{int32(i), inUnsorted}
}

func (u *unsorted) remove(holders []fixedHolder, place int32) {
	last := len(u.labels) - 1
	holders[u.labels[last].slot()].places[0] = place
	u.fillFrom(int(place), last)
	u.labels = u.labels[:last]
}

// changeLog is a ring buffer. first and end are positions that only ever rise, and it holds the entries between them.
type changeLog struct {
	fixedColumns
	first, end uint64
}

func (l *changeLog) indexOf(position uint64) int { return int(position) & (len(l.labels) - 1) }

func (l *changeLog) push(e fixedEntity) {
	l.put(l.indexOf(l.end), e)
	l.end++
	// A page is kept free, so that no reader meets one page twice.
	if capacity := uint64(len(l.labels) - lanes); l.end-l.first > capacity {
		l.first = l.end - capacity
	}
}

// fit makes the log remember at least so many entries.
func (l *changeLog) fit(entries int) {
	if entries+lanes <= len(l.labels) {
		return
	}
	old, size := *l, 1<<bits.Len(uint(entries+lanes-1))
	l.fixedColumns = fixedColumns{labels: make([]label, size)}
	l.reserve(size)
	l.extend(size)
	for position := l.first; position < l.end; position++ {
		l.put(l.indexOf(position), old.entity(old.indexOf(position)))
	}
}
