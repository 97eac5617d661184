package wire

import (
	"slices"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/pool"
)

// maxFixedInView leaves a client enough of its 16-bit slots for all moving entities. Only a wide world can pass it.
const maxFixedInView = 40_000

// diffFixed ends the search. It lists the fixed entities that left and entered the view, and brings base up to date with them.
func (e *Encoder) diffFixed(f *Frame, base *Baseline, view asm.Box, fresh bool) {
	s := &f.fixed
	for {
		box := e.search.box
		e.departed, e.arrived, e.removed = e.departed[:0], e.arrived[:0], 0
		if fresh {
			e.compareOlder(s, s.placed.end)
		} else {
			e.compareFixed(s, base, box)
		}
		count := base.fixedCount + len(e.arrived) - len(e.departed)
		if count > maxFixedInView && f.Wide() {
			base.fixedReach = reachOf(box) * 7 / 8
			if !(base.fixedReach > f.quantum) { // They all cover the camera.
				view, base.fixedReach = asm.EmptyBox(), 0
			}
			e.search.aim(s, base, view, fresh)
			e.search.find(s, e.vector)
			continue
		}
		if base.fixedReach > 0 && count < maxFixedInView*3/4 {
			if base.fixedReach *= 17.0 / 16; base.fixedReach >= reachOf(view) || count < maxFixedInView/16 {
				base.fixedReach = 0
			}
		}
		base.box, base.fixedCount, base.placed, base.gone = box, count, s.placed.end, s.gone.end
		return
	}
}

// compareFixed lists the fixed entities that base knows and that were removed
// or are not in box, and those in box that it does not know.
func (e *Encoder) compareFixed(s *fixedSet, base *Baseline, box asm.Box) {
	for position := base.gone; position < s.gone.end; {
		e.depart(&s.gone.fixedColumns, e.cullLog(&s.gone, &position, base.box), base.placed)
	}
	e.removed = len(e.departed)
	if box != base.box {
		e.compareOlder(s, base.placed)
	}
	for position := base.placed; position < s.placed.end; {
		e.arrive(&s.placed.fixedColumns, e.cullLog(&s.placed, &position, box), s.placed.end)
	}
}

// cullLog lists the next entries from a position on that touch box, and advances the position.
func (e *Encoder) cullLog(l *changeLog, position *uint64, box asm.Box) []int32 {
	from := l.indexOf(*position)
	count := min(int(l.end-*position), len(l.labels)-from, maxHits)
	*position += uint64(count)
	return l.cull(e.hits[:], from, from+count, box)
}

// compareOlder lists the entities that are in just one of the search's boxes, and were placed before a position in the log.
func (e *Encoder) compareOlder(s *fixedSet, before uint64) {
	e.compareFound(s, before)
	e.sweep(&s.others.fixedColumns, e.search.was, e.search.box, before)
}

// sweepPages is how many pages are swept at a time.
const sweepPages = 16

// sweep is compareFound for entities that are in no bins.
func (e *Encoder) sweep(c *fixedColumns, was, is asm.Box, before uint64) {
	for from, end := 0, pagesFor(len(c.labels))*lanes; from < end; from += sweepPages * lanes {
		job := sweepJob{went: &e.went[0], came: &e.came[0], x: &c.x[0], y: &c.y[0], r: &c.r[0], from: from, to: min(from+sweepPages*lanes, end), was: was, is: is}
		if e.vector {
			sweepVector(&job)
		} else {
			e.sweepGo(c, &job)
		}
		if job.wentCount|job.cameCount != 0 {
			e.depart(c, e.went[:job.wentCount], before)
			e.arrive(c, e.came[:job.cameCount], before)
		}
	}
}

func (e *Encoder) sweepGo(c *fixedColumns, job *sweepJob) {
	for i := job.from; i < job.to; i++ {
		wasIn, isIn := c.at(i).touches(job.was), c.at(i).touches(job.is)
		e.went[job.wentCount], e.came[job.cameCount] = int32(i), int32(i)
		job.wentCount, job.cameCount = job.wentCount+int(wasIn&^isIn), job.cameCount+int(isIn&^wasIn)
	}
}

// depart lists the entities at some indices that were placed before a position in the log.
func (e *Encoder) depart(c *fixedColumns, indices []int32, before uint64) {
	n := len(e.departed)
	departed, labels := slices.Grow(e.departed, len(indices))[:n+len(indices)], c.labels
	for _, i := range indices {
		departed[n] = labels[i]
		n += int(bit(labels[i].placedAt() < before))
	}
	e.departed = departed[:n]
}

// setFixed gives a fixed entity the form of a moving one, with its slot for an id.
func (t *track) setFixed(c circle, l *label, scale scale) {
	t.x, t.y, t.size, t.extra, t.look, t.id = scale.round(c.x), scale.round(c.y), scale.round(c.r), l.extra, l.look, pool.ID(l.slot())
}

// arrive is depart for entities that came.
func (e *Encoder) arrive(c *fixedColumns, indices []int32, before uint64) {
	n := len(e.arrived)
	arrived, scale := slices.Grow(e.arrived, len(indices))[:n+len(indices)], e.scale
	for _, i := range indices {
		arrived[n].setFixed(c.at(int(i)), &c.labels[i], scale)
		n += int(bit(c.labels[i].placedAt() < before))
	}
	e.arrived = arrived[:n]
}

// prefetchEdges asks for the pages that a view's edges are in.
func (s *fixedSet) prefetchEdges(box asm.Box) {
	for _, corner := range [...]circle{{x: box.MinX, y: box.MinY}, {x: box.MaxX, y: box.MaxY}} {
		s.alongX.prefetch(s.alongX.spanOf(corner).start)
		s.alongY.prefetch(s.alongY.spanOf(corner).start)
	}
}

func (e *Encoder) putFixedRemoves() {
	e.reserve(len(e.departed)*maxRemoveBytes + 1)
	at, tail, slotBits := e.at, e.tail, e.slotBits
	for _, l := range e.departed[:e.removed] {
		var eater uint64
		var length uint
		eater, length, e.lastEater = eaterCode(int32(l.extra), e.lastEater, slotBits)
		at, tail = putAt(e.buf, at, tail, 1|(uint64(l.slot())|eater<<(slotBits%32))<<1, 1+slotBits+length)
	}
	for _, l := range e.departed[e.removed:] {
		at, tail = putAt(e.buf, at, tail, 1|uint64(l.slot())<<1, 2+slotBits) // The last bit says that nothing ate it.
	}
	e.at, e.tail = putAt(e.buf, at, tail, 0, 1)
}
