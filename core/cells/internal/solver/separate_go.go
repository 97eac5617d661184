package solver

import (
	"math"
	"math/bits"

	"github.com/morula-engine/morula/internal/kernel"
)

// A separator is Separate's Go twin, at work on one call.
type separator struct {
	x, y, reach []float32
	scale       scale
	// blocks is a cache, filled when a range first covers a block.
	blocks [64]sieveBlock
	// contacts lists what one range touches. It stops at the end of a block.
	contacts [MaxContacts + sieveSize]uint32
	dropped  uint
}

// A sieveBlock sums up 64 circles in a row. Its sieve has those that take part.
type sieveBlock struct {
	// number counts blocks from 1.
	number uint
	soft   uint64
	sieve
}

func separateGo(x, y, reach []float32, ranges []ContactRange, limit int) (contacts, dropped int) {
	var p separator
	p.x, p.y, p.reach, p.scale = x, y, reach, scale(2/typicalSize(reach))
	for _, t := range ranges {
		if count := p.findContacts(t, uint(limit)); count > 0 {
			p.push(uint(t.Self), p.contacts[:count])
			contacts += int(count)
		}
	}
	return contacts, int(p.dropped)
}

// findContacts fills p.contacts with the circles of a range that touch its Self, up to limit.
func (p *separator) findContacts(t ContactRange, limit uint) (count uint) {
	self, from, to := uint(t.Self), uint(t.From), uint(t.To)
	x, y, reach := p.x[self], p.y[self], p.reach[self]
	ra := abs(reach)
	if ra != ra || from == to {
		return 0
	}
	across, down := p.scale.window(x, 2*ra), p.scale.window(y, 2*ra)
	isSoft := -uint64(math.Float32bits(reach) >> 31)
	wanted := uint64(allPoints) << (from % sieveSize)
	for i, last := from/sieveSize, (to-1)/sieveSize; i <= last; i++ {
		b := &p.blocks[i%uint(len(p.blocks))]
		if b.number != i+1 {
			p.fill(b, i)
		}
		wanted &= firstPoints(min(to-i*sieveSize, sieveSize))
		if near := b.near(across, down) & wanted &^ (b.soft&isSoft | 1<<(self-i*sieveSize)); near != 0 {
			count = p.test(count, i*sieveSize, near, x, y, ra)
			p.dropped += count - min(count, limit)
			count = min(count, limit)
		}
		wanted = allPoints
	}
	return count
}

// test adds to p.contacts those of a block's near circles that overlap Self and are no bigger.
func (p *separator) test(count, first uint, near uint64, x, y, ra float32) uint {
	xs := p.x
	ys, reach := p.y[:len(xs)], p.reach[:len(xs)]
	for ; near != 0; near &= near - 1 {
		i := first + uint(bits.TrailingZeros64(near))
		dx, dy, rb := xs[i]-x, ys[i]-y, abs(reach[i])
		p.contacts[count%uint(len(p.contacts))] = uint32(i)
		count += uint(kernel.Bit(kernel.Within(dx, dy, ra+rb)) & kernel.Bit(rb <= ra))
	}
	return count
}

func (p *separator) fill(b *sieveBlock, i uint) {
	from := i * sieveSize
	to := min(from+sieveSize, uint(len(p.x)))
	*b = sieveBlock{number: i + 1}
	b.fill(p.x[from:to], p.y[from:to], p.scale)
	var absent, soft uint64
	reach := p.reach[from:to]
	for i := len(reach) - 1; i >= 0; i-- {
		bits := uint64(math.Float32bits(reach[i]))
		absent, soft = 2*absent+(infinityBits-bits&^signBit)>>63, 2*soft+bits>>31
	}
	b.points, b.soft = b.points&^absent, soft
}

func (p *separator) push(self uint, others []uint32) {
	xs := p.x
	ys, reach := p.y[:len(xs)], p.reach[:len(xs)]
	ax, ay, ra := xs[self], ys[self], abs(reach[self])
	areaA := float32(ra * ra)
	for _, i := range others {
		bx, by, rb := xs[i], ys[i], abs(reach[i])
		dx, dy := bx-ax, by-ay
		areaB := float32(rb * rb)
		distance, perArea := pushScale(dx, dy, areaA+areaB)
		ux, uy := dx*perArea, dy*perArea
		overlap := overlapOf(ra+rb, distance)
		moveA, moveB := atMost(overlap, ra)*areaB, atMost(overlap, rb)*areaA
		ax, ay = ax-float32(moveA*ux), ay-float32(moveA*uy)
		toX, toY := bx+float32(moveB*ux), by+float32(moveB*uy)
		xs[i], ys[i] = toX, toY
		if distance+rb < ra && distance > 0 {
			reach[i] = math.Float32frombits(containedBits)
		}
		if b := p.cached(uint(i)); b != nil {
			b.x.move(1<<(i%sieveSize), p.scale.step(bx), p.scale.step(toX))
			b.y.move(1<<(i%sieveSize), p.scale.step(by), p.scale.step(toY))
		}
	}
	if b := p.cached(self); b != nil {
		b.x.move(1<<(self%sieveSize), p.scale.step(xs[self]), p.scale.step(ax))
		b.y.move(1<<(self%sieveSize), p.scale.step(ys[self]), p.scale.step(ay))
	}
	xs[self], ys[self] = ax, ay
}

// cached returns the block of circle i, or nil if no sieve holds it now.
func (p *separator) cached(i uint) *sieveBlock {
	if b := &p.blocks[i/sieveSize%uint(len(p.blocks))]; b.number == i/sieveSize+1 {
		return b
	}
	return nil
}
