package wire

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/internal/prefetch"
)

// strip is a search of some bins: their pages, and the marks to look for. The zero value finds nothing.
type strip struct {
	pages         []binPage
	along, across window
}

// window is a range of marks. Adding shift to a mark, modulo maxMark+1, gives at most width if it is within.
type window struct{ shift, width uint8 }

func (r markRange) window() window {
	return window{uint8(-r.first & maxMark), uint8(min(r.last-r.first, maxMark))}
}

// markRange is the marks from first to last, or none if last is less.
type markRange struct{ first, last int }

// between returns the marks of a ruler that hold every centre from low to high.
func (b *bins) between(r *ruler, low, high float32) markRange {
	return markRange{r.mark(low - b.margin), r.mark(high + b.margin)}
}

// touching returns the marks of a ruler that hold every circle that reaches a range.
func (b *bins) touching(r *ruler, low, high float32) markRange {
	return b.between(r, low-b.reach, high+b.reach)
}

// aim sets a strip, and asks for its pages.
func (b *bins) aim(s *strip, along, across markRange) {
	if s.pages, s.along, s.across = nil, along.window(), across.window(); along.first <= along.last && across.first <= across.last {
		s.pages = b.pages[uint32(b.spans[along.first>>binShift].start)/lanes : uint32(b.spans[along.last>>binShift].limit)/lanes]
		prefetch.Slice(s.pages)
	}
}

// aimAtBox sets a strip to hold every circle that touches box. The axis must be x.
func (b *bins) aimAtBox(s *strip, box asm.Box) {
	b.aim(s, b.touching(&b.along, box.MinX, box.MaxX), b.touching(&b.across, box.MinY, box.MaxY))
}

// aimAtSwept sets two strips to hold, once each, every circle that the two edges of a view
// have passed along the axis, and that reaches from low to high across it.
func (b *bins) aimAtSwept(s *[2]strip, lowWas, lowIs, highWas, highIs, low, high float32) {
	none := markRange{0, -1}
	first, second := none, none
	if lowWas != lowIs {
		from, to := ordered(lowWas, lowIs)
		first = b.between(&b.along, from-b.reach, to-b.least)
	}
	if highWas != highIs {
		from, to := ordered(highWas, highIs)
		if second = b.between(&b.along, from+b.least, to+b.reach); second.first>>binShift <= first.last>>binShift {
			first, second = markRange{min(first.first, second.first), max(first.last, second.last)}, none
		}
	}
	across := b.touching(&b.across, low, high)
	b.aim(&s[0], first, across)
	b.aim(&s[1], second, across)
}

// appendFound appends the slots whose marks are in some strips. It needs room for all of their lanes, and asm.Slack more.
func appendFound(slots []uint32, strips []strip, vector bool) []uint32 {
	if vector && hasAVX2Forms {
		n := len(slots)
		return slots[:n+findAVX2(&slots[:n+1][n], &strips[0], len(strips))]
	}
	for _, s := range strips {
		for i := range s.pages {
			page := &s.pages[i]
			for found := s.along.lanesWithin(&page.along) & s.across.lanesWithin(&page.across); found != 0; found &= found - 1 {
				slots = append(slots, page.slots[bits.TrailingZeros32(found)%lanes])
			}
		}
	}
	return slots
}

// lanesWithin tests eight marks in a word: taking them from the width leaves the top bit of those that are within.
func (w window) lanesWithin(marks *[lanes]uint8) uint32 {
	const top = everyByte << 7
	shift, width := uint64(w.shift)*everyByte, uint64(w.width)*everyByte|top
	eight := func(at int) uint32 {
		return packBytes((width-(binary.LittleEndian.Uint64(marks[at:])+shift)&^top)>>7&everyByte) << at
	}
	return eight(0) | eight(8) | eight(16) | eight(24)
}

// ordered returns the lesser and the greater of two numbers with no branch, and without the built-in functions' care for NaN.
func ordered(a, b float32) (low, high float32) {
	x, y := math.Float32bits(a), math.Float32bits(b)
	swap := (x ^ y) & -uint32(bit(b < a))
	return math.Float32frombits(x ^ swap), math.Float32frombits(y ^ swap)
}
