package terminal

import (
	"math"
	"slices"

	"github.com/gdamore/tcell/v2"
)

// A Braille character has 2 by 4 dots, which in most fonts makes each dot square.
const dotsAcross, dotsDown, blankBraille = 2, 4, 0x2800

// canvas is a picture in dots. A character takes the colour of the last dot put in it.
type canvas struct {
	columns, rows int
	cells         []cell
}

type cell struct {
	dots   uint8
	colour tcell.Color
}

type point = [2]float32

func (c *canvas) reset(columns, rows int) {
	c.columns, c.rows = max(columns, 0), max(rows, 0)
	c.cells = slices.Grow(c.cells[:0], c.columns*c.rows)[:c.columns*c.rows]
	clear(c.cells)
}

func (c *canvas) size() (width, height float32) {
	return float32(c.columns * dotsAcross), float32(c.rows * dotsDown)
}

func (c *canvas) dot(p point, colour tcell.Color) {
	if width, height := c.size(); p[0] >= 0 && p[0] < width && p[1] >= 0 && p[1] < height {
		x, y := int(p[0]), int(p[1])
		at := &c.cells[y/dotsDown*c.columns+x/dotsAcross]
		at.dots |= [dotsAcross][dotsDown]uint8{{0x01, 0x02, 0x04, 0x40}, {0x08, 0x10, 0x20, 0x80}}[x%dotsAcross][y%dotsDown]
		at.colour = colour
	}
}

func (c *canvas) line(from, to point, colour tcell.Color) {
	const maxSteps = 1 << 14 // whatever a server sends
	dx, dy := to[0]-from[0], to[1]-from[1]
	steps := float32(min(math.Ceil(float64(max(dx, -dx, dy, -dy, 1))), maxSteps))
	for i := float32(0); i <= steps; i++ {
		c.dot(point{from[0] + dx*i/steps, from[1] + dy*i/steps}, colour)
	}
}

func (c *canvas) polygon(corners []point, colour tcell.Color) {
	for i, corner := range corners {
		c.line(corner, corners[(i+1)%len(corners)], colour)
	}
}

// show puts the picture on the screen, with stars where there is no Braille.
func (c *canvas) show(screen tcell.Screen, left, top int) {
	braille := screen.CharacterSet() == "UTF-8"
	for i, cell := range c.cells {
		if cell.dots == 0 {
			continue
		}
		glyph := '*'
		if braille {
			glyph = blankBraille + rune(cell.dots)
		}
		screen.SetContent(left+i%c.columns, top+i/c.columns, glyph, nil, plain().Foreground(cell.colour))
	}
}
