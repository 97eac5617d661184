package wire

import (
	"math"

	"github.com/morula-engine/morula/internal/prefetch"
)

// binLoad is how many entities a bin holds on average, and binSpare how many more
// it has room for at least. A bin is then nearly always one page, and seldom full.
const binLoad, binSpare = 20, 4

const (
	// A bin has 1<<binShift marks along the axis.
	binShift = 5
	// A page keeps 7 bits of a mark, so that the eighth can take the result of a comparison.
	maxMark = 1<<7 - 1
	// emptyLane is past every mark across the axis.
	emptyLane = maxMark
)

// bins keeps the slots of fixed entities roughly sorted along one axis.
// A search reads only their marks, and gives a few too many for the caller to test exactly.
type bins struct {
	pages []binPage
	spans []binSpan
	// axis is 0 for x and 1 for y.
	axis          int
	along, across ruler
	// Every circle's size is from least to reach.
	least, reach float32
	// margin covers the rounding of sums with a size, and of those in the test for touching.
	margin float32
}

// binPage has the marks of its lanes' centres, in one cache line, and their slots. The marks along the axis wrap around.
type binPage struct {
	along, across [lanes]uint8
	slots         [lanes]uint32
}

// binSpan is a bin's lanes, whole pages from start up to limit, which are filled up to end.
type binSpan struct{ start, end, limit int32 }

// ruler maps a coordinate on one axis to one of several equal parts of the map.
type ruler struct{ half, perUnit, last float32 }

func makeRuler(half float32, parts int) ruler {
	return ruler{half, float32(parts) / (2 * half), float32(parts - 1)}
}

// mark returns the part that holds v. The first and last parts also hold everything off the map.
func (r *ruler) mark(v float32) int {
	switch at := (v + r.half) * r.perUnit; {
	case at >= r.last:
		return int(r.last)
	case at > 0:
		return int(at)
	}
	return 0
}

// makeBins returns bins for a map of some half width and half height, which have no room yet.
func makeBins(halves [2]float32, axis int) bins {
	return bins{
		spans: make([]binSpan, 1), axis: axis, along: ruler{half: halves[axis]}, across: makeRuler(halves[1-axis], emptyLane),
		margin: max(halves[0], halves[1]) / (1 << 16),
	}
}

func (b *bins) spanOf(c circle) *binSpan {
	return &b.spans[b.along.mark([...]float32{c.x, c.y}[b.axis])>>binShift]
}

func (b *bins) lanes() int { return len(b.pages) * lanes }

// all yields the slots in the order of their lanes.
func (b *bins) all(yield func(slot uint32) bool) {
	for i := range b.pages {
		for lane, slot := range &b.pages[i].slots {
			if b.pages[i].across[lane] != emptyLane && !yield(slot) {
				return
			}
		}
	}
}

// put fills a lane of an entity's own span.
func (b *bins) put(lane int32, e *fixedEntity) {
	centre, page := [...]float32{e.x, e.y}, &b.pages[lane/lanes]
	page.along[lane%lanes], page.across[lane%lanes] = uint8(b.along.mark(centre[b.axis]))&maxMark, uint8(b.across.mark(centre[1-b.axis]))
	page.slots[lane%lanes], b.least, b.reach = e.slot(), min(b.least, e.r), max(b.reach, e.r)
}

// insert adds an entity to a span that has room.
func (b *bins) insert(holders []fixedHolder, span *binSpan, e *fixedEntity) {
	b.put(span.end, e)
	holders[e.slot()].places[b.axis] = span.end
	span.end++
}

// remove moves the last entity of a circle's span into its lane.
func (b *bins) remove(holders []fixedHolder, c circle, lane int32) {
	span := b.spanOf(c)
	span.end--
	from, to := &b.pages[span.end/lanes], &b.pages[lane/lanes]
	slot := from.slots[span.end%lanes]
	to.along[lane%lanes], to.across[lane%lanes] = from.along[span.end%lanes], from.across[span.end%lanes]
	from.across[span.end%lanes], to.slots[lane%lanes], holders[slot].places[b.axis] = emptyLane, slot, lane
}

// prefetch asks for the page of a lane, which may be past the last.
func (b *bins) prefetch(lane int32) {
	if page := int(lane / lanes); page < len(b.pages) {
		prefetch.Of(&b.pages[page])
	}
}

// startCounting sizes the bins for so many entities. The caller counts each in its span's end, and then calls layOut.
func (b *bins) startCounting(entities int) {
	count := 1 + entities/binLoad
	b.along, b.spans = makeRuler(b.along.half, count<<binShift), withSpare(b.spans[:0], count, 4*lanes)[:count]
	clear(b.spans)
}

// layOut gives each span its lanes, and returns how many there are in all.
func (b *bins) layOut() int {
	var total int32
	for i, span := range b.spans {
		b.spans[i] = binSpan{total, total, total + (span.end+binSpare+lanes-1)/lanes*lanes}
		total = b.spans[i].limit
	}
	return int(total)
}

// reset leaves n empty lanes.
func (b *bins) reset(n int) {
	b.pages, b.least, b.reach = withSpare(b.pages[:0], n/lanes, 4)[:n/lanes], math.MaxFloat32, 0
	for lane := range n {
		b.pages[lane/lanes].across[lane%lanes] = emptyLane
	}
}
