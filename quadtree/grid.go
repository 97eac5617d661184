package quadtree

import (
	"slices"

	"github.com/morula-engine/morula/asm"
)

// A square is sized for a few vectors of circles, and has room for crowding by chance.
const (
	perSquare  = 32
	squareRoom = 3 * perSquare
)

// Grid holds small circles that come and go but never move. Queries may run side by side.
type Grid struct {
	lattice
	squares []asm.Circles
	biggest float32
	count   int
}

// NewGrid returns an empty grid, tuned for about expected circles spread over area.
func NewGrid(area asm.Box, expected int) *Grid {
	g := &Grid{lattice: newLattice(area, expected/perSquare, 0)}
	g.squares = make([]asm.Circles, g.lattice.squares())
	numbers, tags := make([]float32, 3*squareRoom*len(g.squares)), make([]int32, squareRoom*len(g.squares))
	column := func(i int) []float32 { return numbers[i*squareRoom:][:0:squareRoom] }
	for i := range g.squares {
		g.squares[i] = asm.Circles{X: column(3 * i), Y: column(3*i + 1), R: column(3*i + 2), Tag: tags[i*squareRoom:][:0:squareRoom]}
	}
	return g
}

// Len returns the number of circles.
func (g *Grid) Len() int { return g.count }

// Add puts in a circle.
func (g *Grid) Add(x, y, r float32, tag int32) {
	g.squares[g.square(x, y)].Append(x, y, r, tag)
	g.biggest = max(g.biggest, r)
	g.count++
}

// Remove takes out the circle that was added at (x, y) with tag, and reports whether it was there.
func (g *Grid) Remove(x, y float32, tag int32) bool {
	s := &g.squares[g.square(x, y)]
	i, last := slices.Index(s.Tag, tag), s.Len()-1
	if i < 0 {
		return false
	}
	s.X[i], s.Y[i], s.R[i], s.Tag[i] = s.X[last], s.Y[last], s.R[last], s.Tag[last]
	s.Truncate(last)
	g.count--
	return true
}

// CopyFrom makes g hold what another grid does, which was made with the same area and expected count.
func (g *Grid) CopyFrom(other *Grid) {
	g.biggest, g.count = other.biggest, other.count
	for i := range g.squares {
		s, from := &g.squares[i], &other.squares[i]
		s.X, s.Y = append(s.X[:0], from.X...), append(s.Y[:0], from.Y...)
		s.R, s.Tag = append(s.R[:0], from.R...), append(s.Tag[:0], from.Tag...)
	}
}

// Query appends to found the circles whose boxes touch box.
func (g *Grid) Query(found *asm.Circles, box asm.Box) {
	margin := float32(g.biggest*1.001) + 1/g.perUnit/1024 // A little more, for rounding.
	left, right := g.column(box.MinX-margin), g.column(box.MaxX+margin)
	for row, bottom := g.row(box.MinY-margin), g.row(box.MaxY+margin); row <= bottom; row++ {
		for column := left; column <= right; column++ {
			s, start := &g.squares[row*g.columns+column], found.Len()
			found.Select(0, s.X, s.Y, s.R, box)
			tags := found.Tag[start:]
			for i, at := range tags {
				tags[i] = s.Tag[at]
			}
		}
	}
}
