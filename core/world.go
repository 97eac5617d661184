package core

// MaxStepMs is the most real time that one step makes up for. After a longer
// stall the rest is dropped, so that catching up cannot cause the next stall.
const MaxStepMs = 250

// Change is one thing done to a world. A world's definition, values and seed,
// and its changes in order, decide all that happens in it.
type Change struct {
	Kind   ChangeKind
	Team   Team
	Player PlayerID
	Party  Party
	Input  Input
	DtMs   float64

	Command  *Command
	Values   Values
	Identity *Identity
	Message  *Message
}

// ChangeKind says which fields of a Change count.
type ChangeKind uint8

const (
	// ChangeJoin seats a person. In a log, Player is the id that they were given.
	// Identity is set only if the game is an Identifier, and Team only if the host chose one.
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
	// ChangeMessage passes Message from Player to the game.
	ChangeMessage
	// ChangeParty puts Player in Party.
	ChangeParty
)

// World wraps a game, and is the only way in which a host changes it. It refuses
// invalid changes, so that no game has to, and logs the rest.
type World struct {
	// Log, if set, is called with each change that took effect.
	Log func(Change)

	// What an input needs comes first, in one cache line.
	game    Game
	seated  []bool
	scene   Scene
	def     Definition
	seed    uint64
	parties Parties
}

// NewWorld starts a game with values from its Resolve. A nil executor means one thread.
func NewWorld(def Definition, values Values, seed uint64, executor Executor) *World {
	if executor == nil {
		executor = oneThread{}
	}
	w := &World{def: def, seed: seed, seated: make([]bool, 0, 256)}
	w.game = def.New(Config{Values: values, Seed: seed, Scene: &w.scene, Parties: &w.parties, Executor: executor})
	return w
}

// Game returns the game, to be read.
func (w *World) Game() Game { return w.game }

// Scene returns the game's scene. Its lists keep growing until the caller clears it.
func (w *World) Scene() *Scene { return &w.scene }

// Join seats an anonymous person, and returns 0 when the world is full.
func (w *World) Join() PlayerID { return w.JoinAs(Identity{}) }

// Leave unseats a person.
func (w *World) Leave(id PlayerID) {
	if w.isSeated(id) {
		w.seated[id] = false
		w.game.Leave(id)
		w.parties.set(id, 0)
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
		w.scene.Outbox.renewBudgets()
		w.log(Change{Kind: ChangeStep, DtMs: dtMs})
	}
}

// LifeScore returns the score to record for a player who leaves with this standing.
// In a match that is Score. In an open world it is what EventDied.Value is for a life
// that ends: 0 if the life has gained nothing, and otherwise Score, less Base if the
// game has a CumulativeScore.
func (w *World) LifeScore(row Standing) float32 {
	switch {
	case w.def.Match != nil:
		return row.Score
	case row.Score <= row.Base:
		return 0
	case w.def.CumulativeScore:
		return row.Score - row.Base // Even between lives, when a shot that was still in flight may score.
	case row.Alive:
		return row.Score
	}
	return 0
}

// Apply repeats a logged change.
func (w *World) Apply(c Change) {
	switch c.Kind {
	case ChangeJoin:
		var who Identity
		if c.Identity != nil {
			who = *c.Identity
		}
		w.JoinTeam(who, c.Team)
	case ChangeParty:
		w.SetParty(c.Player, c.Party)
	case ChangeLeave:
		w.Leave(c.Player)
	case ChangeInput:
		w.Input(c.Player, c.Input)
	case ChangeStep:
		w.Step(c.DtMs)
	case ChangeCommand:
		_, _ = w.runCommand(*c.Command) // Only a command that succeeded is logged.
	case ChangeSettings:
		w.Tune(c.Values)
	case ChangeMessage:
		_ = w.Message(c.Player, *c.Message) // Only a message that was accepted is logged.
	}
}

func (w *World) isSeated(id PlayerID) bool { return int(id) < len(w.seated) && w.seated[id] }

func (w *World) log(c Change) {
	if w.Log != nil {
		w.Log(c)
	}
}
