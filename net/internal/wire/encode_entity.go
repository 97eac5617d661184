package wire

import "github.com/morula-engine/morula/pool"

const lookBits = kindBits + 16

// The parts of an entity that a list has, beside its place.
const (
	withName = 1 << iota // Its slot and its look, as an item of a list of adds.
	withStep
)

// putEntities writes the tracks at some indices or, if there is no such list, all of them.
func (e *Encoder) putEntities(tracks []track, indices []uint32, count int, parts uint32) {
	e.reserve(count*maxEntityBytes + 1)
	if count == 0 {
		return
	}
	if e.vector && hasAVX2Forms {
		e.putEntitiesFast(tracks, indices, count, parts)
		return
	}
	for i := range count {
		if indices != nil {
			i = int(indices[i])
		}
		t := &tracks[i]
		if parts&withName != 0 {
			e.putName(t.id, t.look)
		}
		if e.putPlace(&t.body); parts&withStep != 0 {
			e.pair(int32(t.stepX), int32(t.stepY))
		}
	}
}

func (e *Encoder) putName(id pool.ID, look uint32) {
	isNew := bit(look != e.last.look)
	e.put(1|(uint64(id&e.slotMask)|(1|uint64(look)<<1)&-isNew<<(e.slotBits%32))<<1, 2+e.slotBits+lookBits*uint(isNew))
	e.last.look = look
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

// eaterCode returns the bits that name an eater after the last one, and which is the last one then.
func eaterCode(eater, last int32, slotBits uint) (bits uint64, length uint, _ int32) {
	eaten := uint64(uint32(^eater) >> 31)
	isNew := -(bit(eater != last) & eaten)
	return eaten | (0b10|uint64(eater)<<2)&isNew, uint(1+eaten) + slotBits&uint(isNew), last ^ (last^eater)&int32(isNew)
}
