package quadtree

import (
	"math"

	"github.com/morula-engine/morula/asm"
)

// lattice cuts an area into squares, numbered row by row. What lies outside counts to the nearest square.
type lattice struct {
	left, top, perUnit float32
	columns, rows      int32
}

// newLattice makes about the given number of squares, but none with a side under minSide.
func newLattice(area asm.Box, squares int, minSide float32) lattice {
	width, height, count := area.MaxX-area.MinX, area.MaxY-area.MinY, float32(max(squares, 1))
	side := max(float32(math.Sqrt(float64(width*height/count))), width/count, height/count, minSide, 1e-3)
	return lattice{area.MinX, area.MinY, 1 / side, int32(width/side) + 1, int32(height/side) + 1}
}

func (l *lattice) squares() int { return int(l.columns * l.rows) }

func (l *lattice) column(x float32) int32 { return place((x-l.left)*l.perUnit, l.columns) }

func (l *lattice) row(y float32) int32 { return place((y-l.top)*l.perUnit, l.rows) }

func (l *lattice) square(x, y float32) int32 { return l.row(y)*l.columns + l.column(x) }

// place compares before it converts, since architectures convert huge values and NaN differently.
func place(at float32, count int32) int32 {
	if at >= float32(count) {
		return count - 1
	}
	if at > 0 {
		return int32(at)
	}
	return 0
}
