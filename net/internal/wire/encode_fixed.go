package wire

import (
	"math"
	"slices"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/internal/prefetch"
	"github.com/morula-engine/morula/pool"
)

// maxFixedInView leaves a client enough of its 16-bit slots for all moving entities. Only a wide world can pass it.
const maxFixedInView = 40_000

// diffFixed lists the fixed entities that left and entered the view, and brings base up to date with them.
func (e *Encoder) diffFixed(f *Frame, base *Baseline, view asm.Box, fresh bool) {
	s := &f.fixed
	for {
		box := view
		if base.fixedReach > 0 {
			box = shrunk(view, base.fixedReach)
		}
		e.departed, e.arrived, e.removed = e.departed[:0], e.arrived[:0], 0
		if fresh {
			e.findAllFixed(s, box)
		} else {
			e.compareFixed(s, base, box)
		}
		count := base.fixedCount + len(e.arrived) - len(e.departed)
		if count > maxFixedInView && f.Wide() {
			base.fixedReach = reachOf(box) * 7 / 8
			if !(base.fixedReach > f.quantum) { // They all cover the camera.
				view, base.fixedReach = asm.EmptyBox(), 0
			}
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

	if was := base.box; box != was && box.Touches(box) {
		low, high := s.alongX.swept(was.MinX, box.MinX, was.MaxX, box.MaxX)
		e.sweep(&s.alongX.fixedColumns, low, high, base, box, firstMove)
		low, high = s.alongY.swept(was.MinY, box.MinY, was.MaxY, box.MaxY)
		e.sweep(&s.alongY.fixedColumns, low, high, base, box, secondMove)
		e.sweep(&s.others.fixedColumns, laneRange{0, int32(pagesFor(len(s.others.labels)) * lanes)}, laneRange{}, base, box, eitherMove)
	} else if box != was {
		e.eachFixed(s, was, func(c *fixedColumns, found []int32) { e.depart(c, found, base.placed) })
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

// sweepRule says which of the entities that are in just one of two views count. The view is taken to move
// along x, and then along y. What changes in both moves counts for the first.
type sweepRule struct{ invert, all uint32 }

var firstMove, secondMove, eitherMove = sweepRule{}, sweepRule{invert: math.MaxUint32}, sweepRule{all: math.MaxUint32}

// sweepPages is how many pages are swept at a time.
const sweepPages = 16

// sweep lists the older entities of two ranges that are in just one of two views.
func (e *Encoder) sweep(c *fixedColumns, first, second laneRange, base *Baseline, box asm.Box, rule sweepRule) {
	for first.start < first.limit || second.start < second.limit {
		job := sweepJob{went: &e.went[0], came: &e.came[0], x: &c.x[0], y: &c.y[0], r: &c.r[0], was: base.box, is: box, rule: rule}
		count := min(first.limit-first.start, sweepPages*lanes)
		job.lanes[0], job.lanes[1] = laneRange{first.start, first.start + count}, laneRange{second.start, min(second.limit, second.start+sweepPages*lanes-count)}
		if first.start, second.start = job.lanes[0].limit, job.lanes[1].limit; e.vector {
			sweepVector(&job)
		} else {
			e.sweepGo(c, &job)
		}
		e.depart(c, e.went[:job.wentCount], base.placed)
		e.arrive(c, e.came[:job.cameCount], base.placed)
	}
}

func (e *Encoder) sweepGo(c *fixedColumns, job *sweepJob) {
	was, is := job.was, job.is
	for _, r := range job.lanes {
		for i := r.start; i < r.limit; i++ {
			x, y, r := c.x[i], c.y[i], c.r[i]
			wasInX, isInX := spans(x, r, was.MinX, was.MaxX), spans(x, r, is.MinX, is.MaxX)
			wasInY := spans(y, r, was.MinY, was.MaxY)
			wasIn, halfway, isIn := wasInX&wasInY, isInX&wasInY, isInX&spans(y, r, is.MinY, is.MaxY)
			changed := (wasIn ^ isIn) & (wasIn ^ halfway ^ uint64(job.rule.invert) | uint64(job.rule.all))
			e.went[job.wentCount], e.came[job.cameCount] = i, i
			job.wentCount, job.cameCount = job.wentCount+int(changed&wasIn), job.cameCount+int(changed&isIn)
		}
	}
}

// findAllFixed lists as arrived every fixed entity in box.
func (e *Encoder) findAllFixed(s *fixedSet, box asm.Box) {
	e.eachFixed(s, box, func(c *fixedColumns, found []int32) { e.arrive(c, found, s.placed.end) })
}

// eachFixed passes on the indices of all fixed entities in box, some at a time.
func (e *Encoder) eachFixed(s *fixedSet, box asm.Box, visit func(*fixedColumns, []int32)) {
	cull := func(c *fixedColumns, from, to int) {
		for ; from < to; from += maxHits {
			visit(c, c.cull(e.hits[:], from, min(from+maxHits, to), box))
		}
	}
	r := s.alongX.between(box.MinX-s.alongX.reach, box.MaxX+s.alongX.reach)
	cull(&s.alongX.fixedColumns, int(r.start), int(r.limit))
	cull(&s.others.fixedColumns, 0, len(s.others.labels))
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

// arrive is depart for entities that came. It gives each the form of a moving one, with its slot for an id.
func (e *Encoder) arrive(c *fixedColumns, indices []int32, before uint64) {
	n := len(e.arrived)
	arrived, scale := slices.Grow(e.arrived, len(indices))[:n+len(indices)], e.scale
	for _, i := range indices {
		t, l := &arrived[n], &c.labels[i]
		t.x, t.y, t.size, t.extra, t.look, t.id = scale.round(c.x[i]), scale.round(c.y[i]), scale.round(c.r[i]), l.extra, l.look, pool.ID(l.slot())
		n += int(bit(l.placedAt() < before))
	}
	e.arrived = arrived[:n]
}

// prefetchEdges asks for the pages that a view's edges are in.
func (s *fixedSet) prefetchEdges(box asm.Box) {
	for axis, b := range [...]*bins{&s.alongX, &s.alongY} {
		column := [...][]float32{b.x, b.y}[axis]
		for _, edge := range [...][2]float32{{box.MinX, box.MaxX}, {box.MinY, box.MaxY}}[axis] {
			span := b.spans[b.ruler.mark(edge)]
			prefetch.Slice(column[span.start:span.limit])
			prefetch.Slice(b.r[span.start:span.limit])
		}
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
