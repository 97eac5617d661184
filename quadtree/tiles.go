package quadtree

import (
	"slices"

	"github.com/morula-engine/morula/asm"
)

// Tiles puts a crowd of points in map order with one counting sort. Once the
// caller has put its columns in that order, the points in a box are one run a row.
// The zero value is ready to sort. Queries may run side by side.
type Tiles struct {
	lattice
	starts []int32
	// work has each point's square, and then its rank there.
	work []int32
}

// Sort returns, in the memory of order, the indexes of the points in map order.
// It leaves out those whose x is NaN. Squares are sized to the crowd, and at least minSide.
func (t *Tiles) Sort(order []int32, x, y []float32, area asm.Box, minSide float32) []int32 {
	t.lattice = newLattice(area, len(x), minSide)
	squares := t.squares()
	// Square s is counted at s+1, so that summing leaves its start at s.
	starts := slices.Grow(t.starts[:0], squares+2)[:squares+2]
	t.starts, t.work = starts, slices.Grow(t.work[:0], 2*len(x))
	squareOf, ranks := t.work[:len(x)], t.work[len(x):2*len(x)]
	clear(starts)
	t.squaresOf(squareOf, x, y, int32(squares))
	rank(ranks, squareOf, starts[1:])
	var sum int32
	for s, count := range starts {
		sum += count
		starts[s] = sum
	}
	order, ranks = slices.Grow(order[:0], len(x))[:len(x)], ranks[:len(squareOf)]
	for i, square := range squareOf {
		order[starts[square]+ranks[i]] = int32(i)
	}
	return order[:starts[squares]]
}

// rank counts the points in each square, and numbers them within it. Placing them then waits for no count.
//
//go:noinline
func rank(ranks, squareOf, counts []int32) {
	ranks = ranks[:len(squareOf)]
	for i, square := range squareOf {
		n := counts[square]
		ranks[i], counts[square] = n, n+1
	}
}

// Reserve makes room for sorting n points. What has been sorted stays.
func (t *Tiles) Reserve(n int) {
	if 2*n > cap(t.work) {
		// Unlike slices.Grow, make leaves fresh pages untouched until a crowd needs them.
		t.starts, t.work = append(make([]int32, 0, n+n/4+16), t.starts...), make([]int32, 0, 2*n)
	}
}

// TileRange is the squares that a box lies on.
type TileRange struct{ FirstRow, LastRow, left, right int32 }

// Range finds the squares that hold every point in box.
func (t *Tiles) Range(box asm.Box) TileRange {
	return TileRange{t.row(box.MinY), t.row(box.MaxY), t.column(box.MinX), t.column(box.MaxX)}
}

// Run returns the places, in sorted order, of the points in one row of a range.
func (t *Tiles) Run(c TileRange, row int32) (from, to int32) {
	first := row * t.columns
	return t.starts[first+c.left], t.starts[first+c.right+1]
}
