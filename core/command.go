package core

import (
	"errors"
	"math"
)

// Command is an operator's order to a running game, such as "mass" or "kill".
type Command struct {
	Name string
	// Player is the person or bot that it is about, and Value its amount, which is finite.
	Player PlayerID
	Value  float64
}

// Commander is a Game that takes commands.
type Commander interface {
	// Command obeys between two steps, or changes nothing and says why.
	Command(Command) error
}

// Tuner is a Game whose settings can change while it runs.
type Tuner interface {
	// Tune takes values that Resolve returned. It changes nothing and returns
	// false if they need a new world, as they do if they would change its Spec.
	Tune(Values) bool
}

// Command passes an order to the game. An error says why nothing was done.
func (w *World) Command(c Command) error {
	game, ok := w.game.(Commander)
	switch {
	case !ok:
		return errors.New("this game takes no commands")
	case math.IsNaN(c.Value) || math.IsInf(c.Value, 0):
		return errors.New("the amount is not a number")
	}
	if err := game.Command(c); err != nil {
		return err
	}
	w.log(Change{Kind: ChangeCommand, Command: &c})
	return nil
}

// Tune gives the running game values that Resolve returned, and which must not
// be written to afterwards. It returns false if they need a new world.
func (w *World) Tune(values Values) bool {
	game, ok := w.game.(Tuner)
	if !ok || !game.Tune(values) {
		return false
	}
	w.log(Change{Kind: ChangeSettings, Values: values})
	return true
}
