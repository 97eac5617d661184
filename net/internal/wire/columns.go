package wire

import (
	"math"
	"math/bits"
	"slices"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/internal/kernel"
)

// lanes is how many neighbours in a column make a page, so that a set of them is one word.
const lanes = asm.MaskLanes

func pagesFor(entities int) int { return (entities + lanes - 1) / lanes }

// lowest returns the index in the columns of the lowest of some lanes of a page.
func lowest(page int32, some uint32) int { return int(page)*lanes + bits.TrailingZeros32(some) }

// Capacities double while they are small, so that a small room stays small. Past that they grow
// rarely, in large steps, since memory that is never touched costs nothing.
const minCapacity, smallCapacity, firstLargeCapacity, capacityGrowth = 64, 1 << 10, 1 << 14, 4

// capacityFor returns how many entries to reserve for n.
func capacityFor(n int) int {
	if n <= smallCapacity {
		return min(max(minCapacity, 2<<bits.Len(uint(n))), smallCapacity)
	}
	capacity := firstLargeCapacity
	for capacity < n {
		capacity *= capacityGrowth
	}
	return capacity
}

// withSpare returns s with capacity for n. If it must grow, it leaves room for small changes in n: a sixteenth, and extra.
func withSpare[T any](s []T, n, extra int) []T {
	if cap(s) >= n {
		return s
	}
	return kernel.WithCapacity(s, n+n/16+extra)
}

// circle is an exact place and size, which decide who sees an entity.
type circle struct{ x, y, r float32 }

// spans returns 1 if the circle's square reaches the range from low to high on one axis, where it is at v.
func spans(v, r, low, high float32) uint64 { return bit(v-r <= high) & bit(v+r >= low) }

func (c circle) touches(box asm.Box) uint64 {
	return spans(c.x, c.r, box.MinX, box.MaxX) & spans(c.y, c.r, box.MinY, box.MaxY)
}

// circles holds them in columns. In an empty lane x is NaN, so that it touches nothing.
type circles struct{ x, y, r []float32 }

func isNaN(v float32) bool { return math.IsNaN(float64(v)) }

func (c *circles) at(i int) circle     { return circle{c.x[i], c.y[i], c.r[i]} }
func (c *circles) set(i int, v circle) { c.x[i], c.y[i], c.r[i] = v.x, v.y, v.r }
func (c *circles) empty(i int)         { c.x[i] = float32(math.NaN()) }

func (c *circles) reserve(capacity int) {
	c.x, c.y, c.r = kernel.WithCapacity(c.x, capacity), kernel.WithCapacity(c.y, capacity), kernel.WithCapacity(c.r, capacity)
}

// extend adds empty lanes, within the room reserved, until there are n.
func (c *circles) extend(n int) {
	from := len(c.x)
	c.x, c.y, c.r = c.x[:n], c.y[:n], c.r[:n]
	for i := from; i < n; i++ {
		c.empty(i)
	}
}

// cull lists, in the memory of hits, those from one index up to another that touch box.
func (c *circles) cull(hits []int32, from, to int, box asm.Box) []int32 {
	return hits[:asm.Cull(hits, int32(from), c.x[from:to], c.y[from:to], c.r[from:to], box)]
}

// boxes holds bounds in columns.
type boxes struct{ minX, minY, maxX, maxY []float32 }

func makeBoxes(n int) boxes {
	return boxes{make([]float32, n), make([]float32, n), make([]float32, n), make([]float32, n)}
}

func (b *boxes) set(i int, box asm.Box) {
	b.minX[i], b.minY[i], b.maxX[i], b.maxY[i] = box.MinX, box.MinY, box.MaxX, box.MaxY
}

// union returns the bounds of those from one index up to another, none of which has a NaN.
func (b *boxes) union(from, to int) asm.Box {
	return asm.Box{MinX: slices.Min(b.minX[from:to]), MinY: slices.Min(b.minY[from:to]), MaxX: slices.Max(b.maxX[from:to]), MaxY: slices.Max(b.maxY[from:to])}
}

// cull lists, in the memory of hits, those from one index up to another that touch box.
func (b *boxes) cull(hits []int32, from, to int, box asm.Box) []int32 {
	return hits[:asm.CullBoxes(hits, int32(from), b.minX[from:to], b.minY[from:to], b.maxX[from:to], b.maxY[from:to], box)]
}
