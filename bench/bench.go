// Package bench measures the engine: it times workloads, plays scenarios and
// puts a server under load. Each command of the morula binary has one function here.
package bench

import (
	"cmp"
	"errors"

	"github.com/morula-engine/morula/core"
)

// ErrInput marks an error that a bad file or name caused.
var ErrInput = errors.New("bad input")

type inputError struct{ error }

func (inputError) Is(target error) bool { return target == ErrInput }

func (e inputError) Unwrap() error { return e.error }

const tickMs = 50

// scriptedValues resolves a cell mode as scripts want it: with no bots, no dual
// control and no restarts, unless changes ask for them.
func scriptedValues(game core.Definition, mode string, players int, changes core.Values) (core.Values, error) {
	scripted := core.Values{"BOTS": 0, "DUAL_ENABLED": false, "WORLD_RESTART_MULT": 1e9, "MAX_PLAYERS": max(players, 1)}
	return game.Resolve(cmp.Or(mode, "default"), scripted, changes)
}
