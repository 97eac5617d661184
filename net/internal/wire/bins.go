package wire

import "github.com/morula-engine/morula/asm"

// binLoad is how many entities a bin holds on average, and binSpare how many more
// it has room for at least. A bin is then nearly always one page, and seldom full.
const binLoad, binSpare = 20, 4

// bins keeps fixed entities roughly sorted along one axis.
type bins struct {
	shelf
	spans []binSpan
	// axis is 0 for x and 1 for y.
	axis  int
	ruler ruler
	// reach is at least the size of every circle.
	reach float32
}

// ruler cuts one axis of the map into equal parts.
type ruler struct{ half, perUnit, last float32 }

func makeRuler(half float32, parts int) ruler {
	return ruler{half, float32(parts) / (2 * half), float32(parts - 1)}
}

// mark never falls as v rises. The first and last parts take all that is off the map.
func (r ruler) mark(v float32) int {
	switch at := (v + r.half) * r.perUnit; {
	case at >= r.last:
		return int(r.last)
	case at > 0:
		return int(at)
	}
	return 0
}

// binSpan is a bin's lanes, whole pages from start up to limit, which are filled up to end.
type binSpan struct{ start, end, limit int32 }

// makeBins returns bins that span a map from -half to half, and have no room yet.
func makeBins(half float32, axis int) bins {
	return bins{spans: make([]binSpan, 1), axis: axis, ruler: ruler{half: half}}
}

func (b *bins) spanOf(c circle) *binSpan {
	return &b.spans[b.ruler.mark([...]float32{c.x, c.y}[b.axis])]
}

// insert adds an entity to a span that has room.
func (b *bins) insert(holders []fixedHolder, span *binSpan, e fixedEntity) {
	b.reach = max(b.reach, e.r)
	b.put(int(span.end), e)
	holders[e.slot()].places[b.axis] = span.end
	span.end++
}

func (b *bins) remove(holders []fixedHolder, c circle, place int32) {
	span := b.spanOf(c)
	span.end--
	holders[b.labels[span.end].slot()].places[b.axis] = place
	b.fillFrom(int(place), int(span.end))
}

// layOut sizes the bins for these entities, and fills them.
func (b *bins) layOut(holders []fixedHolder, all []fixedEntity) {
	count := 1 + len(all)/binLoad
	b.ruler, b.reach, b.spans = makeRuler(b.ruler.half, count), 0, withSpare(b.spans[:0], count)[:count]
	clear(b.spans)
	for i := range all {
		b.spanOf(all[i].circle).end++
	}
	var total int32
	for i, span := range b.spans {
		b.spans[i] = binSpan{total, total, total + (span.end+binSpare+lanes-1)/lanes*lanes}
		total = b.spans[i].limit
	}
	b.reset(int(total))
	for _, e := range all {
		b.insert(holders, b.spanOf(e.circle), e)
	}
}

// pageRange is the pages from first up to end.
type pageRange struct{ first, end int32 }

func (r pageRange) appendTo(pages []uint16) []uint16 {
	for p := r.first; p < r.end; p++ {
		pages = append(pages, uint16(p))
	}
	return pages
}

// between returns the pages that hold every circle whose centre is from low to high.
func (b *bins) between(low, high float32) pageRange {
	// The margin covers the rounding of the callers' sums, and of those in the test for touching.
	margin := b.ruler.half / (1 << 16)
	return pageRange{b.spans[b.ruler.mark(low-margin)].start / lanes, b.spans[b.ruler.mark(high+margin)].limit / lanes}
}

// appendSwept appends, once each, the pages that hold every circle that an edge of a view has passed along the axis.
func (b *bins) appendSwept(pages []uint16, was, is asm.Box) []uint16 {
	lowWas, lowIs, highWas, highIs := was.MinX, is.MinX, was.MaxX, is.MaxX
	if b.axis == 1 {
		lowWas, lowIs, highWas, highIs = was.MinY, is.MinY, was.MaxY, is.MaxY
	}
	var low pageRange
	if lowWas != lowIs {
		low = b.between(min(lowWas, lowIs)-b.reach, max(lowWas, lowIs))
		pages = low.appendTo(pages)
	}
	if highWas != highIs {
		high := b.between(min(highWas, highIs), max(highWas, highIs)+b.reach)
		pages = pageRange{max(high.first, low.end), high.end}.appendTo(pages)
	}
	return pages
}
