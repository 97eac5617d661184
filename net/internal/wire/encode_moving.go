package wire

import (
	"encoding/binary"
	"math/bits"

	"github.com/morula-engine/morula/asm"
)

// knownEntity is a moving entity's slot, and its index in the frame of the baseline.
type knownEntity struct{ slot, index uint16 }

// markVisible marks as unsent the moving entities that touch box, and returns how many.
func (e *Encoder) markVisible(s *movingSet, box asm.Box) int {
	count, r := (len(s.tracks)+runLength-1)/runLength, &s.runs
	e.runs = e.runs[:cap(e.runs)]
	runs := e.runs[:asm.CullBoxes(e.runs, 0, r.minX[:count], r.minY[:count], r.maxX[:count], r.maxY[:count], box)]
	n := 0
	for i := 0; i < len(runs); i++ {
		first := runs[i]
		for i+1 < len(runs) && runs[i+1] == runs[i]+1 {
			i++
		}
		n += len(s.cull(e.hits[n:], int(first)*runLength, min(int(runs[i]+1)*runLength, len(s.tracks)), box))
	}
	unsent := e.unsent
	for _, i := range e.hits[:n] {
		unsent[i] = 1
	}
	e.runs = runs
	return n
}

// putChanges writes a change for each known moving entity, and drops from base those that went.
func (e *Encoder) putChanges(f *Frame, base *Baseline, age uint32) {
	known, codes := base.moving, f.moving.codes
	if age != 1 {
		// The frame's own codes reach back only one frame.
		codes = e.lateCodes
		for i := range known {
			codes[i], known[i].index = f.moving.codeSince(known[i].slot, age), uint16(i)
		}
	}
	e.reserve(len(known)*maxCodeBits/8 + 1)
	e.restated, e.departed = e.restated[:0], e.departed[:0]
	base.moving = known[:e.putCodes(known, codes)]

	e.reserve(len(e.restated)*maxEntityBytes + len(e.departed)*maxDepartureBytes)
	for _, i := range e.restated {
		t := &f.moving.tracks[i]
		e.putPlace(&t.body)
		e.putStep(t)
	}
	for _, slot := range e.departed {
		e.putEater(f.eaterSince(slot, age))
	}
}

// putCodes is the hottest loop, and makes no call so as to stay in registers. It returns how many it kept.
func (e *Encoder) putCodes(known []knownEntity, codes []code) (kept int) {
	at, tail, unsent := e.at, e.tail, e.unsent
	for _, k := range known {
		c := codes[k.index]
		if c == codeGone || unsent[c.index()] == 0 {
			c = codeGone
			e.departed = push(e.departed, k.slot)
		} else {
			unsent[c.index()], known[kept] = 0, knownEntity{k.slot, c.index()}
			kept++
			if c.is(codeRestated) {
				e.restated = push(e.restated, c.index())
			}
		}
		at, tail = putAt(e.buf, at, tail, c.bits(), c.length())
	}
	e.at, e.tail = at, tail
	return kept
}

// push is append for a list that has the room.
func push(list []uint16, v uint16) []uint16 {
	list = list[:len(list)+1]
	list[len(list)-1] = v
	return list
}

// putMovingComings writes the entities that are still unsent, and adds them to base.
func (e *Encoder) putMovingComings(s *movingSet, base *Baseline, visible int) {
	e.reserve((visible - len(base.moving)) * maxEntityBytes)
	for _, run := range e.runs {
		if len(base.moving) == visible {
			break
		}
		first, le := int(run)*runLength, binary.LittleEndian
		marks := (*[runLength]uint8)(e.unsent[first:])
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
