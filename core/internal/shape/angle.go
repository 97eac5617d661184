package shape

import (
	"math"

	"github.com/morula-engine/morula/core"
)

// Angle is a direction in whole parts of a Turn, clockwise from the x axis. Being
// whole, it turns to the same value in a browser, and fits 12 bits of an Extra.
type Angle int32

// Turn is a full circle.
const Turn = 1 << 12

// Radians returns the Angle nearest to one in radians, up to core.MaxPointer in size.
func Radians(radians float32) Angle {
	return Angle(int64(math.Floor(float64(float64(radians)*(Turn/(2*math.Pi)))+0.5)) & (Turn - 1))
}

// AngleOf returns the direction of a vector.
func AngleOf(x, y float32) Angle { return Radians(core.Atan2(y, x)) }

// Plus returns a turned by some parts, from 0 up to Turn.
func (a Angle) Plus(parts int32) Angle { return (a + Angle(parts)) & (Turn - 1) }

// To returns the parts from a to b, the short way round.
func (a Angle) To(b Angle) int32 { return int32((b - a).Plus(Turn/2)) - Turn/2 }

// Toward returns a turned toward b by no more than most.
func (a Angle) Toward(b Angle, most int32) Angle { return a.Plus(min(max(a.To(b), -most), most)) }

// Radians returns the angle in radians.
func (a Angle) Radians() float32 { return float32(float64(a) * (2 * math.Pi / Turn)) }

// Vector returns the unit vector.
func (a Angle) Vector() (x, y float32) {
	y, x = core.SinCos(a.Radians())
	return x, y
}
