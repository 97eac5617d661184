package core

// Input is the state of one person's controls, with at most one press.
type Input struct {
	// X and Y are the pointer: a place or, in X alone, an angle. Both are finite.
	X, Y float32
	// Held has a bit for each of the game's keys that is down.
	Held uint8
	// Action is a one-off action, such as a key press, and Arg is its count or its target.
	Action Action
	Arg    uint16
}

// Action is something that a person asks for once. A game ignores those that it does not know.
type Action uint8

const (
	// ActionNone means that the input has no action.
	ActionNone Action = iota
	// ActionSpawn enters play.
	ActionSpawn
	// ActionSpectate follows the player in Arg, or the leader if Arg is 0.
	ActionSpectate
	// ActionRoam frees the camera of someone who is not playing. The host acts on it: from then on an input's
	// X and Y, each from -1 to 1, move the camera, until ActionSpawn or ActionSpectate.
	ActionRoam

	// FirstGameAction is where a game's own actions begin.
	FirstGameAction Action = 16
)
