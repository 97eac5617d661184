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
	// strip appends those that touch box, and miss out on a side that is not in earlier.
	strip := func(b *bins, box asm.Box, side, earlier sides) {
		for _, place := range e.cullBins(b, box) {
			c := b.at(place)
			if missed := c.misses(out); missed&side != 0 && missed&earlier == 0 && s.entities[c.slot].placedAt < before {
				dst = append(dst, c.slot)
			}
		}
	}
	x := &s.index
	if in.MinX < out.MinX {
		strip(&x.alongX, asm.Box{MinX: in.MinX, MinY: in.MinY, MaxX: min(in.MaxX, out.MinX), MaxY: in.MaxY}, left, 0)
	}
	if in.MaxX > out.MaxX {
		strip(&x.alongX, asm.Box{MinX: max(in.MinX, out.MaxX), MinY: in.MinY, MaxX: in.MaxX, MaxY: in.MaxY}, right, 0)
	}
	if in.MinY < out.MinY {
		strip(&x.alongY, asm.Box{MinX: in.MinX, MinY: in.MinY, MaxX: in.MaxX, MaxY: min(in.MaxY, out.MinY)}, above, left|right)
	}
	if in.MaxY > out.MaxY {
		strip(&x.alongY, asm.Box{MinX: in.MinX, MinY: max(in.MinY, out.MaxY), MaxX: in.MaxX, MaxY: in.MaxY}, below, left|right)
	}
	if in != out {
		strip(&x.large, in, left|right|above|below, 0)
	}
	return dst
}

type sides uint8

const (
	left sides = 1 << iota
	right
	above
	below
)

// misses returns the sides of box that the circle lies wholly beyond, by the sums that asm.Cull makes.
func (c circle) misses(box asm.Box) sides {
	return left*sides(bit(c.x+c.r < box.MinX)) | right*sides(bit(c.x-c.r > box.MaxX)) |
		above*sides(bit(c.y+c.r < box.MinY)) | below*sides(bit(c.y-c.r > box.MaxY))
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
