package wire

import "github.com/morula-engine/morula/asm"

// compareFixed lists the fixed entities that base knows and that were removed
// or are not in box, and those in box that it does not know.
func (e *Encoder) compareFixed(s *fixedSet, base *Baseline, box asm.Box) {
	e.found = e.cullLog(e.found[:0], &s.gone, base.gone, base.box)
	e.departed = appendKnown(e.departed[:0], s.gone.labels, e.found, base.placed)
	e.removed = len(e.departed)

	e.arrived = e.arrived[:0]
	if was := base.box; box != was {
		// The view is taken to move along x, and then along y. What changes in both moves counts for the first.
		halfway := asm.Box{MinX: box.MinX, MinY: was.MinY, MaxX: box.MaxX, MaxY: was.MaxY}
		e.sweep(&s.alongX.shelf, s.alongX.appendSwept(e.pages[:0], was, box), base, box, halfway, 0)
		e.sweep(&s.alongY.shelf, s.alongY.appendSwept(e.pages[:0], was, box), base, box, halfway, allLanes)
		e.sweep(&s.others.shelf, s.others.pages().appendTo(e.pages[:0]), base, box, box, 0)
	}
	e.found = e.cullLog(e.found[:0], &s.placed, base.placed, box)
	e.arrive(&s.placed.shelf, e.found, s.placed.end)
}

// sweep lists the older entities of some pages that are in just one of two views.
// It takes those that changed halfway or, if invert is allLanes, the others.
func (e *Encoder) sweep(b *shelf, pages []uint16, base *Baseline, box, halfway asm.Box, invert uint32) {
	if len(pages) == 0 {
		return
	}
	was, is, between := b.cull(e.masks[0], pages, base.box), b.cull(e.masks[1], pages, box), b.cull(e.masks[2], pages, halfway)
	for i := range was {
		changed := (was[i] ^ is[i]) & (was[i] ^ between[i] ^ invert)
		was[i], is[i] = was[i]&changed, is[i]&changed
	}
	e.found = appendLanes(e.found[:0], pages, was)
	went := len(e.found)
	e.found = appendLanes(e.found, pages, is)
	e.departed = appendKnown(e.departed, b.labels, e.found[:went], base.placed)
	e.arrive(b, e.found[went:], base.placed)
}

// findAllFixed lists as arrived every fixed entity in box.
func (e *Encoder) findAllFixed(s *fixedSet, box asm.Box) {
	e.departed, e.arrived = e.departed[:0], e.arrived[:0]
	find := func(b *shelf, r pageRange) {
		pages := r.appendTo(e.pages[:0])
		e.found = appendLanes(e.found[:0], pages, b.cull(e.masks[0], pages, box))
		e.arrive(b, e.found, s.placed.end)
	}
	find(&s.alongX.shelf, s.alongX.between(box.MinX-s.alongX.reach, box.MaxX+s.alongX.reach))
	find(&s.others.shelf, s.others.pages())
}

// cullLog appends the indices of the entries since a position that touch box.
func (e *Encoder) cullLog(found []int32, l *changeLog, since uint64, box asm.Box) []int32 {
	if since == l.end {
		return found
	}
	pages := e.pages[:0]
	for position := since / lanes * lanes; position < l.end; position += lanes {
		pages = append(pages, uint16(l.indexOf(position)/lanes))
	}
	masks := l.cull(e.masks[0], pages, box)
	masks[0] &= allLanes << (since % lanes)
	masks[len(masks)-1] &= allLanes >> (-l.end % lanes)
	return appendLanes(found, pages, masks)
}

func appendLanes(found []int32, pages []uint16, masks []uint32) []int32 {
	for i, some := range masks {
		for ; some != 0; some &= some - 1 {
			found = append(found, int32(lowest(pages[i], some)))
		}
	}
	return found
}

// appendKnown appends the labels at some indices that were placed before a position in the log.
func appendKnown(dst, labels []label, indices []int32, before uint64) []label {
	for _, i := range indices {
		dst = append(dst, labels[i])[:uint64(len(dst))+bit(labels[i].placedAt() < before)]
	}
	return dst
}

// arrive lists the entities at some indices that were placed before a position in the log.
func (e *Encoder) arrive(s *shelf, indices []int32, before uint64) {
	arrived := e.arrived
	for _, i := range indices {
		arrived = append(arrived, s.entity(int(i)))[:uint64(len(arrived))+bit(s.labels[i].placedAt() < before)]
	}
	e.arrived = arrived
}

func (e *Encoder) putFixedGoings() {
	e.reserve(len(e.departed) * maxGoingBytes)
	for i, l := range e.departed {
		if item := 1 | uint64(l.slot())<<1; i < e.removed {
			e.put(item, 1+e.slotBits)
			e.putEater(int32(l.extra))
		} else {
			e.put(item, 2+e.slotBits) // The last bit says that nothing ate it.
		}
	}
	e.endList()
}

func (e *Encoder) putFixedComings() {
	for i := range e.arrived {
		a := &e.arrived[i]
		e.reserve(maxEntityBytes)
		b := body{e.scale.round(a.x), e.scale.round(a.y), e.scale.round(a.r), a.extra, a.look}
		e.putComing(a.slot(), &b)
	}
	e.endList()
}
