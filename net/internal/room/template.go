package room

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/chat"
	"github.com/morula-engine/morula/net/internal/wire"
)

// Config describes one of the operator's rooms.
type Config struct {
	Name string
	Game core.Definition
	// Mode is empty for the game's first, and Values change its settings.
	Mode   string
	Values core.Values
	Listing
}

// Listing says how players find one of the operator's rooms and its copies.
type Listing struct {
	Title, Password string
	Unlisted        bool
}

// Template is a checked Config. The operator's room, its overflow copies and the rooms that players make like it all share one.
type Template struct {
	Name, Mode string
	// Game is empty for the waiting room.
	Game core.Definition
	// Paused is how a new copy starts.
	Paused atomic.Bool

	shared  *Shared
	latest  atomic.Pointer[Rules]
	listing atomic.Pointer[Listing]
	metrics *roomMetrics
	// defaultModes lists them when it is first called.
	defaultModes func() []string
}

// Rules are a template's settings at one time. They are replaced, and never changed.
type Rules struct {
	core.RoomSettings
	// Values has every setting.
	Values       core.Values
	Mode         string
	Seats, Teams int
	// WantsIdentity says that the game is a core.Identifier.
	WantsIdentity bool

	// changes has the game's settings that differ from the mode's.
	changes core.Values
	// shown is the settings as clients get them.
	shown   *Message
	minimap wire.MinimapScope
}

// WaitingRoomName is not a name that an operator can give.
const WaitingRoomName = "(waiting)"

// Names go into addresses, tokens and file names.
// A count in the pattern would compile to megabytes.
const maxRoomName = 48

var (
	namePattern = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN _.-]*$`)
	gamePattern = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,31}$`)
)

// NewTemplate checks a config, and gives its template metrics.
func (s *Shared) NewTemplate(config Config) (*Template, error) {
	return s.withMetrics(s.CheckConfig(config))
}

func (s *Shared) withMetrics(t *Template, err error) (*Template, error) {
	if err == nil {
		t.metrics = s.metrics.of(t.Name)
	}
	return t, err
}

// CheckConfig returns a template that can be read, but can have no rooms.
func (s *Shared) CheckConfig(config Config) (*Template, error) {
	switch {
	case !namePattern.MatchString(config.Name) || utf8.RuneCountInString(config.Name) > maxRoomName:
		return nil, errors.New("a name must be 1 to 48 letters, digits, spaces, dots, dashes and underscores, starting with a letter or digit")
	case utf8.RuneCountInString(config.Title) > maxListedTitle || len(config.Password) > maxPasswordBytes:
		return nil, fmt.Errorf("a title has at most %d characters, and a password %d bytes", maxListedTitle, maxPasswordBytes)
	case !gamePattern.MatchString(config.Game.Name) || config.Game.New == nil:
		return nil, fmt.Errorf("its game %q needs a constructor, and a name of lower-case letters, digits and dashes", config.Game.Name)
	}
	if client := config.Game.Client; client != nil {
		if _, err := fs.Stat(client, "game.js"); err != nil {
			return nil, fmt.Errorf("its game %q has no game.js at the root of its Client: use fs.Sub", config.Game.Name)
		}
	}
	return s.newTemplate(config)
}

// NewWaitingRoom returns the template of a room with chat and no game.
func (s *Shared) NewWaitingRoom() (*Template, error) {
	return s.withMetrics(s.newTemplate(Config{Name: WaitingRoomName}))
}

func (s *Shared) newTemplate(config Config) (*Template, error) {
	mode, err := config.Game.Mode(config.Mode)
	if err != nil {
		return nil, err
	}
	t := &Template{Name: config.Name, Mode: mode.Name, Game: config.Game, shared: s}
	t.defaultModes = sync.OnceValue(t.listDefaultModes)
	rules, err := t.NewRules(config.Values)
	if err != nil {
		return nil, err
	}
	t.SetRules(rules)
	t.SetListing(config.Listing)
	return t, nil
}

// Close removes the template's metrics.
func (t *Template) Close() { t.shared.metrics.forget(t.Name) }

// HasGame is false for the waiting room.
func (t *Template) HasGame() bool { return t.Game.New != nil }

// Rules returns the latest rules.
func (t *Template) Rules() *Rules { return t.latest.Load() }

// SetRules replaces them. An open room follows at its next Operator.ApplyRules.
func (t *Template) SetRules(rules *Rules) { t.latest.Store(rules) }

// Listing returns the latest listing.
func (t *Template) Listing() Listing { return *t.listing.Load() }

// SetListing replaces it. Those who are in the room stay.
func (t *Template) SetListing(listing Listing) {
	listing.Title = chat.Clean(listing.Title, maxListedTitle, false)
	t.listing.Store(&listing)
}

// History returns the tick times of all the template's rooms for so many whole seconds, oldest first.
func (t *Template) History(seconds int) []Second { return t.metrics.history.last(seconds) }

// CleanText returns a name or a title as others may see it, which is nothing if the filter catches it.
func (t *Template) CleanText(text string, length int) string {
	return t.shared.text.Load().filter.Blank(chat.Clean(text, length, t.Rules().PlainText))
}

// NewRules checks changes to the settings of the template's mode.
func (t *Template) NewRules(changes core.Values) (*Rules, error) {
	rules, err := t.resolve(t.Mode, changes)
	if err != nil || !t.HasGame() {
		return rules, err
	}
	return rules, t.try(rules)
}

// resolve returns rules that lack what only a world can tell.
func (t *Template) resolve(mode string, changes ...core.Values) (*Rules, error) {
	values, err := t.Game.Resolve(mode, changes...)
	if err != nil {
		return nil, err
	}
	rules := &Rules{RoomSettings: core.Read[core.RoomSettings](values), Values: values, Mode: mode, Seats: waitingRoomSeats}
	scope := slices.Index([]string{wire.ScopeAll: "all", wire.ScopeTeam: "team", wire.ScopeParty: "party"}, strings.ToLower(rules.MinimapShows))
	if scope < 0 {
		return nil, fmt.Errorf("setting MINIMAP_SHOWS is %q: it must be all, team or party", rules.MinimapShows)
	}
	rules.minimap = wire.MinimapScope(scope)
	shown, err := structpb.NewStruct(values)
	if rules.shown = (&Message{Body: &control.ServerMessage{Body: &control.ServerMessage_Settings{Settings: shown}}}); err != nil || !t.HasGame() {
		return rules, err
	}
	standard, _ := t.Game.Resolve(mode, nil) // If a mode cannot run unchanged, all its settings count as changes.
	rules.changes = t.differences(values, standard)
	if limit := "MATCH_TIME"; t.Game.Match != nil && values[limit] != standard[limit] && standard != nil { // Scores depend on it.
		if rules.changes == nil {
			rules.changes = core.Values{}
		}
		rules.changes[limit] = values[limit]
	}
	return rules, nil
}

// differences returns those of the game's own settings in values that are not as in base, or nil.
func (t *Template) differences(values, base core.Values) (different core.Values) {
	for _, setting := range t.Game.Settings {
		if value := values[setting.Name]; value != base[setting.Name] {
			if different == nil {
				different = core.Values{}
			}
			different[setting.Name] = value
		}
	}
	return different
}

// trial is what a world with certain settings turned out to be.
type trial struct {
	seats, teams  int
	wantsIdentity bool
}

// try builds a world, so that settings on which the game panics are refused here and not in a room.
// Rooms with the same game and settings share one trial.
func (t *Template) try(rules *Rules) error {
	key := fmt.Sprint(t.Game.Name, rules.Values)
	known, tried := t.shared.trials.Load(key)
	if !tried {
		var result trial
		def := t.Game
		def.Spec = func(values core.Values) core.Spec { // SpecOf turns a panic into an error.
			world := core.NewWorld(t.Game, values, 1, nil)
			result.wantsIdentity = world.WantsIdentity()
			return world.Game().Spec()
		}
		spec, err := def.SpecOf(rules.Values)
		if err != nil {
			return err
		}
		result.seats, result.teams = spec.Seats, spec.Teams
		known, _ = t.shared.trials.LoadOrStore(key, result)
	}
	result := known.(trial)
	rules.Seats, rules.Teams, rules.WantsIdentity = result.seats, result.teams, result.wantsIdentity
	return nil
}
