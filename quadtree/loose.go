package quadtree

import (
	"math"

	"github.com/morula-engine/morula/asm"
)

const (
	// Up to maxUnsorted circles are scanned quicker than they are sorted.
	maxUnsorted    = 192
	perLooseSquare = 8
)

// Loose is a loose grid: circles are sorted into squares by their centres, and a query looks a little further.
// The few that are too big for that are scanned by every query. It is far quicker to build than a Tree, and
// suits circles that are spread over the whole area. The zero value is empty. Queries may run side by side.
type Loose struct {
	// Added holds the circles, in the order given. The caller fills it after Clear. One whose x is NaN is never found.
	Added asm.Circles

	// sorted has the small circles in map order, and then the big ones.
	sorted asm.Circles
	small  int
	built  bool
	margin float32
	tiles  Tiles
	order  []int32
}

// Reserve makes room for n circles.
func (l *Loose) Reserve(n int) {
	if l.Added.Reserve(n - l.Added.Len()); n > maxUnsorted && n > cap(l.order) {
		l.sorted.Reserve(n - l.sorted.Len())
		l.tiles.Reserve(n)
		l.order = make([]int32, 0, n)
	}
}

// Clear takes out all circles.
func (l *Loose) Clear() {
	l.Added.Truncate(0)
	l.built = false
}

// Build sorts the circles. Without it, each query scans them all.
func (l *Loose) Build(area asm.Box) {
	all, n := &l.Added, l.Added.Len()
	if l.built = n > maxUnsorted; !l.built {
		return
	}
	side := float32(math.Sqrt(float64(float32((area.MaxX-area.MinX)*(area.MaxY-area.MinY)) * perLooseSquare / float32(n))))
	to := &l.sorted
	to.Truncate(0)
	to.Reserve(n)
	to.Truncate(n)
	// The big circles go to the end, and their x to NaN in the copy that is sorted.
	x, y, r, tags := all.X[:n], all.Y[:n], all.R[:n], all.Tag[:n]
	smallX, big, biggest := to.X, n, float32(0)
	copy(smallX, x)
	for i, size := range r {
		if size > side/2 {
			big--
			smallX[i], to.Tag[big] = gap(), int32(i)
		} else if size > biggest {
			biggest = size
		}
	}
	l.order = l.tiles.Sort(l.order, smallX, y, area, side)
	l.small, l.margin = len(l.order), float32(biggest*1.001)+float32(side/1024) // A little more, for rounding.
	l.order = append(l.order, to.Tag[big:]...)
	to.Truncate(len(l.order))
	toX, toY, toR, toTags := to.X[:len(l.order)], to.Y[:len(l.order)], to.R[:len(l.order)], to.Tag[:len(l.order)]
	for at, i := range l.order {
		toX[at], toY[at], toR[at], toTags[at] = x[i], y[i], r[i], tags[i]
	}
}

// Query appends to found the circles whose boxes touch box, in an order that depends only on what was added, and on whether it was built.
func (l *Loose) Query(found *asm.Circles, box asm.Box) {
	c, from := &l.Added, 0
	if l.built {
		c, from = &l.sorted, l.small
		tileRange := l.tiles.Range(asm.Box{MinX: box.MinX - l.margin, MinY: box.MinY - l.margin, MaxX: box.MaxX + l.margin, MaxY: box.MaxY + l.margin})
		for row := tileRange.FirstRow; row <= tileRange.LastRow; row++ {
			from, to := l.tiles.Run(tileRange, row)
			selectFew(found, c, int(from), int(to), box)
		}
	}
	selectFew(found, c, from, c.Len(), box)
}

// selectFew appends those in a run of a list that touch box. Where few do, it is quicker than Circles.Select.
func selectFew(found, list *asm.Circles, from, to int, box asm.Box) {
	if from == to {
		return
	}
	at := found.Len()
	found.Reserve(to - from)
	found.Truncate(at + asm.Cull(found.Tag[at:cap(found.Tag)], int32(from), list.X[from:to], list.Y[from:to], list.R[from:to], box))
	for _, i := range found.Tag[at:] {
		found.X[at], found.Y[at], found.R[at], found.Tag[at] = list.X[i], list.Y[i], list.R[i], list.Tag[i]
		at++
	}
}
