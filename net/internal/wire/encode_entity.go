package wire

const lookBits = kindBits + 16

func (e *Encoder) endList() {
	e.reserve(1)
	e.put(0, 1)
}

// putComing starts another item of a list of comings.
func (e *Encoder) putComing(slot uint16, b *body) {
	isNew := bit(b.look != e.last.look)
	e.put(1|(uint64(slot)|(1|uint64(b.look)<<1)&-isNew<<(e.slotBits%32))<<1, 2+e.slotBits+lookBits*uint(isNew))
	e.last.look = b.look
	e.putPlace(b)
}

// putPlace writes all of a body but its look.
func (e *Encoder) putPlace(b *body) {
	last := &e.last
	x, y, size, extra := b.x, b.y, b.size, b.extra
	e.pair(x-last.x, y-last.y)
	e.put(bit(size != last.size)|bit(extra != last.extra)<<1, 2)
	if size != last.size {
		e.number(uint32(size))
	}
	if extra != last.extra {
		e.number(extra)
	}
	last.x, last.y, last.size, last.extra = x, y, size, extra
}

func (e *Encoder) putStep(t *track) { e.pair(int32(t.stepX), int32(t.stepY)) }

func (e *Encoder) putEater(eater int32) {
	eaten, isNew := bit(eater != noEater), bit(eater != e.lastEater)&bit(eater != noEater)
	e.put(eaten|(0b10|uint64(eater)<<2)&-isNew, uint(1+eaten)+e.slotBits*uint(isNew))
	e.lastEater += (eater - e.lastEater) & -int32(isNew)
}
