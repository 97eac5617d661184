package wire

import "math"

// binLoad is how many entities a bin holds on average, and binSpare how many more
// it has room for at least. A bin is then nearly always one page, and seldom full.
const binLoad, binSpare = 20, 4

// bins keeps fixed entities roughly sorted along one axis.
type bins struct {
	fixedColumns
	spans []binSpan
	// axis is 0 for x and 1 for y.
	axis  int
	ruler ruler
	// reach is at least the size of every circle.
	reach float32
	// margin covers the rounding of sums with the reach, and of those in the test for touching.
	margin float32
}

// ruler maps a coordinate on one axis to one of several equal parts of the map.
type ruler struct{ half, perUnit, last float32 }

func makeRuler(half float32, parts int) ruler {
	return ruler{half, float32(parts) / (2 * half), float32(parts - 1)}
}

// mark returns the part that holds v. The first and last parts also hold everything off the map.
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
	return bins{spans: make([]binSpan, 1), axis: axis, ruler: ruler{half: half}, margin: half / (1 << 16)}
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

// startCounting sizes the bins for so many entities. The caller counts each in its span's end, and then calls layOut.
func (b *bins) startCounting(entities int) {
	count := 1 + entities/binLoad
	b.ruler, b.reach, b.spans = makeRuler(b.ruler.half, count), 0, withSpare(b.spans[:0], count)[:count]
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

// laneRange is some whole pages of a column.
type laneRange struct{ start, limit int32 }

// between returns the lanes that hold every circle whose centre is from low to high.
func (b *bins) between(low, high float32) laneRange {
	return laneRange{b.spans[b.ruler.mark(low-b.margin)].start, b.spans[b.ruler.mark(high+b.margin)].limit}
}

// swept returns, once each, the lanes that hold every circle that the two edges of a view have passed along the axis.
func (b *bins) swept(lowWas, lowIs, highWas, highIs float32) (low, high laneRange) {
	if lowWas != lowIs {
		from, to := ordered(lowWas, lowIs)
		low = b.between(from-b.reach, to)
	}
	if highWas != highIs {
		from, to := ordered(highWas, highIs)
		high = b.between(from, to+b.reach)
		high.start = max(high.start, low.limit)
		high.limit = max(high.limit, high.start)
	}
	return low, high
}

// ordered returns the lesser and the greater of two numbers with no branch, and without the built-in functions' care for NaN.
func ordered(a, b float32) (low, high float32) {
	x, y := math.Float32bits(a), math.Float32bits(b)
	swap := (x ^ y) & -uint32(bit(b < a))
	return math.Float32frombits(x ^ swap), math.Float32frombits(y ^ swap)
}
