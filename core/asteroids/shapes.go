package asteroids

import (
	"math"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
)

const (
	hullCount  = 4
	rockShapes = 6
	maxCorners = 10

	// spinUnit is the radians by which a rock of spin 1 turns for each unit that it drifts along x or y.
	// An angle that follows from the place never has to be sent.
	spinUnit = 1.0 / 4096
)

// hull is a kind of ship. Its speed, thrust and reload are shares of the Arrow's.
type hull struct {
	size, speed, thrust float32
	// turn is in parts of kit.FullTurn an input.
	turn          int32
	reload        float64
	guns, shields int
}

func hullOf(number uint8) hull {
	return [hullCount]hull{
		{size: 22, speed: 1, thrust: 1, turn: 27, reload: 1, guns: 1},                      // Arrow
		{size: 20, speed: 1.3, thrust: 1.5, turn: 33, reload: 1.2, guns: 1},                // Needle
		{size: 26, speed: 0.9, thrust: 0.9, turn: 23, reload: 1.3, guns: 2},                // Manta
		{size: 25, speed: 0.75, thrust: 0.75, turn: 22, reload: 1.25, guns: 1, shields: 1}, // Bulwark
	}[number]
}

// outlines are the colliders, within a radius of 1. Ships point along x. The client's shapes.ts has the same.
type outlines struct {
	hulls [hullCount]kit.Polygon
	rocks [rockShapes]kit.Polygon
}

func newOutlines() outlines {
	return outlines{
		hulls: [...]kit.Polygon{
			{{1, 0}, {-0.7, 0.7}, {-0.7, -0.7}},
			{{1, 0}, {-0.5, 0.45}, {-0.9, 0.25}, {-0.9, -0.25}, {-0.5, -0.45}},
			{{0.75, 0}, {0.45, 0.55}, {-0.35, 0.92}, {-0.65, 0}, {-0.35, -0.92}, {0.45, -0.55}},
			{{0.9, 0.3}, {0.3, 0.7}, {-0.7, 0.7}, {-0.7, -0.7}, {0.3, -0.7}, {0.9, -0.3}},
		},
		rocks: [...]kit.Polygon{
			onEllipse(0.95, 0, 42, 75, 128, 160, 205, 250, 283, 325),
			onEllipse(0.75, 10, 55, 110, 150, 185, 232, 290, 330),
			onEllipse(0.88, 20, 48, 105, 140, 200, 228, 275, 335),
			onEllipse(1, 5, 60, 95, 150, 215, 255, 310),
			onEllipse(0.68, 0, 30, 80, 135, 170, 200, 245, 300, 332),
			onEllipse(0.85, 15, 50, 82, 120, 165, 195, 238, 270, 305, 345),
		},
	}
}

// onEllipse puts corners at some degrees round an ellipse, which keeps any outline convex.
func onEllipse(height float32, degrees ...float32) kit.Polygon {
	corners := make(kit.Polygon, len(degrees))
	for i, d := range degrees {
		sin, cos := core.SinCos(d * (math.Pi / 180))
		corners[i] = [2]float32{cos, sin * height}
	}
	return corners
}

func (o *outlines) place(dst kit.Polygon, e core.Entity) kit.Polygon {
	switch e.Kind {
	case kindShip:
		return o.hulls[e.Extra>>hullShift%hullCount].Place(dst, e.X, e.Y, e.Size, kit.Angle(e.Extra%kit.FullTurn).Radians())
	case kindRock:
		spin := float32(float32(int8(e.Extra>>spinShift)) * spinUnit)
		return o.rocks[uint8(e.Extra)%rockShapes].Place(dst, e.X, e.Y, e.Size, (e.X+e.Y)*spin)
	}
	return append(dst, [2]float32{e.X, e.Y})
}

// AppendOutline appends the corners of an entity's collider, as x and y on the
// field, for a client to draw. Ships and rocks are convex, and a shot is one point.
func AppendOutline(dst [][2]float32, e core.Entity) [][2]float32 {
	o := newOutlines()
	return o.place(dst, e)
}
