package kit

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

// Path is the line that a point travels in one step: from (X, Y), by (DX, DY). Testing
// all of it means that nothing is too fast to hit. For a moving box or polygon, subtract its movement.
type Path struct{ X, Y, DX, DY float32 }

// Miss is what a path's tests return for a miss. A hit is the fraction of the path, from 0 to 1,
// at which it happens. So the lowest result is the first hit.
const Miss = 2

// At returns the place at a fraction of the path.
func (p Path) At(share float32) (x, y float32) {
	return p.X + float32(p.DX*share), p.Y + float32(p.DY*share)
}

// BoundingCircle returns a circle that holds all that a circle of radius r sweeps along the path.
// Use it to find candidates with asm.Overlap.
func (p Path) BoundingCircle(r float32) (x, y, reach float32) {
	x, y = p.At(0.5)
	return x, y, r + float32(core.Length(p.DX, p.DY)/2)
}

// HitsCircle returns when p first comes within reach of a point that travels along other.
// For two circles, reach is the sum of their radii.
func (p Path) HitsCircle(other Path, reach float32) float32 {
	x, y, dx, dy := p.X-other.X, p.Y-other.Y, p.DX-other.DX, p.DY-other.DY
	reach2, length2 := float32(reach*reach), core.Dot(dx, dy, dx, dy)
	if core.Dot(x, y, x, y) < reach2 {
		return 0
	}
	if length2 == 0 {
		return Miss
	}
	// Going by the nearest point keeps the precision that the usual quadratic loses on a long path.
	nearest := -core.Dot(x, y, dx, dy) / length2
	x, y = Path{x, y, dx, dy}.At(nearest)
	if depth2 := reach2 - core.Dot(x, y, x, y); nearest > 0 && depth2 > 0 {
		if share := nearest - core.Sqrt(depth2/length2); share <= 1 {
			return max(share, 0)
		}
	}
	return Miss
}

// HitsBox returns when p enters a box.
func (p Path) HitsBox(b asm.Box) float32 {
	s := span{0, 1}
	s.cut(b.MinX-p.X, -p.DX)
	s.cut(p.X-b.MaxX, p.DX)
	s.cut(b.MinY-p.Y, -p.DY)
	s.cut(p.Y-b.MaxY, p.DY)
	return s.start()
}

// HitsPolygon returns when p enters a polygon.
func (p Path) HitsPolygon(polygon Polygon) float32 {
	s := span{0, 1}
	for i, corner := range polygon {
		outX, outY := polygon.outward(i)
		s.cut(core.Dot(p.X-corner[0], p.Y-corner[1], outX, outY), core.Dot(p.DX, p.DY, outX, outY))
	}
	return s.start()
}

// span is the part of a path that lies behind all the edges so far.
type span struct{ from, to float32 }

// cut takes an edge that the path starts a distance outside of, which grows by change over the way.
func (s *span) cut(outside, change float32) {
	switch {
	case change < 0:
		s.from = max(s.from, -outside/change)
	case change > 0:
		s.to = min(s.to, -outside/change)
	case outside > 0:
		s.from = Miss
	}
}

func (s span) start() float32 {
	if s.from > s.to {
		return Miss
	}
	return s.from
}

// AimAhead returns the direction in which to fire a shot of some speed at a target that is (dx, dy) away and has a velocity.
func AimAhead(dx, dy, vx, vy, speed float32) Angle {
	x, y := dx, dy
	for range 2 {
		x, y = Path{dx, dy, vx, vy}.At(core.Length(x, y) / speed)
	}
	return AngleOf(x, y)
}
