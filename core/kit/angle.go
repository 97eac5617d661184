package kit

import (
	"math"

	"github.com/morula-engine/morula/core"
)

// Angle is a direction in whole parts of a FullTurn, clockwise from the x axis. It is an
// integer, so a browser computes the same value, and it fits 12 bits of an entity's Extra.
type Angle int32

// FullTurn is a full circle.
const FullTurn = 1 << 12

// AngleFromRadians returns the Angle nearest to one in radians, up to core.MaxPointer in size.
func AngleFromRadians(radians float32) Angle {
	return Angle(int64(math.Floor(float64(float64(radians)*(FullTurn/(2*math.Pi)))+0.5)) & (FullTurn - 1))
}

// AngleOf returns the direction of a vector.
func AngleOf(x, y float32) Angle { return AngleFromRadians(core.Atan2(y, x)) }

// Plus returns the angle turned by parts, wrapped to the range from 0 up to FullTurn.
func (a Angle) Plus(parts int32) Angle { return (a + Angle(parts)) & (FullTurn - 1) }

// To returns the signed difference from a to b, the short way round, in parts of a FullTurn.
func (a Angle) To(b Angle) int32 { return int32((b - a).Plus(FullTurn/2)) - FullTurn/2 }

// Toward returns the angle turned toward b by at most maxParts.
func (a Angle) Toward(b Angle, maxParts int32) Angle {
	return a.Plus(min(max(a.To(b), -maxParts), maxParts))
}

// Radians returns the angle in radians.
func (a Angle) Radians() float32 { return float32(float64(a) * (2 * math.Pi / FullTurn)) }

// Vector returns the unit vector.
func (a Angle) Vector() (x, y float32) {
	y, x = core.SinCos(a.Radians())
	return x, y
}
