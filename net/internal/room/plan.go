package room

import (
	"errors"
	"fmt"
	"regexp"
	"sync/atomic"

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
	Name, Mode string
	Game       core.Definition
	latest     atomic.Pointer[rules]
	meters     meters
	// paused is how a new copy starts.
	paused atomic.Bool
	// copies counts the rooms opened from this plan, under the hub's lock.
	copies uint64
}

// rules are a plan's settings at one time. They are replaced, and never changed.
type rules struct {
	core.RoomSettings
	values core.Values
	shown  *structpb.Struct
	seats  int
}

func (p *plan) rules() *rules { return p.latest.Load() }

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
	return resolve(config)
}

func resolve(config Config) (*plan, error) {
	mode, err := config.Game.Mode(config.Mode)
	if err != nil {
		return nil, err
	}
	p := &plan{Name: config.Name, Mode: mode.Name, Game: config.Game}
	first, err := p.newRules(config.Values)
	p.latest.Store(first)
	return p, err
}

// newRules checks changes to the settings of the plan's mode.
func (p *plan) newRules(changes core.Values) (*rules, error) {
	values, err := p.Game.Resolve(p.Mode, changes)
	if err != nil {
		return nil, err
	}
	made := &rules{RoomSettings: core.Read[core.RoomSettings](values), values: values, seats: waitingRoomSeats}
	if made.shown, err = structpb.NewStruct(values); err != nil || !p.hasGame() {
		return made, err
	}
	// The directory shows a room's seats before it has a world.
	spec := core.NewWorld(p.Game, values, 1, nil).Game().Spec()
	if !(spec.StepMs >= minPeriodMs && spec.SendMs >= minPeriodMs) || spec.Seats < 1 {
		return nil, fmt.Errorf("%s must have a seat, and step and send periods of at least %d ms", p.Game.Name, minPeriodMs)
	}
	if match := p.Game.Match; match != nil && match.MinPlayers > spec.Seats {
		return nil, fmt.Errorf("%s needs %d players but has %d seats", p.Game.Name, match.MinPlayers, spec.Seats)
	}
	made.seats = spec.Seats
	return made, nil
}
