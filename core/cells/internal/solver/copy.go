package solver

// Forget empties every block without releasing any id, ready for CopyBlock.
func (c *Cells) Forget() {
	for _, b := range c.blocks {
		*b = Block{}
	}
	c.blocks, c.top, c.live = c.blocks[:0], 0, 0
}

// CopyBlock sets b, which has no room in c, to a copy of another pool's block, ids and all.
// To copy a whole pool, call Forget and IDs.CopyFrom, and then this for each block.
func (c *Cells) CopyBlock(b *Block, other *Cells, source *Block) {
	*b = Block{}
	if source.capacity == 0 {
		return
	}
	c.allot(b, source.count)
	c.copyRun(b.start, other, source)
	c.CountIDs(b)
}

// Restore gives a block that has no room count cells, or reports that they do not fit.
// It takes no ids: the caller fills in every column, and then calls CountIDs.
func (c *Cells) Restore(b *Block, count int) bool {
	fits := c.top+count <= 2*c.ids.Slots()+stride*len(c.blocks)
	if fits {
		c.allot(b, count)
	}
	return fits
}

func (c *Cells) allot(b *Block, count int) {
	*b = Block{start: c.top, count: count, capacity: wholeVectors(count + 1)}
	if end := c.top + b.capacity; end > c.size() {
		c.resize(end + end/2)
	}
	c.list(b)
	c.top += b.capacity
}

// CountIDs notes the living cells of a block that was filled in.
func (c *Cells) CountIDs(b *Block) {
	for _, id := range c.ID[b.start:b.End()] {
		c.live += int(min(id, 1))
	}
}

func (c *Cells) copyRun(start int, other *Cells, b *Block) {
	sources := other.numbers()
	for i, column := range c.numbers() {
		copy((*column)[start:], (*sources[i])[b.start:b.End()])
	}
	copy(c.ID[start:], other.ID[b.start:b.End()])
	copy(c.Tag[start:], other.Tag[b.start:b.End()])
}
