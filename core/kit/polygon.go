package kit

import (
	"slices"

	"github.com/morula-engine/morula/core"
)

// Polygon is convex, with its corners clockwise on the screen.
type Polygon [][2]float32

// Place appends the corners of p, scaled, turned and then moved to (x, y).
func (p Polygon) Place(dst Polygon, x, y, scale, radians float32) Polygon {
	sin, cos := core.SinCos(radians)
	sin, cos = float32(sin*scale), float32(cos*scale)
	for _, c := range p {
		dst = append(dst, [2]float32{x + core.Dot(c[0], c[1], cos, -sin), y + core.Dot(c[0], c[1], sin, cos)})
	}
	return dst
}

// Overlaps reports whether two polygons share a point.
func (p Polygon) Overlaps(other Polygon) bool { return !p.separates(other) && !other.separates(p) }

// separates reports whether all of other lies beyond one edge of p.
func (p Polygon) separates(other Polygon) bool {
	for i, corner := range p {
		outX, outY := p.outward(i)
		behind := func(c [2]float32) bool { return core.Dot(c[0]-corner[0], c[1]-corner[1], outX, outY) <= 0 }
		if !slices.ContainsFunc(other, behind) {
			return true
		}
	}
	return false
}

// outward returns a normal of the edge that starts at corner i.
func (p Polygon) outward(i int) (x, y float32) {
	next := p[(i+1)%len(p)]
	return next[1] - p[i][1], p[i][0] - next[0]
}
