package wire

import (
	"encoding/binary"
	"math/bits"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/pool"
)

// knownEntity is a moving entity's slot, and its index in the frame of the baseline.
type knownEntity struct{ slot, index uint16 }

// markVisible marks as unsent the moving entities that touch box, and returns how many.
func (e *Encoder) markVisible(s *movingSet, box asm.Box) (visible int) {
	whole, near := len(s.tracks)/lanes, e.pages[:0]
	var chapters [pool.MaxSlots/taskLength + asm.Slack]int32
	for _, chapter := range s.chapters.cull(chapters[:], 0, (whole+chapterPages-1)/chapterPages, box) {
		first := int(chapter) * chapterPages
		for _, page := range s.pages.cull(e.hits[:], first, min(first+chapterPages, whole), box) {
			near = append(near, uint16(page))
		}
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
	for _, i := range e.hits[:asm.Cull(e.hits[:], int32(rest), s.x[rest:], s.y[rest:], s.r[rest:], box)] {
		e.unsent[i] = 1
		visible++
	}
	near = append(near, uint16(whole))
	e.near = near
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
	known, codes := base.moving, f.moving.codes
	if age != 1 {
		codes = e.codes
		for i := range known {
			codes[i], known[i].index = f.moving.codeSince(known[i].slot, age), uint16(i)
		}
	}
	e.reserve(len(known)*maxCodeBits/8 + 1)
	e.restated, e.left = e.restated[:0], e.left[:0]
	if f.moving.vector {
		base.moving = known[:e.putCodesFast(known, codes)]
	} else {
		base.moving = known[:e.putCodes(known, codes)]
	}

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

// putCodes writes each entity's code, and lists those that have details. It moves those that stay to the front, and returns how many.
func (e *Encoder) putCodes(known []knownEntity, codes []code) (kept int) {
	for i := 0; ; i++ {
		n := e.putPlain(known[kept:], known[i:], codes)
		if kept, i = kept+n, i+n; i == len(known) {
			return kept
		}
		c := codes[known[i].index]
		if c != codeGone && e.unsent[c.index()] != 0 {
			e.unsent[c.index()], known[kept], e.restated = 0, knownEntity{known[i].slot, c.index()}, append(e.restated, c.index())
			kept++
		} else {
			c, e.left = codeGone, append(e.left, known[i].slot)
		}
		e.put(c.bits(), c.length())
	}
}

// putPlain writes changes, and moves their entities to kept, until one is out of view or has details. It returns how many.
// This is the hottest loop, and is kept apart to stay in registers.
//
//go:noinline
func (e *Encoder) putPlain(kept, known []knownEntity, codes []code) int {
	at, tail := e.at, e.tail
	kept = kept[:len(known)]
	i := 0
	for ; i < len(known); i++ {
		c := codes[known[i].index]
		if c&hasDetails != 0 || e.unsent[c.index()] == 0 {
			break
		}
		e.unsent[c.index()], kept[i] = 0, knownEntity{known[i].slot, c.index()}
		at, tail = putAt(e.buf, at, tail, c.bits(), c.length())
	}
	e.at, e.tail = at, tail
	return i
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
