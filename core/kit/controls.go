package kit

import (
	"math"

	"github.com/morula-engine/morula/core"
)

// The bits of core.Input.Held, as the browser's arcade kit sets them.
const (
	KeyUp uint8 = 1 << iota
	KeyDown
	KeyLeft
	KeyRight
	KeyFire
	KeyBoost
)

// ActionFire comes with each press of the fire key, so that no tap falls between two inputs.
const ActionFire = core.FirstGameAction

// Axis returns -1, 0 or 1 for a pair of opposite keys.
func Axis(held, less, more uint8) (axis int32) {
	if held&less != 0 {
		axis--
	}
	if held&more != 0 {
		axis++
	}
	return axis
}

// Direction returns the unit vector that the four direction keys ask for, or zero.
func Direction(held uint8) (x, y float32) {
	x, y = float32(Axis(held, KeyLeft, KeyRight)), float32(Axis(held, KeyUp, KeyDown))
	if x != 0 && y != 0 {
		return float32(x * (math.Sqrt2 / 2)), float32(y * (math.Sqrt2 / 2))
	}
	return x, y
}

// KeysToward returns the direction keys that a bot holds to cover dx and dy, give or take slack.
func KeysToward(dx, dy, slack float32) uint8 {
	key := func(distance float32, less, more uint8) uint8 {
		switch {
		case distance < -slack:
			return less
		case distance > slack:
			return more
		}
		return 0
	}
	return key(dx, KeyLeft, KeyRight) | key(dy, KeyUp, KeyDown)
}

// Trigger fires a gun for as long as the key is down. It keeps one press that comes while the gun reloads.
type Trigger struct {
	pressed   bool
	readyAtMs float64
}

// Pull takes an input, and reports whether the gun fires now.
func (t *Trigger) Pull(in core.Input, nowMs, reloadMs float64) bool {
	t.pressed = t.pressed || in.Action == ActionFire
	if nowMs < t.readyAtMs || !t.pressed && in.Held&KeyFire == 0 {
		return false
	}
	t.pressed, t.readyAtMs = false, nowMs+reloadMs
	return true
}
