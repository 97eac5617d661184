package quadtree

import (
	"slices"

	"github.com/morula-engine/morula/asm"
)

// A square is sized for a few vectors of circles, and has room for crowding by chance.
const (
	perSquare  = 32
	squareRoom = 3 * perSquare
	// Circles gather where few are taken away, so there is spare room for all of them to
	// move to squares that double. Memory that is never used costs only addresses.
	sparePerCircle = 4
	leastSpare     = 8192
)

// Grid holds small circles that come and go but never move. Queries may run side by side.
type Grid struct {
	lattice
	squares []asm.Circles
	biggest float32
	count   int

	// The room that no square has yet.
	spareNumbers []float32
	spareTags    []int32
}

// NewGrid returns an empty grid, tuned for about expected circles spread over area.
func NewGrid(area asm.Box, expected int) *Grid {
	g := &Grid{lattice: newLattice(area, expected/perSquare, 0)}
	g.squares = make([]asm.Circles, g.lattice.squares())
	g.reserve(squareRoom*len(g.squares) + sparePerCircle*expected + leastSpare)
	for i := range g.squares {
		g.rehouse(&g.squares[i], squareRoom)
	}
	return g
}

func (g *Grid) reserve(room int) {
	g.spareNumbers, g.spareTags = make([]float32, 3*room), make([]int32, room)
}

// rehouse moves a square's circles to new room, in which its three numbers lie side by side.
func (g *Grid) rehouse(s *asm.Circles, room int) {
	if len(g.spareTags) < room {
		g.reserve(max(room, sparePerCircle*g.count))
	}
	numbers, tags := g.spareNumbers, g.spareTags
	g.spareNumbers, g.spareTags = numbers[3*room:], tags[room:]
	column := func(i int, old []float32) []float32 { return append(numbers[i*room:][:0:room], old...) }
	*s = asm.Circles{X: column(0, s.X), Y: column(1, s.Y), R: column(2, s.R), Tag: append(tags[:0:room], s.Tag...)}
}

// Len returns the number of circles.
func (g *Grid) Len() int { return g.count }

// Add puts in a circle.
func (g *Grid) Add(x, y, r float32, tag int32) {
	s := &g.squares[g.square(x, y)]
	if s.Len() == cap(s.Tag) {
		g.rehouse(s, 2*s.Len())
	}
	s.Append(x, y, r, tag)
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
		if from.Len() > cap(s.Tag) {
			g.rehouse(s, cap(from.Tag))
		}
		s.X, s.Y = append(s.X[:0], from.X...), append(s.Y[:0], from.Y...)
		s.R, s.Tag = append(s.R[:0], from.R...), append(s.Tag[:0], from.Tag...)
	}
}

// Query appends to found the circles whose boxes touch box.
func (g *Grid) Query(found *asm.Circles, box asm.Box) {
	margin := float32(g.biggest*1.001) + float32(1/g.perUnit/1024) // A little more, for rounding.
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
