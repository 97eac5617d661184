package train

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
)

// colour is 0xRRGGBB. They are those of the browser's default theme.
type colour uint32

const (
	groundColour, outsideColour, lineColour colour = 0x111830, 0x080b18, 0x1b2444
	virusColour, motherColour               colour = 0x4be06a, 0xe0607e
	ejectedColour, deadColour, ownRim       colour = 0xc9d1e8, 0x6b7390, 0xffffff

	// Lines on the ground lie this many map units apart.
	lineSpacing = 500
	// Sizes in pixels.
	minDiscRadius, rimWidth = 1.3, 1.5
	spikeTeeth              = 14
)

func playerColour(id, teams int) colour {
	if teams > 0 {
		return [...]colour{0xff5a67, 0x3ccf91, 0x4f9bff, 0xf7c433}[(id-1)%teams]
	}
	palette := [...]colour{0xff5d8f, 0x35d6a8, 0xffa63d, 0x45b1ff, 0xb9dc3f, 0x9d7dff, 0xff6f59, 0x2fd0e0, 0xf7cd3a, 0xe56bf0, 0x6a85ff}
	return palette[id%len(palette)]
}

// Render draws an agent's view into side × side pixels of three bytes: red, green and blue. Its own cells have a white rim.
func (e *Env) Render(agent, side int, pixels []uint8) {
	w := &e.worlds[agent/e.config.Agents]
	render(w, &w.agents[agent%e.config.Agents].viewer, side, pixels)
}

type disc struct {
	x, y, r     float32
	fill        colour
	own, spiked bool
}

// listDiscs returns the cells in view, in the order in which they are drawn.
func listDiscs(source cellSource, v *viewer) (discs []disc) {
	var found asm.Circles
	for kind, fill := range [...]colour{cells.KindVirus: virusColour, cells.KindEjected: ejectedColour, cells.KindDead: deadColour, cells.KindMother: motherColour} {
		found.Truncate(0)
		source.Find(&found, v.view, 1<<kind)
		for i, x := range found.X {
			if kind == cells.KindPellet {
				fill = playerColour(int(abs(x)), 0) // A pellet never moves, so it keeps its colour.
			}
			discs = append(discs, disc{x: x, y: found.Y[i], r: found.R[i], fill: fill, spiked: spikeKinds>>kind&1 != 0})
		}
	}
	var players cells.Players
	source.ListPlayers(&players)
	for id, span := range players.Spans {
		for i := span.From; i < span.To; i++ {
			if x, y, r := players.X[i], players.Y[i], players.R[i]; asm.BoxAround(x, y, r, r).Touches(v.view) {
				discs = append(discs, disc{x: x, y: y, r: r, fill: playerColour(id, v.teams), own: id == int(v.id)})
			}
		}
	}
	slices.SortStableFunc(discs, func(a, b disc) int { return cmp.Compare(a.r, b.r) })
	return discs
}

type canvas struct {
	side   int
	pixels []uint8
}

func render(source cellSource, v *viewer, side int, pixels []uint8) {
	if side < 1 || len(pixels) != 3*side*side {
		panic(fmt.Sprintf("train: %d bytes are not a picture with a side of %d", len(pixels), side))
	}
	c, unitsPerPixel := canvas{side, pixels}, 2*v.reach/float32(side)
	left, top, walls := v.x-v.reach, v.y-v.reach, source.Walls()
	// ground marks each row or column as plain (0), a line (1) or outside (2).
	ground := func(start, low, high float32) []int {
		ranks := make([]int, side)
		for i := range ranks {
			from := start + float32(i)*unitsPerPixel
			if from < low || from > high {
				ranks[i] = 2
			} else if math.Floor(float64(from/lineSpacing)) != math.Floor(float64((from+unitsPerPixel)/lineSpacing)) {
				ranks[i] = 1
			}
		}
		return ranks
	}
	columns := ground(left, max(walls.MinX, v.view.MinX), min(walls.MaxX, v.view.MaxX))
	for row, rowRank := range ground(top, max(walls.MinY, v.view.MinY), min(walls.MaxY, v.view.MaxY)) {
		for column, rank := range columns {
			c.blend(row, column, [...]colour{groundColour, lineColour, outsideColour}[max(rank, rowRank)], 1)
		}
	}
	for _, d := range listDiscs(source, v) {
		d.x, d.y, d.r = (d.x-left)/unitsPerPixel, (d.y-top)/unitsPerPixel, max(d.r/unitsPerPixel, minDiscRadius)
		if d.own {
			c.drawDisc(disc{x: d.x, y: d.y, r: d.r + rimWidth, fill: ownRim})
		}
		c.drawDisc(d)
	}
}

// drawDisc smooths the edge, by how much of each pixel the disc covers.
func (c canvas) drawDisc(d disc) {
	const toothHeight = 0.12
	pixel := func(at float32) int { return int(core.Clamp(at, 0, float32(c.side-1))) }
	reach := d.r*(1+toothHeight) + 1
	for row := pixel(d.y - reach); row <= pixel(d.y+reach); row++ {
		for column := pixel(d.x - reach); column <= pixel(d.x+reach); column++ {
			dx, dy, r := float32(column)+0.5-d.x, float32(row)+0.5-d.y, d.r
			if d.spiked {
				r += toothHeight * r * float32(math.Cos(spikeTeeth*math.Atan2(float64(dy), float64(dx))))
			}
			if cover := r + 0.5 - core.Length(dx, dy); cover > 0 {
				c.blend(row, column, d.fill, min(cover, 1))
			}
		}
	}
}

func (c canvas) blend(row, column int, fill colour, cover float32) {
	pixel := (*[3]uint8)(c.pixels[3*(row*c.side+column):])
	if cover == 1 {
		*pixel = [3]uint8{uint8(fill >> 16), uint8(fill >> 8), uint8(fill)}
		return
	}
	for i, was := range pixel {
		pixel[i] = uint8(float32(was) + cover*(float32(uint8(fill>>(16-8*i)))-float32(was)))
	}
}
