package wire

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

// maxLogMemory is how many comings, and goings, of fixed entities a viewer may
// miss before it needs a fresh state.
const maxLogMemory = 4096

// fixedSet mirrors the entities that never change. What a viewer knows of them
// follows from its last box and how far the two logs had got, so it keeps no list.
type fixedSet struct {
	entities     []fixedEntity // by slot
	placed, gone changeLog
	index        edgeIndex
}

type fixedEntity struct {
	body
	id    pool.ID // zero while the slot is empty
	eater int32
	exact circle
	// placedAt is its position in the log of comings.
	placedAt uint64
}

type circle struct{ x, y, r float32 }

// changeLog holds the latest entries of an endless list.
type changeLog struct {
	circles
	entries []logEntry
	// first is the position of entries[0], and memory how many outlast a trim.
	first  uint64
	memory int
}

type logEntry struct {
	placedAt uint64
	eater    int32
	slot     uint16
}

func makeChangeLog(memory int) changeLog {
	room := 4 * memory
	return changeLog{circles: makeCircles(room), entries: make([]logEntry, 0, room), memory: memory}
}

func (l *changeLog) end() uint64 { return l.first + uint64(len(l.entries)) }

func (l *changeLog) note(e *fixedEntity) {
	l.add(e.exact.x, e.exact.y, e.exact.r)
	l.entries = append(l.entries, logEntry{e.placedAt, e.eater, e.id.Slot()})
}

func (l *changeLog) trim() {
	if old := len(l.entries) - l.memory; old >= l.memory {
		l.first += uint64(old)
		l.entries = append(l.entries[:0], l.entries[old:]...)
		l.circles = circles{append(l.x[:0], l.x[old:]...), append(l.y[:0], l.y[old:]...), append(l.r[:0], l.r[old:]...)}
	}
}

func makeFixedSet(spec core.Spec) fixedSet {
	memory := min(spec.Slots, maxLogMemory)
	return fixedSet{
		entities: make([]fixedEntity, spec.Slots),
		placed:   makeChangeLog(memory), gone: makeChangeLog(memory),
		index: makeEdgeIndex(spec),
	}
}

// apply returns the slots that it filled, ORed together.
func (s *fixedSet) apply(changes []core.FixedChange, scale scale) (used uint16) {
	// Trimming first keeps a frame's changes whole, however many they are.
	s.placed.trim()
	s.gone.trim()
	for i := range changes {
		c := &changes[i]
		slot := c.ID.Slot()
		e := &s.entities[slot]
		if e.id != 0 && (e.id == c.ID || !c.Gone) {
			s.gone.note(e)
			s.index.remove(slot, e.exact)
			e.id = 0
		}
		if !c.Gone {
			*e = fixedEntity{
				body: body{scale.round(c.X), scale.round(c.Y), scale.round(c.Size), c.Extra, lookOf(c.Kind, c.Owner)},
				id:   c.ID, eater: noEater, exact: circle{c.X, c.Y, c.Size}, placedAt: s.placed.end(),
			}
			s.placed.note(e)
			s.index.insert(slot, e.exact)
			used |= slot
		}
	}
	s.index.settle()
	return used
}
