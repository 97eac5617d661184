// Package core is the contract between a game and the server that hosts it.
//
// A game implements [Game], and is registered with a [Definition]. The host changes
// it only through a [World], which checks and logs each change, and reads what to
// send to clients from its [Scene]. [Rand] and the maths functions give the same
// bits on every machine, so that a log of those changes replays exactly.
//
// A game uses no socket, clock or file, starts no goroutine and takes no lock.
// Package kit has helpers for writing one, and package gametest tests it.
package core

import "io/fs"

// Definition registers a game with a server.
type Definition struct {
	// Name is the game's key in configs and addresses, in lower case.
	Name string
	// Extends, if set, names the game that this one adds rules to. Any client or
	// protocol that can show that game can show this one.
	Extends string
	// Version is the simulation's version. Raise it whenever the same seed and
	// changes would give another world, so that old input logs are not misread.
	Version int
	// Settings are the game's own; see SettingsOf. Every game also has RoomSettings.
	Settings []Setting
	// Modes are named changes to the defaults. The first is used when none is named.
	Modes []Mode
	// Adjustable lists what the host of a private room may change, unless the operator sets other bounds.
	Adjustable []Bound
	// Check, if set, refuses values that are each in range but do not go together.
	Check func(Values) error
	// Spec, if set, returns what Game.Spec would for these values, so that a
	// server can check settings without building a world.
	Spec func(Values) Spec
	// Commands are those that operators can give to a running game. A game that has any must be a Commander.
	Commands []CommandDef
	// CumulativeScore says that Standing.Score adds up over a player's lives, with
	// the earlier lives' points in Standing.Base. A life then records only the rest.
	CumulativeScore bool
	// Match is nil for an open world, which people enter and leave at any time.
	Match *Match
	// Client holds the game's browser files, starting at game.js.
	Client fs.FS
	// New makes a world from values that Resolve returned.
	New func(Config) Game
	// Load, if set, makes a world again from what its Game, a Saver, saved. Config has the world's seed,
	// and the values that it had then. Load places the fixed entities in the scene; any events and
	// messages are dropped. The data is untrusted, and may be of an earlier release.
	Load func(Config, []byte) (Game, error)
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
	// Scene is where the game puts its entities, events and messages.
	Scene *Scene
	// Parties says who plays together. It changes between steps.
	Parties *Parties
	// Executor runs the game's parallel tasks. The number of threads must not change the result.
	Executor Executor
}

// PlayerID names a person or a bot within one world. The game hands them out,
// from 1, and may reuse one after its player has left. Zero is nobody.
type PlayerID uint16

// Game is one running world. Join, Leave, Input and Step change it, and a host
// calls them only through World. The other methods never change it.
//
// A game may also be an Identifier, a TeamJoiner, a Receiver, a Commander, a Tuner, a Saver or a Limiter.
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
	// Hash returns a hash of the whole world, to compare two runs.
	Hash() uint64
}

// Standing is a player's row on the leaderboard and dot on the minimap.
type Standing struct {
	Player PlayerID
	Score  float32
	// Base is the part of Score that the current life did not earn, such as a
	// starting size or the points of earlier lives. See World.LifeScore.
	Base float32
	X, Y float32
	// Alive is true from a spawn to the end of that life. A game may ignore
	// ActionSpawn, so only a change from false to true shows that one took place.
	Alive, Bot bool
}
