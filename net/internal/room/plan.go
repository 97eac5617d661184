package room

import (
	"errors"
	"fmt"
	"regexp"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/morula-engine/morula/core"
)

// Config describes one of the operator's rooms. Overflow rooms and players' lobbies copy it.
type Config struct {
	Name string
	Game core.Definition
	// Mode is empty for the game's first, and Values change its settings.
	Mode   string
	Values core.Values
}

// plan is a resolved Config. The waiting room's has no game.
type plan struct {
	Config
	settings      core.RoomSettings
	shownSettings *structpb.Struct
	seats         int
	meters        meters
	// copies counts the rooms opened from this plan, under the hub's lock.
	copies uint64
}

func (p *plan) hasGame() bool { return p.Game.New != nil }

// Names go into addresses, tokens and file names.
const (
	namePattern = `^[\pL\pN][\pL\pM\pN _.-]{0,47}$`
	gamePattern = `^[a-z][a-z0-9_-]{0,31}$`
	minPeriodMs = 1
)

func newPlan(config Config) (*plan, error) {
	switch {
	case !regexp.MustCompile(namePattern).MatchString(config.Name):
		return nil, errors.New("a name must be 1 to 48 letters, digits, spaces, dots, dashes and underscores, starting with a letter or digit")
	case !regexp.MustCompile(gamePattern).MatchString(config.Game.Name) || config.Game.New == nil:
		return nil, fmt.Errorf("its game %q needs a constructor, and a name of lower-case letters, digits and dashes", config.Game.Name)
	}
	p, err := resolve(config)
	if err != nil {
		return nil, err
	}
	// The directory shows a room's seats before it has a world.
	spec := core.NewWorld(p.Game, p.Values, 1, nil).Game().Spec()
	if !(spec.StepMs >= minPeriodMs && spec.SendMs >= minPeriodMs) || spec.Seats < 1 {
		return nil, fmt.Errorf("%s must have a seat, and step and send periods of at least %d ms", p.Game.Name, minPeriodMs)
	}
	if match := p.Game.Match; match != nil && match.MinPlayers > spec.Seats {
		return nil, fmt.Errorf("%s needs %d players but has %d seats", p.Game.Name, match.MinPlayers, spec.Seats)
	}
	p.seats = spec.Seats
	return p, nil
}

func resolve(config Config) (*plan, error) {
	mode, err := config.Game.Mode(config.Mode)
	if err != nil {
		return nil, err
	}
	config.Mode = mode.Name
	if config.Values, err = config.Game.Resolve(mode.Name, config.Values); err != nil {
		return nil, err
	}
	shown, err := structpb.NewStruct(config.Values)
	if err != nil {
		return nil, err
	}
	return &plan{Config: config, settings: core.Read[core.RoomSettings](config.Values), shownSettings: shown}, nil
}
