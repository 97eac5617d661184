// Package controls holds what the games that are played with keys have in
// common: the keys' bits, a trigger, and the clock of inputs that the server makes.
package controls

import (
	"math"

	"github.com/morula-engine/morula/core"
)

// The bits of Input.Held.
const (
	Up uint8 = 1 << iota
	Down
	Left
	Right
	Fire
	Boost
)

// ActionFire comes with each press of the fire key, so that no tap falls between two inputs.
const ActionFire = core.FirstGameAction

// Axis returns -1, 0 or 1 for a pair of opposite keys.
func Axis(held, less, more uint8) (lean int32) {
	if held&less != 0 {
		lean--
	}
	if held&more != 0 {
		lean++
	}
	return lean
}

// Lean returns the unit vector that the four direction keys ask for, or zero.
func Lean(held uint8) (x, y float32) {
	x, y = float32(Axis(held, Left, Right)), float32(Axis(held, Up, Down))
	if x != 0 && y != 0 {
		return float32(x * (math.Sqrt2 / 2)), float32(y * (math.Sqrt2 / 2))
	}
	return x, y
}

// Toward returns the direction keys that a bot holds to cover dx and dy, give or take slack.
func Toward(dx, dy, slack float32) uint8 {
	key := func(distance float32, less, more uint8) uint8 {
		switch {
		case distance < -slack:
			return less
		case distance > slack:
			return more
		}
		return 0
	}
	return key(dx, Left, Right) | key(dy, Up, Down)
}

// Trigger fires a gun for as long as the key is down. It keeps one press that comes while the gun reloads.
type Trigger struct {
	pressed   bool
	readyAtMs float64
}

// Pull takes an input, and reports whether the gun fires now.
func (t *Trigger) Pull(in core.Input, nowMs, reloadMs float64) bool {
	t.pressed = t.pressed || in.Action == ActionFire
	if nowMs < t.readyAtMs || !t.pressed && in.Held&Fire == 0 {
		return false
	}
	t.pressed, t.readyAtMs = false, nowMs+reloadMs
	return true
}

// SilenceMs is how long a person sends nothing before the server moves them on with no keys held.
// It is more than a client can bank, so late inputs are not taken for silence.
const SilenceMs = 500

// Autopilot counts the inputs that the server makes: all of a bot's, and a silent person's.
type Autopilot struct{ owedMs float64 }

// Heard notes an input from a person.
func (a *Autopilot) Heard() { a.owedMs = -SilenceMs }

// Due returns how many inputs to make now that dtMs has passed.
func (a *Autopilot) Due(dtMs, inputMs float64) (inputs int) {
	for a.owedMs += dtMs; a.owedMs >= inputMs; a.owedMs -= inputMs {
		inputs++
	}
	return inputs
}
