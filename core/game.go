// Package core says what a game is: its settings, its inputs, and how it shows
// its world. It also has the seeded random numbers and portable maths that make
// a world the same on every machine.
//
// A game knows no socket, clock or file, starts no goroutine and takes no lock.
// One goroutine at a time calls it.
package core

import "io/fs"

// Definition registers a game with a server.
type Definition struct {
	// Name is the game's key in configs and addresses, in lower case.
	Name string
	// Version is the simulation's version. Raise it whenever the same seed and
	// changes would give another world, so that old input logs are not misread.
	Version int
	// Settings are the game's own; see SettingsOf. Every game also has RoomSettings.
	Settings []Setting
	// Modes are named changes to the defaults. The first is used when none is named.
	Modes []Mode
	// Check, if set, refuses values that are each in range but do not go together.
	Check func(Values) error
	// Match is nil for an open world, which people enter and leave at any time.
	Match *Match
	// Client holds the game's browser files, starting at game.js.
	Client fs.FS
	// New makes a world from values that Resolve returned.
	New func(Config) Game
}

// Match describes a game that starts from a lobby and has an end. The host
// makes a new Game for each match, and the game ends it with EventMatchOver.
type Match struct {
	// MinPlayers is how many people must be seated. Bots may fill the rest.
	MinPlayers int
	// HostStarts lets the lobby's host start, rather than waiting for all to be ready.
	HostStarts bool
}

// Config is all that a new world depends on.
type Config struct {
	Values Values
	Seed   uint64
	// Scene is where the game shows itself.
	Scene *Scene
	// Executor lends the game threads, which must not change the result.
	Executor Executor
}

// PlayerID names a person or a bot within one world. The game hands them out,
// from 1, and may reuse one after its player has left. Zero is nobody.
type PlayerID uint16

// Game is one running world. Join, Leave, Input and Step change it, and a host
// calls them only through World. The other methods never change it.
type Game interface {
	// Spec returns what stays the same for the life of the world.
	Spec() Spec
	// Join seats a person, who watches until ActionSpawn (or, in a match, plays
	// from the first step). It returns 0 when the world is full.
	Join() PlayerID
	// Leave frees a person's seat.
	Leave(PlayerID)
	// Input applies one input of a seated person.
	Input(PlayerID, Input)
	// Step advances the world by dtMs of real time, which is at most MaxStepMs.
	Step(dtMs float64)
	// Show appends everything that moves to the scene's emptied Moving columns.
	Show()
	// View describes what a seated person sees. It may be called for different
	// people from several goroutines at once.
	View(PlayerID, *View)
	// Standings appends one row for each person and bot.
	Standings([]Standing) []Standing
	// Hash sums up the whole world, to compare two runs.
	Hash() uint64
}

// Spec holds a world's periods and sizes.
type Spec struct {
	// StepMs is the time between steps, and SendMs between state updates.
	StepMs, SendMs float64
	// InputMs is the time between a client's inputs, and BatchMs between the
	// messages that carry them.
	InputMs, BatchMs float64
	// InputMoves says that each input moves its player by InputMs, so that a
	// client can predict it exactly. The host then grants inputs by its own
	// clock. Otherwise an input only sets a course, and Step does the moving.
	InputMoves bool
	// Seats is the most people at once.
	Seats int
	// Slots bounds the slot numbers of the entities' ids.
	Slots int
	// The map reaches HalfWidth and HalfHeight from the origin; y points down.
	HalfWidth, HalfHeight float32
	// Quantum is the unit to which positions and sizes are rounded for viewers.
	Quantum float32
}

// Standing is a player's row on the leaderboard and dot on the minimap.
type Standing struct {
	Player     PlayerID
	Score      float32
	X, Y       float32
	Alive, Bot bool
}
