package wire

import (
	"math/bits"

	"github.com/morula-engine/morula/internal/kernel"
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

func (s *fixedColumns) entity(i int) fixedEntity { return fixedEntity{s.at(i), s.labels[i]} }

func (s *fixedColumns) put(i int, e fixedEntity) {
	s.set(i, e.circle)
	s.labels[i] = e.label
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
	u.put(int(place), u.entity(last))
	u.empty(last)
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
