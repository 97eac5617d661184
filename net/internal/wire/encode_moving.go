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
	mark(e.unsent, e.hits[:n])
	e.runs = runs
	return n
}

func mark(marks []uint8, indices []int32) {
	for ; len(indices) > 4; indices = indices[4:] {
		marks[indices[0]], marks[indices[1]], marks[indices[2]], marks[indices[3]] = 1, 1, 1, 1
	}
	for _, i := range indices {
		marks[i] = 1
	}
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
	e.restated, e.departed = e.restated[:0], e.departed[:0]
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
			codes[i], e.departed = codeGone, append(e.departed, known[i].slot)
		}
	}
	base.moving = kept
	e.putCodes(codes)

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
