package wire

import (
	"encoding/binary"
	"math/bits"

	"github.com/morula-engine/morula/asm"
)

// knownEntity is a moving entity's slot, and its index in the frame of the baseline.
type knownEntity struct{ slot, index uint16 }

// markVisible marks as unsent the moving entities that touch box, and returns how many.
func (e *Encoder) markVisible(s *movingSet, box asm.Box) (visible int) {
	whole, p := len(s.tracks)/lanes, &s.pages
	near := e.pages[:0]
	for _, page := range e.hits[:asm.CullBoxes(e.hits, 0, p.minX[:whole], p.minY[:whole], p.maxX[:whole], p.maxY[:whole], box)] {
		near = append(near, uint16(page))
	}
	for i, mask := range s.cull(e.masks[0], near, box) {
		marks, le := (*[lanes]uint8)(e.unsent[int(near[i])*lanes:]), binary.LittleEndian
		le.PutUint64(marks[:], spread(mask))
		le.PutUint64(marks[8:], spread(mask>>8))
		le.PutUint64(marks[16:], spread(mask>>16))
		le.PutUint64(marks[24:], spread(mask>>24))
		visible += bits.OnesCount32(mask)
	}
	rest := whole * lanes
	for _, i := range e.hits[:asm.Cull(e.hits, int32(rest), s.x[rest:], s.y[rest:], s.r[rest:], box)] {
		e.unsent[i] = 1
		visible++
	}
	e.near = append(near, uint16(whole))
	return visible
}

// spread turns the lowest 8 bits into 8 bytes that are each 0 or 1.
func spread(mask uint32) uint64 {
	const everyByte, diagonal = 0x0101010101010101, 0x8040201008040201
	return (uint64(uint8(mask))*everyByte&diagonal + 0x7f*everyByte) >> 7 & everyByte
}

// fetch reads from each cache line of a list, so that the misses overlap.
//
//go:noinline
func fetch(known []knownEntity) (sum uint16) {
	const perLine = 16
	for i := 0; i < len(known); i += perLine {
		sum += known[i].slot
	}
	return sum
}

// putChanges writes a change for each known moving entity, and drops from base those that went.
func (e *Encoder) putChanges(f *Frame, base *Baseline, age uint32) {
	known, codes := base.moving, e.codes[:len(base.moving)]
	if age == 1 {
		gather(codes, f.moving.codes, known)
	} else {
		for i, k := range known {
			codes[i] = f.moving.codeSince(k.slot, age)
		}
	}
	e.restated, e.left = e.restated[:0], e.left[:0]
	kept := known[:0]
	for i := 0; ; i++ {
		n := keepPlain(known[i:], codes[i:], e.unsent)
		kept = append(kept, known[i:i+n]...)
		if i += n; i == len(known) {
			break
		}
		if c := codes[i]; c != codeGone && e.unsent[c.index()] != 0 {
			e.unsent[c.index()] = 0
			kept, e.restated = append(kept, knownEntity{known[i].slot, c.index()}), append(e.restated, c.index())
		} else {
			codes[i], e.left = codeGone, append(e.left, known[i].slot)
		}
	}
	base.moving = kept
	e.putCodes(codes)

	e.reserve(len(e.restated)*maxEntityBytes + len(e.left)*maxGoingBytes)
	for _, i := range e.restated {
		t := &f.moving.tracks[i]
		e.putPlace(&t.body)
		e.putStep(t)
	}
	for _, slot := range e.left {
		e.putEater(f.moving.eaterSince(slot, uint32(f.number), age))
	}
}

// The three loops below are the hottest. Each is kept apart, and small enough to stay in registers.

//go:noinline
func gather(dst, codes []code, known []knownEntity) {
	for i, k := range known[:len(dst)] {
		dst[i] = codes[k.index]
	}
}

// keepPlain brings entities up to date until one is out of view or has details, and returns how many.
//
//go:noinline
func keepPlain(known []knownEntity, codes []code, unsent []uint8) int {
	for i, c := range codes[:len(known)] {
		if c&hasDetails != 0 || unsent[c.index()] == 0 {
			return i
		}
		unsent[c.index()], known[i].index = 0, c.index()
	}
	return len(known)
}

func (w *bitWriter) putCodes(codes []code) {
	w.reserve(len(codes)*maxCodeBits/8 + 1)
	buf, at, tail := w.buf, w.at, w.tail
	for len(codes) > 0 {
		v, n := codes[0].bits(), codes[0].length()
		// Two nearly always fit in one store.
		if len(codes) > 1 && n+codes[1].length() <= maxPutBits {
			v, n, codes = v|codes[1].bits()<<n, n+codes[1].length(), codes[1:]
		}
		at, tail = putAt(buf, at, tail, v, n)
		codes = codes[1:]
	}
	w.at, w.tail = at, tail
}

// putMovingComings writes the entities that are still unsent, and adds them to base.
func (e *Encoder) putMovingComings(s *movingSet, base *Baseline, visible int) {
	e.reserve((visible - len(base.moving)) * maxEntityBytes)
	for _, page := range e.near {
		if len(base.moving) == visible {
			break
		}
		first, le := int(page)*lanes, binary.LittleEndian
		marks := (*[lanes]uint8)(e.unsent[first:])
		// Bit 8a+b stands for mark 8b+a.
		all := le.Uint64(marks[:]) | le.Uint64(marks[8:])<<1 | le.Uint64(marks[16:])<<2 | le.Uint64(marks[24:])<<3
		for ; all != 0; all &= all - 1 {
			at := bits.TrailingZeros64(all)
			i := first + at%8*8 + at/8
			t := &s.tracks[i]
			e.unsent[i], base.moving = 0, append(base.moving, knownEntity{t.id.Slot(), uint16(i)})
			e.putComing(t.id.Slot(), &t.body)
			e.putStep(t)
		}
	}
	e.endList()
}
