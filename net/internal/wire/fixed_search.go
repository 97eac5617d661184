package wire

import (
	"math"
	"slices"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/internal/prefetch"
)

// fixedSearch looks in the bins for the fixed entities that may have left or entered a view. What it
// reads is seldom in the cache, so it goes in steps that each prefetch for the next, with other work between them.
type fixedSearch struct {
	// box is the part of the view in which fixed entities are shown, and was the last such.
	was, box asm.Box
	// strips are by axis. The view is taken to move along x, and then along y.
	strips [2][2]strip
	// whole says that one of the boxes is nowhere, and one strip holds all of the other.
	whole bool
	// slots has what was found, up to firstMove for the move along x.
	slots     []uint32
	firstMove int
}

// moveRule says what became of an entity that a search found. Its bits are numbered by four flags, from the lowest:
// whether the entity was in view along x and along y, and whether it is now. They are set for one that went and,
// cameShift higher, for one that came.
type moveRule uint32

const cameShift = 16

// moveRules are for the moves along x and along y. An entity that changes in both counts for the first. wholeRule counts all.
var moveRules, wholeRule = func() (rules [2]moveRule, whole moveRule) {
	for flags := range moveRule(cameShift) {
		wasIn, halfway, isIn := flags&(flags>>1)&1, flags>>1&(flags>>2)&1, flags>>2&(flags>>3)&1
		rules[1^wasIn^halfway] |= (wasIn&^isIn | isIn&^wasIn<<cameShift) << flags
	}
	return rules, rules[0] | rules[1]
}()

// nowhere is a view that not even an endless entity touches.
var nowhere = asm.Box{MinX: float32(math.NaN())}

func (q *fixedSearch) aim(s *fixedSet, base *Baseline, view asm.Box, fresh bool) {
	was, box := base.box, view
	if base.fixedReach > 0 {
		box = shrunk(view, base.fixedReach)
	}
	switch q.was, q.box, q.whole = was, box, true; {
	case fresh:
		q.was = nowhere
		s.alongX.aimAtBox(&q.strips[0][0], box)
	case box.Touches(box):
		q.whole = false
		s.alongX.aimAtSwept(&q.strips[0], was.MinX, box.MinX, was.MaxX, box.MaxX, was.MinY, was.MaxY)
		s.alongY.aimAtSwept(&q.strips[1], was.MinY, box.MinY, was.MaxY, box.MaxY, box.MinX, box.MaxX)
	default:
		s.alongX.aimAtBox(&q.strips[0][0], was)
	}
}

func (q *fixedSearch) find(s *fixedSet, vector bool) {
	if q.whole {
		q.slots = appendFound(q.slots[:0], q.strips[0][:1], vector)
	} else {
		q.slots = appendFound(q.slots[:0], q.strips[0][:], vector)
		q.firstMove = len(q.slots)
		q.slots = appendFound(q.slots, q.strips[1][:], vector)
	}
	prefetch.Each(s.binned, q.slots[:min(len(q.slots), maxPrefetched)])
}

// compareFound lists the entities of the search that are in just one of its boxes, and were placed before a position in the log.
func (e *Encoder) compareFound(s *fixedSet, before uint64) {
	q, went, came := &e.search, len(e.departed), len(e.arrived)
	n := len(q.slots)
	if n == 0 {
		return
	}
	departed, arrived := slices.Grow(e.departed, n)[:went+n], slices.Grow(e.arrived, n)[:came+n]
	job := compareJob{
		binned: &s.binned[0], slots: &q.slots[0], departed: &departed[went], arrived: &arrived[came],
		count: n, firstMove: q.firstMove, rules: moveRules, was: q.was, is: q.box, scale: e.scale, before: before,
	}
	if q.whole {
		job.rules = [...]moveRule{wholeRule, wholeRule}
	}
	if e.vector && hasAVX2Forms {
		compareAVX2(&job)
	} else {
		compareGo(&job, s.binned, q.slots, departed[went:], arrived[came:])
	}
	e.departed, e.arrived = departed[:went+job.wentCount], arrived[:came+job.cameCount]
}

func compareGo(job *compareJob, binned []fixedEntity, slots []uint32, departed []label, arrived []track) {
	was, is := &job.was, &job.is
	for i, slot := range slots {
		c := &binned[slot]
		flags := spans(c.x, c.r, was.MinX, was.MaxX) | spans(c.y, c.r, was.MinY, was.MaxY)<<1 | spans(c.x, c.r, is.MinX, is.MaxX)<<2 | spans(c.y, c.r, is.MinY, is.MaxY)<<3
		switch outcome := job.rules[bit(i >= job.firstMove)] >> flags; {
		case c.placedAt() >= job.before:
		case outcome&1 != 0:
			departed[job.wentCount] = c.label
			job.wentCount++
		case outcome>>cameShift&1 != 0:
			arrived[job.cameCount].setFixed(c.circle, &c.label, job.scale)
			job.cameCount++
		}
	}
}
