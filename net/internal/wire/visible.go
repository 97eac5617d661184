package wire

import (
	"encoding/binary"
	"math/bits"

	"github.com/morula-engine/morula/asm"
)

// markVisible marks as unsent the moving entities that touch box, lists their pages in e.near, and returns how many.
func (e *Encoder) markVisible(s *movingSet, box asm.Box) (visible int) {
	if s.avx512 && len(s.tracks) > 0 {
		job := markJob{marks: &e.unsent[0], pages: &e.near[:1][0], x: &s.x[0], y: &s.y[0], r: &s.r[0], box: box}
		for from, to := range s.blocksNear(box) {
			markAVX512(&job, &s.pages, from, to)
		}
		e.near = e.near[:job.count]
		return job.visible
	}
	near := s.near(e.near, box)
	if len(near) > 0 && s.vector {
		job := markJob{marks: &e.unsent[0], pages: &near[0], x: &s.x[0], y: &s.y[0], r: &s.r[0], count: len(near), box: box}
		markVector(&job)
		e.near = near[:job.count]
		return job.visible
	}
	e.near = near[:0]
	for _, page := range near {
		at := int(page) * lanes
		count := markPage(e.marksOf(page), (*[lanes]float32)(s.x[at:]), (*[lanes]float32)(s.y[at:]), (*[lanes]float32)(s.r[at:]), box)
		e.near, visible = append(e.near, page)[:len(e.near)+min(count, 1)], visible+count
	}
	return visible
}

func markPage(marks *[lanes]uint8, x, y, r *[lanes]float32, box asm.Box) (count int) {
	for i := range marks {
		touches := spans(x[i], r[i], box.MinX, box.MaxX) & spans(y[i], r[i], box.MinY, box.MaxY)
		marks[i], count = uint8(touches), count+int(touches)
	}
	return count
}

func (e *Encoder) marksOf(page int32) *[lanes]uint8 {
	return (*[lanes]uint8)(e.unsent[int(page)*lanes:])
}

// mark marks some lanes of a page as unsent.
func (e *Encoder) mark(page int32, some uint32) {
	const diagonal = 0x8040201008040201
	marks, le := e.marksOf(page), binary.LittleEndian
	for i := 0; i < lanes; i += 8 {
		spread := (uint64(uint8(some>>i))*everyByte&diagonal + 0x7f*everyByte) >> 7 & everyByte
		le.PutUint64(marks[i:], le.Uint64(marks[i:])|spread)
	}
}

// marked returns the lanes of a page that are unsent.
func (e *Encoder) marked(page int32) (some uint32) {
	marks := e.marksOf(page)
	for i := 0; i < lanes; i += 8 {
		some |= packBytes(binary.LittleEndian.Uint64(marks[i:])) << i
	}
	return some
}

// listAdds lists in e.added the count entities that are still unsent, and clears their marks.
func (e *Encoder) listAdds(count int) {
	if e.added = e.added[:0]; count == 0 {
		return
	}
	if e.avx512 {
		e.added = e.added[:count+avx512Lanes][:count]
		listAddsAVX512(&e.added[0], &e.unsent[0], &e.near[0], len(e.near))
		return
	}
	// Pages with a mark are listed first, which spares a branch for each page that is hard to predict.
	le, pages := binary.LittleEndian, 0
	for _, page := range e.near {
		marks := e.marksOf(page)
		e.near[pages] = page
		pages += int(bit(le.Uint64(marks[:])|le.Uint64(marks[8:])|le.Uint64(marks[16:])|le.Uint64(marks[24:]) != 0))
	}
	added := e.added
	for _, page := range e.near[:pages] {
		marks := e.marksOf(page)
		// Bit 8a+b stands for mark 8b+a.
		all := le.Uint64(marks[:]) | le.Uint64(marks[8:])<<1 | le.Uint64(marks[16:])<<2 | le.Uint64(marks[24:])<<3
		for *marks = [lanes]uint8{}; all != 0; all &= all - 1 {
			at := uint32(bits.TrailingZeros64(all))
			added = append(added, uint32(page)*lanes+at%8*8+at/8)
		}
	}
	e.added = added
}
