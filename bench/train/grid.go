package train

import (
	"cmp"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/internal/kernel"
)

const (
	foodChannel = iota
	friendChannel
	smallerChannel
	biggerChannel
	spikeChannel
	// steeredChannel is there only with the Switch button.
	steeredChannel
)

func (s *Senses) gridChannels() int { return steeredChannel + kernel.Bit(s.has(Switch)) }

func (s *Senses) gridSize() int {
	if s.Observation == Image {
		return cmp.Or(s.GridSize, 64)
	}
	return cmp.Or(s.GridSize, 32)
}

// ink has the value of a full square, and what a cell that is smaller than a square adds to it.
type ink[T float32 | uint8] struct{ full, crumb T }

// projection maps a view onto a grid.
type projection struct {
	side          int
	x, y, perUnit float32
}

func paint[T float32 | uint8](o *observer, v *viewer, own *body, pen ink[T], out []T) {
	side, near := o.GridSize, &o.near
	onto := projection{side, v.x, v.y, float32(side) / 2 / v.reach}
	draw := func(channel, from, to int) {
		pen.drawDiscs(out[channel*side*side:][:side*side], onto, near.X[from:to], near.Y[from:to], near.R[from:to])
	}
	takeInView := func(c *asm.Circles, among indexRange) int {
		near.Truncate(0)
		near.Select(0, c.X[among.from:among.to], c.Y[among.from:], c.R[among.from:], v.view)
		return near.Len()
	}
	near.Truncate(0)
	o.findFood(v, v.view)
	draw(foodChannel, 0, near.Len())
	near.Truncate(0)
	o.findRivals(v, v.view)
	for i, r := range near.R {
		if asm.BoxAround(near.X[i], near.Y[i], r, r).Touches(v.view) {
			draw(smallerChannel+kernel.Bit(r >= own.biggest), i, i+1)
		}
	}
	draw(friendChannel, 0, takeInView(&o.players.Circles, own.friends))
	draw(spikeChannel, 0, takeInView(&o.spikes, indexRange{0, o.spikes.Len()}))
	if o.showsHalves {
		draw(steeredChannel, 0, takeInView(&o.players.Circles, own.steered(v)))
	}
}

// drawDiscs marks the square that holds each disc's centre, and fills those whose centres it covers.
func (pen ink[T]) drawDiscs(plane []T, onto projection, xs, ys, rs []float32) {
	side, size, ceiling := onto.side, float32(onto.side), pen.full-pen.crumb
	ys, rs = ys[:len(xs)], rs[:len(xs)]
	for i := range xs {
		x, y := float32((xs[i]-onto.x)*onto.perUnit)+size/2, float32((ys[i]-onto.y)*onto.perUnit)+size/2
		if x >= 0 && y >= 0 && x < size && y < size {
			home := &plane[int(y)*side+int(x)]
			*home = min(*home, ceiling) + pen.crumb
		}
		if r := rs[i] * onto.perUnit; r >= 0.5 {
			pen.fillDisc(plane, side, x, y, r)
		}
	}
}

func (pen ink[T]) fillDisc(plane []T, side int, x, y, r float32) {
	square := func(at float32) int { return int(core.Clamp(at, 0, float32(side-1))) }
	left, right := square(x-r), square(x+r)
	for row, bottom := square(y-r), square(y+r); row <= bottom; row++ {
		for column := left; column <= right; column++ {
			if dx, dy := float32(column)+0.5-x, float32(row)+0.5-y; core.Dot(dx, dy, dx, dy) < r*r {
				plane[row*side+column] = pen.full
			}
		}
	}
}
