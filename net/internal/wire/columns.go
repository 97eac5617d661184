package wire

import (
	"math"
	"math/bits"

	"github.com/morula-engine/morula/asm"
)

const (
	// lanes is how many neighbours in a column make a page, so that a set of them is one word.
	lanes    = asm.MaskLanes
	allLanes = math.MaxUint32
)

func pagesFor(entities int) int { return (entities + lanes - 1) / lanes }

// lowest returns the index in the columns of the lowest of some lanes of a page.
func lowest(page uint16, some uint32) int { return int(page)*lanes + bits.TrailingZeros32(some) }

// Memory starts small, and grows seldom and by much: what is never touched costs nothing.
const firstRoom, roomGrowth = 4, 16

// roomFor returns how many entries to reserve for n.
func roomFor(n int) int {
	room := firstRoom
	for room < n {
		room *= roomGrowth
	}
	return room
}

// withRoom returns s in memory for at least room entries.
func withRoom[T any](s []T, room int) []T {
	if room <= cap(s) {
		return s
	}
	return append(make([]T, 0, room), s...)
}

// withSpare returns s with room for well over n entries, so that a need that wavers does not allocate.
func withSpare[T any](s []T, n int) []T {
	if cap(s) >= n+n/8 {
		return s
	}
	return withRoom(s, n+n/2)
}

// circle is an exact place and size, which decide who sees an entity.
type circle struct{ x, y, r float32 }

// circles holds them in columns. In an empty lane x is NaN, so that it touches nothing.
type circles struct{ x, y, r []float32 }

func (c *circles) at(i int) circle     { return circle{c.x[i], c.y[i], c.r[i]} }
func (c *circles) set(i int, v circle) { c.x[i], c.y[i], c.r[i] = v.x, v.y, v.r }
func (c *circles) empty(i int)         { c.x[i] = float32(math.NaN()) }

func (c *circles) reserve(room int) {
	c.x, c.y, c.r = withRoom(c.x, room), withRoom(c.y, room), withRoom(c.r, room)
}

// extend adds empty lanes, within the room reserved, until there are n.
func (c *circles) extend(n int) {
	from := len(c.x)
	c.x, c.y, c.r = c.x[:n], c.y[:n], c.r[:n]
	for i := from; i < n; i++ {
		c.empty(i)
	}
}

// cull returns, in the memory of masks, the lanes of each of some whole pages that touch box.
func (c *circles) cull(masks []uint32, pages []uint16, box asm.Box) []uint32 {
	masks = masks[:len(pages)]
	asm.CullMasks(masks, pages, c.x, c.y, c.r, box)
	return masks
}

// boxes holds bounds in columns.
type boxes struct{ minX, minY, maxX, maxY []float32 }

func makeBoxes(n int) boxes {
	return boxes{make([]float32, n), make([]float32, n), make([]float32, n), make([]float32, n)}
}

func (b *boxes) set(i int, box asm.Box) {
	b.minX[i], b.minY[i], b.maxX[i], b.maxY[i] = box.MinX, box.MinY, box.MaxX, box.MaxY
}

// cull lists, in the memory of hits, those from one index up to another that touch box.
func (b *boxes) cull(hits []int32, from, to int, box asm.Box) []int32 {
	return hits[:asm.CullBoxes(hits, int32(from), b.minX[from:to], b.minY[from:to], b.maxX[from:to], b.maxY[from:to], box)]
}
