package train

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
)

const gridSide = 32

const (
	foodChannel = iota
	friendChannel
	smallerChannel
	biggerChannel
	spikeChannel
	gridChannels
)

// A square is full with this many things that are smaller than it.
const crumbsPerSquare = 4

func (o *observer) paint(v *viewer, own body, out []float32) {
	x, y := v.centre()
	perUnit := gridSide / 2 / v.reach()
	draw := func(channel int, c cells.Cell) {
		plane := out[channel*gridSide*gridSide:][:gridSide*gridSide]
		drawDisc(plane, float32((c.X-x)*perUnit)+gridSide/2, float32((c.Y-y)*perUnit)+gridSide/2, c.R*perUnit)
	}
	o.food = o.world.Look(o.food[:0], v.view, foodKinds)
	for _, c := range o.food {
		draw(foodChannel, c)
	}
	for _, c := range o.others {
		switch {
		case !v.sees(&c):
		case c.Kind > cells.KindTwin:
			draw(spikeChannel, c)
		case v.isFriend(c.Player):
			draw(friendChannel, c)
		case c.R < own.biggest:
			draw(smallerChannel, c)
		default:
			draw(biggerChannel, c)
		}
	}
}

// drawDisc marks the square that holds a disc's centre, and fills those whose centres it covers.
func drawDisc(plane []float32, x, y, r float32) {
	square := func(at float32) int { return int(core.Clamp(at, 0, gridSide-1)) }
	if min(x, y) >= 0 && max(x, y) < gridSide {
		home := &plane[square(y)*gridSide+square(x)]
		*home = min(*home+1.0/crumbsPerSquare, 1)
	}
	if r < 0.5 {
		return
	}
	for row := square(y - r); row <= square(y+r); row++ {
		for column := square(x - r); column <= square(x+r); column++ {
			if dx, dy := float32(column)+0.5-x, float32(row)+0.5-y; core.Dot(dx, dy, dx, dy) < r*r {
				plane[row*gridSide+column] = 1
			}
		}
	}
}
