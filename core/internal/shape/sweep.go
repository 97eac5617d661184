// Package shape holds the exact tests that follow a kernel's rough one: paths
// against circles, boxes and convex polygons, and polygons against each other.
package shape

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

// Path is the way of a point through one step: from (X, Y), by (DX, DY).
// Against a target that moves too, subtract the target's way.
type Path struct{ X, Y, DX, DY float32 }

// Never is what a path's tests return for a miss. A hit is the share of the way, from 0 to 1, at which it comes.
const Never = 2

// At returns the place at a share of the way.
func (p Path) At(share float32) (x, y float32) {
	return p.X + float32(p.DX*share), p.Y + float32(p.DY*share)
}

// Around returns a circle that holds all that a circle of radius r covers on the way.
func (p Path) Around(r float32) (x, y, reach float32) {
	x, y = p.At(0.5)
	return x, y, r + float32(core.Length(p.DX, p.DY)/2)
}

// Meets returns when p first comes within reach of a point that goes along other.
func (p Path) Meets(other Path, reach float32) float32 {
	x, y, dx, dy := p.X-other.X, p.Y-other.Y, p.DX-other.DX, p.DY-other.DY
	reach2, length2 := float32(reach*reach), core.Dot(dx, dy, dx, dy)
	if core.Dot(x, y, x, y) < reach2 {
		return 0
	}
	if length2 == 0 {
		return Never
	}
	// Going by the nearest point keeps the precision that the usual quadratic loses on a long path.
	nearest := -core.Dot(x, y, dx, dy) / length2
	x, y = Path{x, y, dx, dy}.At(nearest)
	if depth2 := reach2 - core.Dot(x, y, x, y); nearest > 0 && depth2 > 0 {
		if share := nearest - core.Sqrt(depth2/length2); share <= 1 {
			return max(share, 0)
		}
	}
	return Never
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
		s.from = Never
	}
}

func (s span) start() float32 {
	if s.from > s.to {
		return Never
	}
	return s.from
}

// Lead returns the direction in which to fire a shot of some speed at a target that is (dx, dy) away and has a velocity.
func Lead(dx, dy, vx, vy, speed float32) Angle {
	x, y := dx, dy
	for range 2 {
		x, y = Path{dx, dy, vx, vy}.At(core.Length(x, y) / speed)
	}
	return AngleOf(x, y)
}
