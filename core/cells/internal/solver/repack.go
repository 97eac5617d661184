package solver

import (
	"slices"

	"github.com/morula-engine/morula/pool"
)

// maxUnused is how many unused entries are allowed before repacking, which keeps
// the part of the columns in use small enough for the caches.
const maxUnused = 4096

// Reserve makes room for about so many cells in so many blocks.
func (c *Cells) Reserve(cells, blocks int) {
	c.blocks = slices.Grow(c.blocks, max(blocks-len(c.blocks), 0))
	if size := cells + cells/4 + stride*blocks/2; size > c.size() {
		c.resize(size)
	}
}

// size is how many entries of the columns blocks may have.
func (c *Cells) size() int { return len(c.ID) - RangeSlack }

// resize moves the cells to longer columns.
func (c *Cells) resize(size int) {
	// Columns that lay whole pages apart would put all of a cell's values in one set of the cache.
	const period, offset = 256, 96
	size = (size+RangeSlack-offset+period-1)/period*period + offset
	columns := c.numbers()
	numbers := make([]float32, len(columns)*size)
	for i, column := range columns {
		longer := numbers[i*size:][:size:size]
		copy(longer, (*column)[:c.top])
		*column = longer
	}
	ids, tags := make([]pool.ID, size), make([]uint32, size)
	copy(ids, c.ID[:c.top])
	copy(tags, c.Tag[:c.top])
	c.ID, c.Tag = ids, tags
}

// Grow gives a block room for n more cells, at the end of the columns if it has too little. Any cell may move.
func (c *Cells) Grow(b *Block, n int) {
	if b.count+n <= b.capacity {
		return
	}
	capacity := wholeVectors(b.count + max(n, b.count/2+1))
	if b.capacity == 0 {
		c.list(b)
	}
	start := c.top
	if b.capacity > 0 && b.start+b.capacity == c.top {
		start = b.start
	}
	if start+capacity > min(c.size(), 4*(c.live+n)+2*stride*len(c.blocks)+maxUnused) {
		c.repack(b, capacity)
		return
	}
	c.move(b, start)
	b.capacity, c.top = capacity, start+capacity
}

// repack closes the gaps between blocks, and leaves each some spare capacity, and the growing one what it asked for.
func (c *Cells) repack(growing *Block, capacity int) {
	slices.SortFunc(c.blocks, func(a, b *Block) int { return a.start - b.start })
	packed, end := 0, 0
	for i, b := range c.blocks {
		c.move(b, packed)
		packed += b.count
		b.listed, b.capacity = i, wholeVectors(b.count+b.count/4+1)
		if b == growing {
			b.capacity = capacity
		}
		end += b.capacity
	}
	// Repacking must free a share of the room, which pays for it.
	if c.top = packed; end+end/8 > c.size() {
		c.resize(end + end/2)
	}
	c.top = end
	for _, b := range slices.Backward(c.blocks) {
		end -= b.capacity
		c.move(b, end)
	}
}

func (c *Cells) move(b *Block, start int) {
	if start != b.start && b.count > 0 {
		c.copyRun(start, c, b)
	}
	b.start = start
}

func (c *Cells) list(b *Block) {
	b.listed = len(c.blocks)
	c.blocks = append(c.blocks, b)
}

func (c *Cells) unlist(b *Block) {
	if b.capacity == 0 {
		return
	}
	last := c.blocks[len(c.blocks)-1]
	c.blocks[b.listed], last.listed = last, b.listed
	c.blocks = c.blocks[:len(c.blocks)-1]
}
