package wire

import "github.com/morula-engine/morula/asm"

// putFixedGoings writes the fixed entities that base knows and that were removed, or are not in box.
func (e *Encoder) putFixedGoings(s *fixedSet, base *Baseline, box asm.Box) {
	removed := e.cullLog(&s.gone, base.gone, base.box)
	e.reserve(len(removed) * maxDepartureBytes)
	for _, i := range removed {
		if entry := &s.gone.entries[i]; entry.placedAt < base.placed {
			e.putItem(entry.slot)
			e.putEater(entry.eater)
		}
	}
	e.departed = e.appendDifference(e.departed[:0], s, base.placed, base.box, box)
	e.reserve(len(e.departed) * maxDepartureBytes)
	for _, slot := range e.departed {
		e.putItem(slot)
		e.putEater(noEater)
	}
}

// findNewFixed lists as arrived the fixed entities in box that base does not know.
func (e *Encoder) findNewFixed(s *fixedSet, base *Baseline, box asm.Box) {
	e.arrived = e.appendDifference(e.arrived, s, base.placed, box, base.box)
	for _, i := range e.cullLog(&s.placed, base.placed, box) {
		entry := &s.placed.entries[i]
		if now := &s.entities[entry.slot]; now.id != 0 && now.placedAt == entry.placedAt {
			e.arrived = append(e.arrived, entry.slot)
		}
	}
}

// findAllFixed lists as arrived every fixed entity in box.
func (e *Encoder) findAllFixed(s *fixedSet, box asm.Box) {
	for _, b := range [...]*bins{&s.index.alongX, &s.index.large} {
		for _, place := range e.cullBins(b, box) {
			e.arrived = append(e.arrived, b.slots[place])
		}
	}
}

func (e *Encoder) putFixedComings(s *fixedSet) {
	e.reserve(len(e.arrived) * maxEntityBytes)
	for _, slot := range e.arrived {
		e.putComing(slot, &s.entities[slot].body)
	}
	e.endList()
}

// appendDifference appends the fixed entities that touch in and not out, of those placed before a position in the log.
func (e *Encoder) appendDifference(dst []uint16, s *fixedSet, before uint64, in, out asm.Box) []uint16 {
	x, start := &s.index, len(dst)
	// Each entity counts only for the first side of out that it lies beyond, so none is found twice.
	// The sums are those that asm.Cull makes.
	if in.MinX < out.MinX {
		strip := in
		strip.MaxX = min(in.MaxX, out.MinX)
		dst = e.appendHits(dst, &x.alongX, strip, func(x, _, r float32) uint64 { return bit(x+r < out.MinX) })
	}
	if in.MaxX > out.MaxX {
		strip := in
		strip.MinX = max(in.MinX, out.MaxX)
		dst = e.appendHits(dst, &x.alongX, strip, func(x, _, r float32) uint64 { return bit(x-r > out.MaxX) })
	}
	if in.MinY < out.MinY {
		strip := in
		strip.MaxY = min(in.MaxY, out.MinY)
		dst = e.appendHits(dst, &x.alongY, strip, func(x, y, r float32) uint64 { return bit(y+r < out.MinY) & meets(x, r, out.MinX, out.MaxX) })
	}
	if in.MaxY > out.MaxY {
		strip := in
		strip.MinY = max(in.MinY, out.MaxY)
		dst = e.appendHits(dst, &x.alongY, strip, func(x, y, r float32) uint64 { return bit(y-r > out.MaxY) & meets(x, r, out.MinX, out.MaxX) })
	}
	if x.large.end[0] > 0 && in != out {
		dst = e.appendHits(dst, &x.large, in, func(x, y, r float32) uint64 {
			return 1 ^ meets(x, r, out.MinX, out.MaxX)&meets(y, r, out.MinY, out.MaxY)
		})
	}
	old := dst[:start]
	for _, slot := range dst[start:] {
		if s.entities[slot].placedAt < before {
			old = append(old, slot)
		}
	}
	return old
}

func meets(centre, r, low, high float32) uint64 { return bit(centre+r >= low) & bit(centre-r <= high) }

// appendHits appends the slots in b that touch box, and for which wanted returns 1.
func (e *Encoder) appendHits(dst []uint16, b *bins, box asm.Box, wanted func(x, y, r float32) uint64) []uint16 {
	for _, i := range e.cullBins(b, box) {
		dst = append(dst, b.slots[i])[:uint64(len(dst))+wanted(b.x[i], b.y[i], b.r[i])]
	}
	return dst
}

func (e *Encoder) cullBins(b *bins, box asm.Box) []int32 {
	from, to := b.span(box)
	return e.cullSpan(&b.circles, from, to, box)
}

func (e *Encoder) cullLog(l *changeLog, since uint64, box asm.Box) []int32 {
	return e.cullSpan(&l.circles, int(since-l.first), len(l.entries), box)
}

func (e *Encoder) cullSpan(c *circles, from, to int, box asm.Box) []int32 {
	if from == to {
		return nil
	}
	// Logs and bins can outnumber the slots.
	e.hits = resize(e.hits, max(len(e.hits), to-from+asm.Slack))
	return c.cull(e.hits, from, to, box)
}
