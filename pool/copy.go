package pool

// CopyFrom makes s hand out what another source of as many slots would.
func (s *IDs) CopyFrom(other *IDs) {
	s.released, s.issued = append(s.released[:0], other.released...), other.issued
}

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
	if source.room == 0 {
		return
	}
	*b = Block{start: c.top, count: source.count, room: wholeVectors(source.count + 1)}
	c.blocks, c.top = append(c.blocks, b), c.top+b.room
	c.copyRun(b.start, other, source)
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
