package quadtree

import (
	"math"
	"slices"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/internal/prefetch"
)

const (
	// A square is sized for a few vectors of circles.
	perSquare = 32
	// minGap is the least mean number of gaps that squares get when their room is shared out.
	minGap = 2
)

// Grid holds small circles that come and go but never move. Queries may run side by side.
//
// All circles lie in one set of columns, square after square, with a few gaps after each
// square. A gap's x is NaN, which no query finds, so a row of squares is scanned in one run.
type Grid struct {
	lattice
	// squares has one more entry, which marks the end of the columns.
	squares []square
	x, y, r []float32
	tags    []int32
	biggest float32
	// slack widens a query a little, for rounding.
	slack float32
	count int
}

// A square's room reaches to the next one's start.
type square struct{ start, count int32 }

// NewGrid returns an empty grid, tuned for about expected circles spread over area. It outgrows that if it must.
func NewGrid(area asm.Box, expected int) *Grid {
	g := &Grid{lattice: newLattice(area, expected/perSquare, 0)}
	g.slack = 1 / g.perUnit / 1024
	g.squares = make([]square, g.lattice.squares()+1)
	g.resize(expected + expected/5 + (minGap+1)*len(g.squares))
	g.spread(0, g.lattice.squares(), -1)
	return g
}

// resize adds room at the end of the columns.
func (g *Grid) resize(size int) {
	numbers, tags := make([]float32, 3*size), make([]int32, size)
	x, y, r := numbers[:size:size], numbers[size:2*size:2*size], numbers[2*size:]
	copy(x, g.x)
	copy(y, g.y)
	copy(r, g.r)
	copy(tags, g.tags)
	g.x, g.y, g.r, g.tags = x, y, r, tags
	g.squares[len(g.squares)-1].start = int32(size)
}

// makeRoom gives a full square some of the gaps of the fewest neighbours that have enough.
func (g *Grid) makeRoom(full int) {
	all := len(g.squares) - 1
	for reach := 1; ; reach *= 2 {
		from, to, used := max(full-reach, 0), min(full+reach+1, all), 0
		for _, s := range g.squares[from:to] {
			used += int(s.count)
		}
		gaps, wanted := int(g.squares[to].start-g.squares[from].start)-used, used/8+minGap*(to-from)
		if gaps < wanted && to-from < all {
			continue
		}
		if gaps < wanted {
			g.resize(used + used/2 + 2*wanted)
		}
		g.spread(from, to, full)
		return
	}
}

// spread shares out the gaps of a run of squares. The growing one gets a quarter more, since circles gather.
func (g *Grid) spread(from, to, growing int) {
	packed, end := g.squares[from].start, g.squares[to].start
	for i := from; i < to; i++ {
		g.move(&g.squares[i], packed)
		packed += g.squares[i].count
	}
	gaps, extra := end-packed, int32(0)
	if growing >= 0 {
		extra = gaps / 4
		gaps -= extra
	}
	for i := to - 1; i >= from; i-- {
		s, share := &g.squares[i], gaps/int32(i-from+1)
		if gaps -= share; i == growing {
			share += extra
		}
		g.move(s, end-share-s.count)
		for at := end - share; at < end; at++ {
			g.x[at] = gap()
		}
		end = s.start
	}
}

func gap() float32 { return math.Float32frombits(0x7fc00000) }

func (g *Grid) move(s *square, start int32) {
	from, to := s.start, s.start+s.count
	if s.start = start; from != start && from < to {
		copy(g.x[start:], g.x[from:to])
		copy(g.y[start:], g.y[from:to])
		copy(g.r[start:], g.r[from:to])
		copy(g.tags[start:], g.tags[from:to])
	}
}

// Len returns the number of circles.
func (g *Grid) Len() int { return g.count }

// Add puts in a circle, and returns the number of its square, which is all that At and Take need beside its tag.
func (g *Grid) Add(x, y, r float32, tag int32) (square int32) {
	square = g.square(x, y)
	s := &g.squares[square]
	if s.start+s.count == g.squares[square+1].start {
		g.makeRoom(int(square))
	}
	i := s.start + s.count
	g.x[i], g.y[i], g.r[i], g.tags[i] = x, y, r, tag
	g.biggest = max(g.biggest, r)
	s.count++
	g.count++
	return square
}

// At returns a circle that is in a square.
func (g *Grid) At(square, tag int32) (x, y, r float32) {
	s := g.squares[square]
	i := int(s.start) + slices.Index(g.tags[s.start:][:s.count], tag)
	return g.x[i], g.y[i], g.r[i]
}

// Take takes a circle out of a square, and returns its radius and whether it was there.
func (g *Grid) Take(square, tag int32) (r float32, ok bool) {
	s := &g.squares[square]
	i := slices.Index(g.tags[s.start:][:s.count], tag)
	if i < 0 {
		return 0, false
	}
	s.count--
	g.count--
	i, last := i+int(s.start), s.start+s.count
	r = g.r[i]
	g.x[i], g.y[i], g.r[i], g.tags[i] = g.x[last], g.y[last], g.r[last], g.tags[last]
	g.x[last] = gap()
	return r, true
}

// Remove takes out the circle that was added at (x, y) with tag, and reports whether it was there.
func (g *Grid) Remove(x, y float32, tag int32) bool {
	_, ok := g.Take(g.square(x, y), tag)
	return ok
}

// CopyFrom makes g hold what another grid does.
func (g *Grid) CopyFrom(other *Grid) {
	g.lattice, g.slack, g.biggest, g.count = other.lattice, other.slack, other.biggest, other.count
	g.squares, g.tags = append(g.squares[:0], other.squares...), append(g.tags[:0], other.tags...)
	g.x, g.y, g.r = append(g.x[:0], other.x...), append(g.y[:0], other.y...), append(g.r[:0], other.r...)
}

// EachSquare visits every circle, a square's at a time. Adding them in this order to an empty
// grid, made with the same area and expected count, gives one whose queries have the same order.
func (g *Grid) EachSquare(visit func(asm.Circles)) {
	for _, s := range g.squares {
		if from, to := s.start, s.start+s.count; from < to {
			visit(asm.Circles{X: g.x[from:to], Y: g.y[from:to], R: g.r[from:to], Tag: g.tags[from:to]})
		}
	}
}

// Each is EachSquare, one circle at a time.
func (g *Grid) Each(visit func(x, y, r float32, tag int32)) {
	g.EachSquare(func(c asm.Circles) {
		for i, tag := range c.Tag {
			visit(c.X[i], c.Y[i], c.R[i], tag)
		}
	})
}

// Query appends to found the circles whose boxes touch box.
func (g *Grid) Query(found *asm.Circles, box asm.Box) {
	start := found.Len()
	g.QueryPlaces(found, box)
	tags := found.Tag[start:]
	for i, place := range tags {
		tags[i] = g.tags[place]
	}
}

// QueryPlaces is a quicker Query for when few of the tags are needed. It gives each circle's place
// instead, which Tag turns into its tag as long as the grid does not change.
func (g *Grid) QueryPlaces(found *asm.Circles, box asm.Box) {
	for first, last, more := g.cover(box); first <= last; first += g.columns {
		if from, to := g.run(first, more); from < to {
			found.Select(from, g.x[from:to], g.y[from:to], g.r[from:to], box)
		}
	}
}

// Tag returns the tag of the circle at a place.
func (g *Grid) Tag(place int32) int32 { return g.tags[place] }

// Prefetch starts to load what a query of box will read.
func (g *Grid) Prefetch(box asm.Box) {
	for first, last, more := g.cover(box); first <= last; first += g.columns {
		if from, to := g.run(first, more); from < to {
			prefetch.Slice(g.x[from:to])
			prefetch.Slice(g.y[from:to])
			prefetch.Slice(g.r[from:to])
		}
	}
}

// PrefetchSquares starts to load what any query reads first.
func (g *Grid) PrefetchSquares() { prefetch.Slice(g.squares) }

// cover returns the first square of the top and the bottom row that a query scans, and how many more follow in each.
func (g *Grid) cover(box asm.Box) (first, last, more int32) {
	margin := float32(g.biggest*1.001) + g.slack
	left, right := g.column(box.MinX-margin), g.column(box.MaxX+margin)
	return g.row(box.MinY-margin)*g.columns + left, g.row(box.MaxY+margin)*g.columns + left, right - left
}

func (g *Grid) run(first, more int32) (from, to int32) {
	last := g.squares[first+more]
	return g.squares[first].start, last.start + last.count
}
