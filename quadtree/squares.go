package quadtree

import (
	"slices"

	"github.com/morula-engine/morula/internal/kernel"
)

// maxVectorSide is the most columns or rows that a float32 counts exactly.
const maxVectorSide = 1 << 24

// vectorPart returns how many of n entries the assembly takes.
func (l *lattice) vectorPart(n int) int {
	if kernel.Active != kernel.Vector || max(l.columns, l.rows) > maxVectorSide {
		return 0
	}
	return n &^ (kernel.Lanes - 1)
}

// squaresOf writes each point's square, or none if its x is NaN.
func (l *lattice) squaresOf(squares []int32, x, y []float32, none int32) {
	squares, y = squares[:len(x):len(squares)], y[:len(x):len(y)]
	done := l.vectorPart(len(x))
	if done > 0 {
		squaresVector(l, &squares[0], &x[0], &y[0], done, none)
	}
	for i := done; i < len(x); i++ {
		if squares[i] = none; x[i] == x[i] {
			squares[i] = l.square(x[i], y[i])
		}
	}
}

// Covers holds, for each of some boxes, the squares of a Tiles that it lies on. They are Width
// squares from First, and the same in each row down to the one that starts at Last.
type Covers struct{ First, Last, Width []int32 }

// Reserve makes room for n boxes.
func (c *Covers) Reserve(n int) {
	c.First, c.Last, c.Width = slices.Grow(c.First[:0], n), slices.Grow(c.Last[:0], n), slices.Grow(c.Width[:0], n)
}

// Cover is Range for the boxes that reach scale × r from many centres.
func (t *Tiles) Cover(c *Covers, x, y, r []float32, scale float32) {
	n := len(x)
	c.Reserve(n)
	c.First, c.Last, c.Width, y, r = c.First[:n], c.Last[:n], c.Width[:n], y[:n:len(y)], r[:n:len(r)]
	done := t.vectorPart(n)
	if done > 0 {
		coversVector(&t.lattice, c, &x[0], &y[0], &r[0], done, scale)
	}
	for i := done; i < n; i++ {
		reach := float32(scale * r[i])
		left := t.column(x[i] - reach)
		c.First[i], c.Last[i], c.Width[i] = t.row(y[i]-reach)*t.columns+left, t.row(y[i]+reach)*t.columns+left, t.column(x[i]+reach)-left+1
	}
}

// Starts returns the place, in sorted order, of each square's first point, and the number of squares in a row.
func (t *Tiles) Starts() (starts []int32, columns int32) { return t.starts, t.columns }
