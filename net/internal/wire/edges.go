package wire

import (
	"math"
	"slices"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

const (
	// binLoad is how many entities a bin holds on average, and binSpare how many more it has room for.
	binLoad, binSpare = 8, 16
	// An entity that reaches over this share of the map's shorter half is large.
	largeShare = 1.0 / 32
)

// edgeIndex finds the fixed entities in a thin strip, such as the one that an
// edge of a view sweeps in a frame. It sorts them into bins along x, and again
// along y, so that any strip is one short run of columns.
type edgeIndex struct {
	alongX, alongY bins
	// large has one bin, for the few that would widen every strip.
	large     bins
	largeSize float32
}

func makeEdgeIndex(spec core.Spec) edgeIndex {
	return edgeIndex{
		alongX: makeBins(spec.Slots, spec.HalfWidth, false), alongY: makeBins(spec.Slots, spec.HalfHeight, true),
		large: makeBins(spec.Slots, 0, false), largeSize: min(spec.HalfWidth, spec.HalfHeight) * largeShare,
	}
}

func (x *edgeIndex) isSmall(c circle) bool { return c.r >= 0 && c.r <= x.largeSize }

func (x *edgeIndex) insert(slot uint16, c circle) {
	if x.isSmall(c) {
		x.alongX.insert(slot, c)
		x.alongY.insert(slot, c)
	} else {
		x.large.insert(slot, c)
	}
}

func (x *edgeIndex) remove(slot uint16, c circle) {
	if x.isSmall(c) {
		x.alongX.remove(slot, c)
		x.alongY.remove(slot, c)
	} else {
		x.large.remove(slot, c)
	}
}

// settle readies the index for queries after a run of changes.
func (x *edgeIndex) settle() {
	x.alongX.settle()
	x.alongY.settle()
	x.large.settle()
}

// bins keeps circles in columns, roughly sorted along one axis. Each bin ends
// in spare places, whose x is NaN so that they touch nothing.
type bins struct {
	circles
	slots []uint16
	// Bin i has the places from start[i] up to start[i+1], and has filled them up to end[i].
	start, end []int32
	// waiting holds those that found their bin full, until settle.
	waiting []binned
	// places has each slot's index in the columns, or the complement of its index in waiting.
	places []int32

	vertical      bool
	half, perUnit float32
	// reach is at least the size of every circle.
	reach float32
}

type binned struct {
	circle
	slot uint16
}

// makeBins returns bins that span a map from -half to half, or one bin if half is 0.
func makeBins(slots int, half float32, vertical bool) bins {
	return bins{start: []int32{0, 0}, end: []int32{0}, places: make([]int32, slots), half: half, vertical: vertical}
}

// binAt never falls as v rises. The first and last bins take all that is off the map.
func (b *bins) binAt(v float32) int {
	if at := (v + b.half) * b.perUnit; at >= 1 {
		if last := len(b.end) - 1; at >= float32(last) {
			return last
		}
		return int(at)
	}
	return 0
}

func (b *bins) binOf(c circle) int {
	if b.vertical {
		return b.binAt(c.y)
	}
	return b.binAt(c.x)
}

func (b *bins) at(place int32) binned {
	return binned{circle{b.x[place], b.y[place], b.r[place]}, b.slots[place]}
}

func (b *bins) set(place int32, e binned) {
	b.x[place], b.y[place], b.r[place], b.slots[place], b.places[e.slot] = e.x, e.y, e.r, e.slot, place
}

func (b *bins) insert(slot uint16, c circle) {
	if c.r > b.reach {
		b.reach = c.r
	}
	if bin := b.binOf(c); b.end[bin] < b.start[bin+1] {
		b.set(b.end[bin], binned{c, slot})
		b.end[bin]++
		return
	}
	b.places[slot] = ^int32(len(b.waiting))
	b.waiting = append(b.waiting, binned{c, slot})
}

func (b *bins) remove(slot uint16, c circle) {
	place := b.places[slot]
	if place < 0 {
		last := b.waiting[len(b.waiting)-1]
		b.waiting[^place], b.places[last.slot] = last, place
		b.waiting = b.waiting[:len(b.waiting)-1]
		return
	}
	bin := b.binOf(c)
	b.end[bin]--
	b.set(place, b.at(b.end[bin]))
	b.x[b.end[bin]] = float32(math.NaN())
}

// settle lays the bins out anew if one has overflowed.
func (b *bins) settle() {
	if len(b.waiting) == 0 {
		return
	}
	for bin, end := range b.end {
		for place := b.start[bin]; place < end; place++ {
			b.waiting = append(b.waiting, b.at(place))
		}
	}
	count := 1
	if b.half > 0 {
		count += len(b.waiting) / binLoad
		b.perUnit = float32(count) / (2 * b.half)
	}
	b.start, b.end = resize(b.start, count+1), resize(b.end, count)
	clear(b.end)
	for _, e := range b.waiting {
		b.end[b.binOf(e.circle)]++
	}
	b.start[0] = 0
	for bin, load := range b.end {
		b.start[bin+1], b.end[bin] = b.start[bin]+max(load, binLoad)+binSpare, b.start[bin]
	}

	places := int(b.start[count])
	b.circles, b.slots = circles{resize(b.x, places), resize(b.y, places), resize(b.r, places)}, resize(b.slots, places)
	for i := range b.x {
		b.x[i] = float32(math.NaN())
	}
	all := b.waiting
	// Every later overflow gathers as many again, so the room to spare is made now.
	b.waiting, b.reach = resize(all, len(all)+len(all)/4)[:0], 0
	for _, e := range all {
		b.insert(e.slot, e.circle)
	}
}

// resize returns n entries of any content, and leaves room to spare when it must grow.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		return slices.Grow([]T(nil), 2*n)[:n]
	}
	return s[:n]
}

// span returns the places of the bins that hold every circle that touches box.
func (b *bins) span(box asm.Box) (from, to int) {
	low, high := box.MinX, box.MaxX
	if b.vertical {
		low, high = box.MinY, box.MaxY
	}
	// The margin covers the rounding of the sums here and in the test for touching.
	margin := b.reach + b.half/(1<<16)
	from = int(b.start[b.binAt(low-margin)])
	return from, max(from, int(b.end[b.binAt(high+margin)]))
}
