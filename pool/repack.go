package pool

import (
	"slices"

	"github.com/morula-engine/morula/asm"
)

// looseness is how much unused room is let lie before repacking, which keeps
// the part of the columns in use small enough for the caches.
const looseness = 4096

// grow gives a full block half as much room again, at the end of the columns if it can.
func (c *Cells) grow(b *Block) {
	room := wholeVectors(b.count + b.count/2 + 1)
	c.unlist(b)
	if c.top+room > min(len(c.ID)-asm.TurnSlack, 4*c.live+2*stride*len(c.blocks)+looseness) {
		c.repack(b, room)
		return
	}
	c.blocks = append(c.blocks, b)
	c.move(b, c.top)
	b.room = room
	c.top += room
}

// repack closes the gaps between blocks, and leaves each a little room and grower what it asked for.
func (c *Cells) repack(grower *Block, room int) {
	c.blocks = append(c.blocks, grower)
	slices.SortFunc(c.blocks, func(a, b *Block) int { return a.start - b.start })
	packed := 0
	c.top = 0
	for _, b := range c.blocks {
		c.move(b, packed)
		packed += b.count
		b.room = wholeVectors(b.count + b.count/4 + 1)
		if b == grower {
			b.room = room
		}
		c.top += b.room
	}
	end := c.top
	for _, b := range slices.Backward(c.blocks) {
		end -= b.room
		c.move(b, end)
	}
}

func (c *Cells) move(b *Block, start int) {
	c.copyRun(start, c, b)
	b.start = start
}

func (c *Cells) unlist(b *Block) {
	if b.room == 0 {
		return
	}
	last := len(c.blocks) - 1
	c.blocks[slices.Index(c.blocks, b)] = c.blocks[last]
	c.blocks = c.blocks[:last]
}
