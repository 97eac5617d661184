package core

// MaxStepMs is the most real time that one step makes up for. After a longer
// stall the rest is dropped, so that catching up cannot cause the next stall.
const MaxStepMs = 250

// Change is one thing done to a world. A world's definition, values and seed,
// and its changes in order, decide all that happens in it.
type Change struct {
	Kind   ChangeKind
	Player PlayerID
	Input  Input
	DtMs   float64

	Command *Command
	Values  Values
}

// ChangeKind says which fields of a Change count.
type ChangeKind uint8

const (
	// ChangeJoin seats a person. In a log, Player is the id that they were given.
	ChangeJoin ChangeKind = iota + 1
	// ChangeLeave unseats Player.
	ChangeLeave
	// ChangeInput applies Input for Player.
	ChangeInput
	// ChangeStep advances the world by DtMs.
	ChangeStep
	// ChangeCommand passes Command to the game.
	ChangeCommand
	// ChangeSettings replaces the settings with Values.
	ChangeSettings
)

// World is the one door to a game. It keeps out changes that make no sense, so
// that no game has to, and logs the rest.
type World struct {
	// Log, if set, hears of each change that took effect.
	Log func(Change)

	game   Game
	scene  Scene
	seated []bool
}

// NewWorld starts a game with values from its Resolve. A nil executor means one thread.
func NewWorld(def Definition, values Values, seed uint64, executor Executor) *World {
	if executor == nil {
		executor = oneThread{}
	}
	w := &World{seated: make([]bool, 0, 256)}
	w.game = def.New(Config{Values: values, Seed: seed, Scene: &w.scene, Executor: executor})
	return w
}

// Game returns the game, to be read.
func (w *World) Game() Game { return w.game }

// Scene returns the game's scene. It grows until it is cleared.
func (w *World) Scene() *Scene { return &w.scene }

// Join seats a person, and returns 0 when the world is full.
func (w *World) Join() PlayerID {
	id := w.game.Join()
	if id == 0 {
		return 0
	}
	for len(w.seated) <= int(id) {
		w.seated = append(w.seated, false)
	}
	w.seated[id] = true
	w.log(Change{Kind: ChangeJoin, Player: id})
	return id
}

// Leave unseats a person.
func (w *World) Leave(id PlayerID) {
	if w.isSeated(id) {
		w.seated[id] = false
		w.game.Leave(id)
		w.log(Change{Kind: ChangeLeave, Player: id})
	}
}

// MaxPointer bounds an input's X and Y, far beyond any map, so that their squares stay finite.
const MaxPointer = 1e7

// Input applies a seated person's input. One whose pointer is not a number is dropped.
func (w *World) Input(id PlayerID, in Input) {
	if w.isSeated(id) && in.X == in.X && in.Y == in.Y {
		in.X, in.Y = Clamp(in.X, -MaxPointer, MaxPointer), Clamp(in.Y, -MaxPointer, MaxPointer)
		w.game.Input(id, in)
		w.log(Change{Kind: ChangeInput, Player: id, Input: in})
	}
}

// Step advances the world by dtMs, or by MaxStepMs if that is less.
func (w *World) Step(dtMs float64) {
	if dtMs > 0 {
		dtMs = min(dtMs, MaxStepMs)
		w.game.Step(dtMs)
		w.log(Change{Kind: ChangeStep, DtMs: dtMs})
	}
}

// Apply repeats a logged change.
func (w *World) Apply(c Change) {
	switch c.Kind {
	case ChangeJoin:
		w.Join()
	case ChangeLeave:
		w.Leave(c.Player)
	case ChangeInput:
		w.Input(c.Player, c.Input)
	case ChangeStep:
		w.Step(c.DtMs)
	case ChangeCommand:
		_ = w.Command(*c.Command) // Only a command that was obeyed is logged.
	case ChangeSettings:
		w.Tune(c.Values)
	}
}

func (w *World) isSeated(id PlayerID) bool { return int(id) < len(w.seated) && w.seated[id] }

func (w *World) log(c Change) {
	if w.Log != nil {
		w.Log(c)
	}
}
