package wire

// leaver is a moving entity that left a view: its index in the frame of the baseline, and its slot.
// Until Baseline.drop, slot has its place in the baseline instead.
type leaver struct{ index, slot uint32 }

// putChanges writes a change for each known moving entity, and drops from base those that went.
func (e *Encoder) putChanges(s *movingSet, base *Baseline, age uint32) {
	codes := e.codesSince(s, base, age)
	e.reserve(len(base.indices)*maxCodeBits/8 + 1 + avx512Bytes)
	switch e.absolute, e.left = e.absolute[:0], e.left[:0]; {
	case e.avx512:
		e.putCodesAndDrop(base, codes)
		return
	case e.vector:
		e.putCodesFast(base.indices, codes)
	default:
		e.putCodes(base.indices, codes)
	}
	base.drop(e.left)
}

// codesSince returns what became of the known entities, by their index. For any frame but the last, it gives them new indices.
func (e *Encoder) codesSince(s *movingSet, base *Baseline, age uint32) []code {
	if age == 1 {
		return s.codes
	}
	for i, slot := range base.slots {
		e.codes[i], base.indices[i] = s.codeSince(slot, age), uint32(i)
	}
	return e.codes
}

// putCodes writes each known entity's code, and moves the new indices of those that stay to the front.
// It lists those that are absolute by that index, and those that left by their place in known.
func (e *Encoder) putCodes(known []uint32, codes []code) {
	for i := 0; ; i++ {
		if i += e.putPlain(known[i-len(e.left):], known[i:], codes); i == len(known) {
			return
		}
		c := codes[known[i]]
		if at := c.index(); e.unsent[at] != 0 {
			e.unsent[at], known[i-len(e.left)], e.absolute = 0, at, append(e.absolute, at)
		} else {
			c, e.left = codeGone, append(e.left, leaver{known[i], uint32(i)})
		}
		e.put(c.bits(), c.length())
	}
}

// putPlain writes changes, and puts their entities' indices in kept, until one is out of view or has details. It returns how many.
// This is the hottest loop, and is kept apart to stay in registers.
//
//go:noinline
func (e *Encoder) putPlain(kept, known []uint32, codes []code) int {
	at, tail := e.at, e.tail
	kept = kept[:len(known)]
	i := 0
	for ; i < len(known); i++ {
		c := codes[known[i]]
		if c&hasDetails != 0 || e.unsent[c.index()] == 0 {
			break
		}
		e.unsent[c.index()], kept[i] = 0, c.index()
		at, tail = putAt(e.buf, at, tail, c.bits(), c.length())
	}
	e.at, e.tail = at, tail
	return i
}

// putDetails follows the changes with the places of the absolute ones, and the eaters of those that went.
func (e *Encoder) putDetails(f *Frame, age uint32) {
	e.putEntities(f.moving.tracks, e.absolute, len(e.absolute), withStep)
	e.reserve(len(e.left) * maxRemoveBytes)
	at, tail, last, slotBits := e.at, e.tail, e.lastEater, e.slotBits
	for _, was := range e.left {
		var bits uint64
		var length uint
		bits, length, last = eaterCode(f.moving.eaterSince(was, uint32(f.number), age), last, slotBits)
		at, tail = putAt(e.buf, at, tail, bits, length)
	}
	e.at, e.tail, e.lastEater = at, tail, last
}
