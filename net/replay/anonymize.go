package replay

import (
	"errors"
	"fmt"

	"github.com/morula-engine/morula/core"
)

// Anonymizer is a core.Identifier whose saves may go in an input log. A log holds no names, guest ids or
// accounts, and only the game knows where it keeps them. So the log of any other Identifier holds no save.
type Anonymizer interface {
	// Anonymize replaces each Name, Guest and Account that the game has kept with pseudonym of it, and drops
	// any text that was made from them. It is called on a copy of the world, and must not change its hash.
	Anonymize(pseudonym func(string) string)
}

// whyNoSave returns nil if a log may hold this world's save.
func whyNoSave(world *core.World) error {
	if !world.CanSave() {
		return errors.New("the game cannot be saved")
	}
	if _, ok := world.Game().(Anonymizer); world.WantsIdentity() && !ok {
		return errors.New("its log would start from a save, which may hold players' names: the game needs an Anonymize method (see docs/input-logs.md)")
	}
	return nil
}

// anonymizeSave returns h.Save with pseudonyms in place of identities.
func anonymizeSave(game core.Definition, h Header, hide pseudonyms) (save []byte, err error) {
	defer catchPanic(&err)
	world, err := core.LoadWorld(game, h.Values, h.Save, nil)
	if err != nil {
		return nil, fmt.Errorf("the world's save does not load: %w", err)
	}
	hash := world.Game().Hash()
	world.Game().(Anonymizer).Anonymize(hide.of)
	if world.Game().Hash() != hash {
		return nil, errors.New("the game's Anonymize changed the world's hash")
	}
	return world.Save(nil), nil
}

// catchPanic, when deferred, turns a game's panic into an error.
func catchPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the game panicked: %v", cause)
	}
}
