package wire

const lookBits = kindBits + 16

// putItem starts another item of a list of slots.
func (e *Encoder) putItem(slot uint16) { e.put(1|uint64(slot)<<1, 1+e.slotBits) }

func (e *Encoder) endList() {
	e.reserve(1)
	e.put(0, 1)
}

func (e *Encoder) putComing(slot uint16, b *body) {
	e.putItem(slot)
	if b.look == e.last.look {
		e.put(0, 1)
	} else {
		e.put(1|uint64(b.look)<<1, 1+lookBits)
		e.last.look = b.look
	}
	e.putPlace(b)
}

// putPlace writes all of a body but its look.
func (e *Encoder) putPlace(b *body) {
	last := &e.last
	e.pair(b.x-last.x, b.y-last.y)
	e.put(bit(b.size != last.size)|bit(b.extra != last.extra)<<1, 2)
	if b.size != last.size {
		e.number(uint32(b.size))
	}
	if b.extra != last.extra {
		e.number(b.extra)
	}
	last.x, last.y, last.size, last.extra = b.x, b.y, b.size, b.extra
}

func (e *Encoder) putStep(t *track) { e.pair(int32(t.stepX), int32(t.stepY)) }

func (e *Encoder) putEater(eater int32) {
	switch eater {
	case noEater:
		e.put(0b0, 1)
	case e.lastEater:
		e.put(0b01, 2)
	default:
		e.put(0b11|uint64(eater)<<2, 2+e.slotBits)
		e.lastEater = eater
	}
}
