// Package quadtree finds the circles in a box quickly. It has four indexes:
//
//   - [Tree] is for circles that move and vary in size. Rebuild it each step.
//   - [Loose] is for the same, if they are spread out and the order of a query does not matter.
//   - [Grid] is for small circles that stay put. Add and remove them one by one.
//   - [Tiles] is for very many small circles that move. It sorts them by place.
//
// All are flat arrays that are searched with the kernels of package asm. None
// allocates once it has grown to the most that it has had to hold.
package quadtree

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/internal/kernel"
)

// MaxDepth bounds the depth of a Tree.
const MaxDepth = 24

// Tree is a quadtree that is built anew whenever its circles have moved. Circles
// are sorted by their centres, and each node has the box around its own, so none
// is stuck near the root for lying on a line. Queries may run side by side.
type Tree struct {
	leafSize, depth int
	circles         asm.Circles
	nodes           []node
}

// A node owns a run of the circles. Its children, if any, lie side by side.
type node struct {
	box                  asm.Box
	from, to             int32
	firstChild, children int32
}

// New returns an empty tree with room for capacity circles, which it outgrows
// if it must. It splits a node of more than leafSize circles, down to depth.
func New(capacity, leafSize, depth int) *Tree {
	t := new(Tree)
	t.Reset(leafSize, depth)
	t.Reserve(capacity, UsualNodes(capacity, leafSize))
	return t
}

// Reset empties a tree, which may be the zero value, and gives it the shape that New would.
func (t *Tree) Reset(leafSize, depth int) {
	t.leafSize, t.depth = max(leafSize, 1), min(depth, MaxDepth)
	t.Clear()
}

// UsualNodes returns how many nodes are enough for so many circles, unless they are very unevenly spread.
func UsualNodes(circles, leafSize int) int { return 5 + min(2*circles, 8*circles/max(leafSize, 1)) }

// Reserve makes room for so many circles and nodes.
func (t *Tree) Reserve(circles, nodes int) {
	t.circles.Reserve(circles - t.circles.Len())
	t.nodes = kernel.WithCapacity(t.nodes, nodes)
}

// Clear empties the tree.
func (t *Tree) Clear() {
	t.circles.Truncate(0)
	t.nodes = t.nodes[:0]
}

// Add puts in a circle, which queries find after the next Build.
func (t *Tree) Add(x, y, r float32, tag int32) { t.circles.Append(x, y, r, tag) }

// AddAll is Add for each circle of a list, but those whose radius is NaN.
func (t *Tree) AddAll(list *asm.Circles) {
	c, n := &t.circles, t.circles.Len()
	c.Reserve(list.Len())
	c.Truncate(n + list.Len())
	for i, r := range list.R {
		if r == r {
			c.X[n], c.Y[n], c.R[n], c.Tag[n] = list.X[i], list.Y[i], r, list.Tag[i]
			n++
		}
	}
	c.Truncate(n)
}

// Circles returns what was added, to be read. Build changes its order.
func (t *Tree) Circles() asm.Circles { return t.circles }

// Build sorts what was added.
func (t *Tree) Build() {
	t.nodes = append(t.nodes[:0], node{to: int32(t.circles.Len())})
	t.split(0, t.depth)
}

func (t *Tree) split(at int32, depth int) {
	c := &t.circles
	from, to := t.nodes[at].from, t.nodes[at].to
	box := asm.Bounds(c.X[from:to], c.Y[from:to], c.R[from:to])
	t.nodes[at].box = box
	if int(to-from) <= t.leafSize || depth <= 0 {
		return
	}
	midX, midY := middle(c.X[from:to]), middle(c.Y[from:to])
	half := t.partition(c.Y, from, to, midY)
	cuts := [5]int32{from, t.partition(c.X, from, half, midX), half, t.partition(c.X, half, to, midX), to}
	first := int32(len(t.nodes))
	for i, cut := range cuts[:4] {
		if size := cuts[i+1] - cut; size == to-from {
			return // The centres coincide.
		} else if size > 0 {
			t.nodes = append(t.nodes, node{from: cut, to: cut + size})
		}
	}
	end := int32(len(t.nodes))
	t.nodes[at].firstChild, t.nodes[at].children = first, end-first
	for child := first; child < end; child++ {
		t.split(child, depth-1)
	}
}

// middle is the mean, which unlike the middle of the box is not thrown off by one giant.
func middle(values []float32) (mean float32) {
	for _, v := range values {
		mean += v
	}
	return mean / float32(len(values))
}

// partition moves the circles whose axis is below mid to the front, and returns where the rest start.
func (t *Tree) partition(axis []float32, from, to int32, mid float32) int32 {
	x, y, r, tag := t.circles.X[:to], t.circles.Y[:to], t.circles.R[:to], t.circles.Tag[:to]
	for i := from; i < to; i++ {
		var below int32 // Swapping always costs less than a branch that cannot be predicted.
		if axis[i] < mid {
			below = 1
		}
		x[i], x[from], y[i], y[from] = x[from], x[i], y[from], y[i]
		r[i], r[from], tag[i], tag[from] = r[from], r[i], tag[from], tag[i]
		from += below
	}
	return from
}

// Query appends to found the circles whose boxes touch box, in an order that
// depends only on what was added.
func (t *Tree) Query(found *asm.Circles, box asm.Box) {
	if len(t.nodes) == 0 {
		return
	}
	start := found.Len()
	t.search(found, &t.nodes[0], box)
	for i, at := range found.Tag[start:] {
		found.Tag[start+i] = t.circles.Tag[at]
	}
}

func (t *Tree) search(found *asm.Circles, n *node, box asm.Box) {
	if n.children == 0 {
		c := &t.circles
		found.Select(n.from, c.X[n.from:n.to], c.Y[n.from:n.to], c.R[n.from:n.to], box)
		return
	}
	children := t.nodes[n.firstChild:][:n.children]
	for i := range children {
		if children[i].box.Touches(box) {
			t.search(found, &children[i], box)
		}
	}
}
