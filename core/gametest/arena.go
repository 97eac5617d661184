package gametest

import (
	"encoding/binary"
	"maps"
	"math"
	"testing"

	"github.com/morula-engine/morula/core"
)

// Arena is a world with helpers for tests of a game's own rules.
type Arena struct{ *core.World }

// NewArena starts a game with layers of changes to its default settings.
func NewArena(t testing.TB, def core.Definition, seed uint64, layers ...core.Values) Arena {
	t.Helper()
	changes := core.Values{}
	for _, layer := range layers {
		maps.Copy(changes, layer)
	}
	values, err := def.Resolve("", changes)
	if err != nil {
		t.Fatal(err)
	}
	return Arena{core.NewWorld(def, values, seed, nil)}
}

// Advance steps the world for some time, at its own period.
func (a Arena) Advance(ms float64) {
	for stepMs := a.Game().Spec().StepMs; ms > 0; ms -= stepMs {
		a.Step(min(ms, stepMs))
	}
}

// Hold gives a player an input, and steps the world by its time, over and over.
func (a Arena) Hold(player core.PlayerID, in core.Input, ms float64) {
	for inputMs := a.Game().Spec().InputMs; ms > 0; ms -= inputMs {
		a.Input(player, in)
		a.Step(inputMs)
	}
}

// Events returns those of a kind since the scene was last cleared.
func (a Arena) Events(kind core.EventKind) (events []core.Event) {
	for _, e := range a.Scene().Events {
		if e.Kind == kind {
			events = append(events, e)
		}
	}
	return events
}

// View returns what a player sees.
func (a Arena) View(player core.PlayerID) (view core.View) {
	a.Game().View(player, &view)
	return view
}

// Followed returns the player whom a view follows, if kit.AppendOwn packed its Own.
func Followed(view core.View) core.PlayerID {
	return core.PlayerID(binary.LittleEndian.Uint16(view.Own[1:]))
}

// Near reports whether two numbers differ by less than 0.01.
func Near(got, want float32) bool { return math.Abs(float64(got-want)) < 0.01 }

// AnyKeys draws an input with any angle and any keys held, and now and then one of a game's first actions.
func AnyKeys(r *core.Rand) core.Input {
	in := core.Input{X: r.Between(-math.Pi, math.Pi), Held: uint8(r.Below(64))}
	if r.Below(10) == 0 {
		in.Action, in.Arg = core.FirstGameAction+core.Action(r.Below(3)), uint16(r.Below(5))
	}
	return in
}

// HeldKeys draws inputs that hold each set of keys for up to longest in a row, as a hand would.
func HeldKeys(r *core.Rand, count, longest int) []core.Input {
	inputs := make([]core.Input, 0, count)
	for len(inputs) < count {
		in := core.Input{X: float32(r.Below(12) - 6), Held: uint8(r.Below(64))}
		for range min(1+r.Below(longest), count-len(inputs)) {
			inputs = append(inputs, in)
		}
	}
	return inputs
}
