package terminal

import (
	"math"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/asteroids"
)

// maxUnitsPerDot keeps a ship's heading readable on a small screen, which then shows less of the field.
const maxUnitsPerDot = 5

// camera maps the field to dots.
type camera struct {
	centre, middle point
	unitsPerDot    float32
}

func (c camera) dot(x, y float32) point {
	return point{c.middle[0] + (x-c.centre[0])/c.unitsPerDot, c.middle[1] + (y-c.centre[1])/c.unitsPerDot}
}

// towards is the dot at a distance from a place, at a share of a turn.
func (c camera) towards(x, y, distance, turns float32) point {
	sin, cos := core.SinCos(2 * math.Pi * turns)
	return c.dot(x+distance*cos, y+distance*sin)
}

func (c camera) outline(e core.Entity) []point {
	corners := asteroids.AppendOutline(nil, e)
	for i, corner := range corners {
		corners[i] = c.dot(corner[0], corner[1])
	}
	return corners
}

// drawField fills the rows between the top and bottom lines.
func (s *seat) drawField(now time.Time) {
	s.canvas.reset(s.columns, s.rows-2)
	view := s.sight.view
	width, height := s.canvas.size()
	c := camera{
		centre: point{(view.MinX + view.MaxX) / 2, (view.MinY + view.MaxY) / 2}, middle: point{width / 2, height / 2},
		unitsPerDot: min(maxUnitsPerDot, (view.MaxX-view.MinX)/width, (view.MaxY-view.MinY)/height),
	}
	s.drawSky(c)
	for _, b := range s.sight.blasts {
		const sparks, leastReach = 12, 40
		reach := max(b.Value, leastReach) * (0.5 + float32(now.Sub(b.at))/float32(blastTime))
		for i := range sparks {
			s.canvas.dot(c.towards(b.X, b.Y, reach, float32(i)/sparks), tcell.ColorOrange)
		}
	}
	for _, kind := range []uint8{kindRock, kindShot, kindShip} {
		for _, e := range s.sight.entities {
			if e.Kind == kind {
				s.drawEntity(c, e)
			}
		}
	}
	s.canvas.show(s.screen, 0, 1)
	for _, e := range s.sight.entities {
		below := c.dot(e.X, e.Y+e.Size)
		if row := int(below[1])/dotsDown + 2; e.Kind == kindShip && e.Owner != s.sight.self && row > 0 && row < s.rows-1 {
			s.putCentred(int(below[0])/dotsAcross, row, s.sight.names[e.Owner], plain().Foreground(s.colourOf(e.Owner)).Dim(true))
		}
	}
}

// drawSky draws what stands still, so that motion shows: stars, and the field's edge.
func (s *seat) drawSky(c camera) {
	const stars = 160
	w, h := s.sight.spec.HalfWidth, s.sight.spec.HalfHeight
	random := core.NewRand(0, 0)
	for range stars {
		s.canvas.dot(c.dot(random.Between(-w, w), random.Between(-h, h)), tcell.ColorGray)
	}
	s.canvas.polygon([]point{c.dot(-w, -h), c.dot(w, -h), c.dot(w, h), c.dot(-w, h)}, tcell.ColorBlue)
}

func (s *seat) drawEntity(c camera, e core.Entity) {
	colour, heading := s.colourOf(e.Owner), float32(e.Extra%turn)/turn
	switch e.Kind {
	case kindRock:
		s.canvas.polygon(c.outline(e), tcell.ColorSilver)
	case kindShot:
		s.canvas.line(c.dot(e.X, e.Y), c.towards(e.X, e.Y, -2*c.unitsPerDot, heading), colour)
	case kindShip:
		if e.Extra&thrustingBit != 0 {
			s.canvas.line(c.towards(e.X, e.Y, -e.Size, heading), c.towards(e.X, e.Y, -2*e.Size, heading), tcell.ColorOrange)
		}
		for i := float32(2); i <= 4 && e.Owner == s.sight.self; i++ { // A few dots show where it aims.
			s.canvas.dot(c.towards(e.X, e.Y, i*e.Size, heading), colour)
		}
		if e.Extra&immuneBit != 0 {
			colour = tcell.ColorWhite
		}
		s.canvas.polygon(c.outline(e), colour)
	}
}

func (s *seat) colourOf(player core.PlayerID) tcell.Color {
	if player == s.sight.self {
		return tcell.ColorAqua
	}
	others := [...]tcell.Color{tcell.ColorLime, tcell.ColorYellow, tcell.ColorFuchsia, tcell.ColorRed}
	return others[int(player)%len(others)]
}
