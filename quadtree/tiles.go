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
	homes  []int32
}

// Sort returns, in the memory of order, the indexes of the points in map order.
// It leaves out those whose x is NaN. Squares are sized to the crowd, and at least minSide.
func (t *Tiles) Sort(order []int32, x, y []float32, area asm.Box, minSide float32) []int32 {
	t.lattice = newLattice(area, len(x), minSide)
	squares := t.squares()
	// Square s is counted at s+2. Summing and then placing leave its start at s.
	starts := slices.Grow(t.starts[:0], squares+3)[:squares+3]
	homes := slices.Grow(t.homes[:0], len(x))[:len(x)]
	t.starts, t.homes = starts, homes
	clear(starts)
	l := t.lattice
	y = y[:len(x)]
	for i, at := range x {
		home := int32(squares)
		if at == at {
			home = l.square(at, y[i])
		}
		homes[i] = home
		starts[home+2]++
	}
	var sum int32
	for s, count := range starts {
		sum += count
		starts[s] = sum
	}
	order = slices.Grow(order[:0], len(x))[:len(x)]
	for i, home := range homes {
		order[starts[home+1]] = int32(i)
		starts[home+1]++
	}
	return order[:starts[squares]]
}

// Reserve makes sure that sorting up to n points will not allocate.
func (t *Tiles) Reserve(n int) {
	t.starts, t.homes = slices.Grow(t.starts[:0], 2*n+8), slices.Grow(t.homes[:0], n)
}

// Cover is the squares that a box lies on.
type Cover struct{ FirstRow, LastRow, left, right int32 }

// Cover finds the squares that hold every point in box.
func (t *Tiles) Cover(box asm.Box) Cover {
	return Cover{t.row(box.MinY), t.row(box.MaxY), t.column(box.MinX), t.column(box.MaxX)}
}

// Run returns the places, in sorted order, of the points in one row of a cover.
func (t *Tiles) Run(c Cover, row int32) (from, to int32) {
	first := row * t.columns
	return t.starts[first+c.left], t.starts[first+c.right+1]
}
