// Package cells is the game of cells that eat, split and feed.
//
// An input's X and Y are the aim, in map coordinates. docs/cells.md has the rules.
// A [Variant] adds rules of your own.
//
// Game.step lists the phases of a step, most of which have a file of their own. A seat is a
// person, bot or minion, and a player is one set of cells with one aim: dual control gives a seat two.
package cells

import "github.com/morula-engine/morula/core"

// Definition returns the game, for a server or for core.NewWorld.
func Definition() core.Definition {
	return core.Definition{
		Name:       "cells",
		Version:    1,
		Settings:   core.SettingsOf[settings](),
		Modes:      modes(),
		Commands:   commands(),
		Adjustable: adjustable(),
		Spec:       func(values core.Values) core.Spec { return specOf(core.Read[settings](values)) },
		New:        func(config core.Config) core.Game { return newGame(config) },
		Load:       func(config core.Config, data []byte) (core.Game, error) { return load(newGame(config), data) },
	}
}

// HeldFeed is the bit of core.Input.Held that keeps feeding.
const HeldFeed = 1

// The game's own actions.
const (
	// ActionSplit queues Arg split presses.
	ActionSplit = core.FirstGameAction + iota
	// ActionFeed queues Arg feed presses.
	ActionFeed
	// ActionLock turns the line lock on or off.
	ActionLock
	// ActionSwitch steers the other half, or spawns it, in a mode with dual control.
	ActionSwitch
	// ActionMinionSplit queues Arg split presses for each of the person's minions.
	ActionMinionSplit
	// ActionMinionFeed queues Arg feed presses for each of the person's minions.
	ActionMinionFeed
	// ActionMinionFreeze toggles whether the person's minions stand still or follow the aim.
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
	// KindMarker is not a cell, but a Marker that a variant shows.
	KindMarker
)
