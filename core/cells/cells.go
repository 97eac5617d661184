// Package cells is the game of cells that eat, split and feed.
//
// An input's X and Y are the aim, in map coordinates. docs/cells.md has the rules.
package cells

import "github.com/morula-engine/morula/core"

// Definition returns the game, for a server or for core.NewWorld.
func Definition() core.Definition {
	return core.Definition{
		Name:     "cells",
		Version:  1,
		Settings: core.SettingsOf[settings](),
		Modes:    modes(),
		New:      func(config core.Config) core.Game { return newGame(config) },
	}
}

// HeldFeed is the bit of core.Input.Held that keeps feeding.
const HeldFeed = 1

// The game's own actions.
const (
	// ActionSplit queues Arg split presses.
	ActionSplit = core.FirstGameAction + iota
	// ActionFeed queues Arg volleys.
	ActionFeed
	// ActionLock turns the line lock on or off.
	ActionLock
	// ActionSwitch steers the other half, or spawns it, in a mode with dual control.
	ActionSwitch
	// ActionMinionSplit queues Arg split presses for each of the person's minions.
	ActionMinionSplit
	// ActionMinionFeed queues Arg volleys for each of them.
	ActionMinionFeed
	// ActionMinionFreeze stops them, or lets them follow the aim again.
	ActionMinionFreeze
)

// The kinds of entity.
const (
	KindPlayer = iota
	// KindTwin is a cell of a person's second half.
	KindTwin
	KindPellet
	KindVirus
	KindEjected
	KindDead
	KindMother
)
