package solver

import (
	"github.com/morula-engine/morula/internal/prefetch"
	"github.com/morula-engine/morula/pool"
)

// stride is what blocks' capacities are multiples of: one vector.
const stride = 8

// Cells holds boosted circles as columns, in blocks: one dense run for each
// player or kind, so that a kernel takes a whole block with no gathering.
type Cells struct {
	Motion
	ID []pool.ID
	// Tag is the game's own.
	Tag []uint32

	ids    *pool.IDs
	blocks []*Block
	// top is where the unused end of the columns begins.
	top, live int
}

// Block is a run of cells. The zero value is empty. It must not be copied or
// dropped while it has room in a Cells: see Cells.Clear.
type Block struct {
	start, count, capacity int
	// listed is the block's index in Cells.blocks, while it has room.
	listed int
}

// Start returns the index of the block's first cell. Any Add may change it.
func (b *Block) Start() int { return b.start }

// End returns the index after the block's last cell.
func (b *Block) End() int { return b.start + b.count }

// PaddedEnd is End rounded up to whole vectors. The entries between the two are
// the block's own and mean nothing, so a kernel may run over them.
func (b *Block) PaddedEnd() int { return b.start + wholeVectors(b.count) }

// Len returns the number of cells in the block.
func (b *Block) Len() int { return b.count }

func wholeVectors(n int) int { return (n + stride - 1) &^ (stride - 1) }

// NewCells returns an empty pool, which grows to hold as many cells as ids has free.
func NewCells(ids *pool.IDs) *Cells { return &Cells{ids: ids} }

// staggered starts each column at another offset within a page. Big allocations
// start on a page, so one cell's values would all compete for one set of the cache.
func staggered[T any](size, column int) []T {
	const step, page = 96, 1024
	if size < page {
		return make([]T, size)
	}
	return make([]T, size+column*step)[column*step:]
}

func (c *Cells) numbers() [7]*[]float32 {
	return [...]*[]float32{&c.X, &c.Y, &c.R, &c.Age, &c.DirX, &c.DirY, &c.Boost}
}

// Add appends a new cell at rest to a block, in amortised O(1), and returns its
// index, or -1 if the ids have run out. Other cells may move, but keep their
// place within their block.
func (c *Cells) Add(b *Block, x, y, r float32) int {
	id := c.ids.Take()
	if id == 0 {
		return -1
	}
	if b.count == b.capacity {
		c.Grow(b, 1)
	}
	i := b.End()
	b.count++
	c.live++
	c.X[i], c.Y[i], c.R[i], c.Age[i], c.DirX[i], c.DirY[i], c.Boost[i] = x, y, r, 0, 0, 0, 0
	c.ID[i], c.Tag[i] = id, 0
	return i
}

// Release frees the id of cell i. The cell stays, with a zero ID, until Arrange leaves it out.
func (c *Cells) Release(i int) {
	c.ids.Release(c.ID[i])
	c.ID[i] = 0
	c.live--
}

// ReleaseLeftOut frees the id of a cell that was left out of its block while it still had one.
func (c *Cells) ReleaseLeftOut(id pool.ID) {
	c.ids.Release(id)
	c.live--
}

// Prefetch starts to load the places and sizes of a block's cells.
func (c *Cells) Prefetch(b *Block) {
	prefetch.Slice(c.X[b.start:b.End()])
	prefetch.Slice(c.Y[b.start:b.End()])
	prefetch.Slice(c.R[b.start:b.End()])
}

// PrefetchAll is Prefetch for every column.
func (c *Cells) PrefetchAll(b *Block) {
	c.Prefetch(b)
	prefetch.Slice(c.Age[b.start:b.End()])
	prefetch.Slice(c.DirX[b.start:b.End()])
	prefetch.Slice(c.DirY[b.start:b.End()])
	prefetch.Slice(c.Boost[b.start:b.End()])
	prefetch.Slice(c.ID[b.start:b.End()])
	prefetch.Slice(c.Tag[b.start:b.End()])
}

// DropGone closes the gaps that cells with a zero ID leave in a block.
func (c *Cells) DropGone(b *Block) {
	const worthCopying = 16
	ids := c.ID[:b.End()]
	to := b.start
	for to < len(ids) && ids[to] != 0 {
		to++
	}
	for from := to + 1; from < len(ids); from++ {
		end := from
		for end < len(ids) && ids[end] != 0 {
			end++
		}
		if end-from >= worthCopying {
			c.copyRun(to, c, &Block{start: from, count: end - from})
			to, from = to+end-from, end
		}
		for ; from < end; from, to = from+1, to+1 {
			c.X[to], c.Y[to], c.R[to], c.Age[to], ids[to], c.Tag[to] = c.X[from], c.Y[from], c.R[from], c.Age[from], ids[from], c.Tag[from]
			c.DirX[to], c.DirY[to], c.Boost[to] = c.DirX[from], c.DirY[from], c.Boost[from]
		}
	}
	b.count = to - b.start
}

// Clear releases all of a block's cells and gives up its room.
func (c *Cells) Clear(b *Block) {
	for i := b.start; i < b.End(); i++ {
		if c.ID[i] != 0 {
			c.Release(i)
		}
	}
	c.unlist(b)
	*b = Block{}
}

// Scratch is working memory for Arrange. The zero value is ready to use.
type Scratch struct {
	numbers [3][]float32
	ids     []pool.ID
	tags    []uint32
}

// Reserve makes sure that arranging up to n cells will not allocate.
func (s *Scratch) Reserve(n int) {
	if n > cap(s.ids) {
		n = max(n, 2*cap(s.ids))
		s.numbers = [3][]float32{staggered[float32](n, 1), staggered[float32](n, 2), staggered[float32](n, 3)}
		s.ids, s.tags = staggered[pool.ID](n, 4), staggered[uint32](n, 5)
	}
}

// Arrange makes a block hold the cells at the given places within it, in that
// order. Those left out must have been released. Different blocks may be
// arranged side by side, each with its own scratch.
func (c *Cells) Arrange(b *Block, order []int32, s *Scratch) {
	b.count = len(order)
	from, to := 0, len(order)
	for from < to && order[from] == int32(from) {
		from++
	}
	for from < to && order[to-1] == int32(to-1) {
		to--
	}
	if from == to {
		return
	}
	order = order[from:to]
	s.Reserve(len(order))
	n, at := &s.numbers, b.start
	permute(order, from, c.X[at:], c.Y[at:], c.R[at:], n[0], n[1], n[2])
	permute(order, from, c.DirX[at:], c.DirY[at:], c.Boost[at:], n[0], n[1], n[2])
	permute(order, from, c.Age[at:], c.ID[at:], c.Tag[at:], n[0], s.ids, s.tags)
}

// permute does three columns at a time, which is as many as fit the registers.
func permute[A, B, C any](order []int32, at int, a []A, b []B, c []C, spareA []A, spareB []B, spareC []C) {
	spareA, spareB, spareC = spareA[:len(order)], spareB[:len(order)], spareC[:len(order)]
	gather(order, a, b, c, spareA, spareB, spareC)
	copy(a[at:], spareA)
	copy(b[at:], spareB)
	copy(c[at:], spareC)
}

//go:noinline
func gather[A, B, C any](order []int32, a []A, b []B, c []C, toA []A, toB []B, toC []C) {
	b, c = b[:len(a)], c[:len(a)]
	toA, toB, toC = toA[:len(order)], toB[:len(order)], toC[:len(order)]
	for i, from := range order {
		toA[i], toB[i], toC[i] = a[from], b[from], c[from]
	}
}
