package room

import (
	"cmp"
	"maps"
	"slices"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/pool"
)

// Custom is how a room that a player made differs from its template. It is replaced, and never changed. Its JSON form is stored.
type Custom struct {
	// Mode is empty for the template's.
	Mode    string      `json:"mode,omitempty"`
	Changes core.Values `json:"changes,omitempty"`
	// Matches gives a private room of an open-world game a lobby and matches, for as long as the room lasts.
	Matches bool `json:"matches,omitempty"`
}

// IsZero reports whether the room is just like its template.
func (c Custom) IsZero() bool { return c.Mode == "" && len(c.Changes) == 0 && !c.Matches }

// Bounds say what players may choose in the rooms that they make of one game.
type Bounds struct {
	// Modes are all of the game's but its big worlds if nil, and Settings its Adjustable ones.
	Modes    []string
	Settings []core.Bound
}

// customRules are a room's own rules, with what they were made from.
type customRules struct {
	Custom
	base, rules *Rules
}

// Modes lists the modes in which players may make a room like this one.
func (t *Template) Modes() (names []string) {
	site := t.shared.site.Load()
	if site.NoPlayerRooms {
		return nil
	}
	if names = site.Bounds[t.Game.Name].Modes; names != nil {
		return names
	}
	return t.defaultModes()
}

// listDefaultModes leaves out the big worlds of other modes, a few of which would take a whole server.
func (t *Template) listDefaultModes() (names []string) {
	for _, mode := range t.Game.Modes {
		if mode.Name == t.Mode || !t.isBigWorld(mode.Name) {
			names = append(names, mode.Name)
		}
	}
	if names == nil {
		return []string{t.Mode}
	}
	return names
}

func (t *Template) isBigWorld(mode string) bool {
	values, err := t.Game.Resolve(mode, nil)
	if err != nil {
		return false
	}
	spec, _ := t.Game.SpecOf(values) // A mode that cannot run is refused when it is chosen.
	return spec.Slots > pool.NarrowSlots
}

func (t *Template) bounds() []core.Bound {
	if given := t.shared.site.Load().Bounds[t.Game.Name].Settings; given != nil {
		return given
	}
	return slices.Concat([]core.Bound{{Name: "MATCH_TIME", Max: maxDefaultMatchSeconds}}, t.Game.Adjustable)
}

func (t *Template) shownBounds() (shown []*control.Bound) {
	settings := t.Game.AllSettings()
	for _, bound := range t.bounds() {
		if i := slices.IndexFunc(settings, func(s core.Setting) bool { return s.Name == bound.Name }); i >= 0 {
			shown = append(shown, &control.Bound{Name: bound.Name, Min: bound.Min, Max: bound.Max, Whole: settings[i].Whole, Help: settings[i].Help})
		}
	}
	return shown
}

// CheckCustom holds a player's choices to the operator's bounds, and returns them as the game spells them.
func (t *Template) CheckCustom(asked Custom) (custom Custom, _ *control.Problem) {
	mode, err := t.Game.Mode(cmp.Or(asked.Mode, t.Mode))
	if err != nil || !slices.Contains(t.Modes(), mode.Name) {
		return custom, control.Problemf(control.Reason_REASON_NOT_ALLOWED, "players may make no room of the mode %.40q here", cmp.Or(asked.Mode, t.Mode))
	}
	if custom.Matches = asked.Matches; mode.Name != t.Mode {
		custom.Mode = mode.Name
	}
	base := t.Rules()
	plain, err := t.customize(base, custom)
	chosen := plain
	if err == nil && len(asked.Changes) > 0 {
		chosen, err = t.customize(base, Custom{custom.Mode, asked.Changes, custom.Matches})
	}
	if err != nil {
		return custom, control.Problemf(control.Reason_REASON_NOT_ALLOWED, "%.300s", err)
	}
	custom.Changes = maps.Clone(chosen.Values)
	maps.DeleteFunc(custom.Changes, func(name string, value any) bool { return value == plain.Values[name] })
	bounds := t.bounds()
	for name, value := range custom.Changes {
		switch i := slices.IndexFunc(bounds, func(b core.Bound) bool { return b.Name == name }); {
		case i < 0:
			return custom, control.Problemf(control.Reason_REASON_NOT_ALLOWED, "players may not change %s here", name)
		case !bounds[i].Allows(value):
			return custom, control.Problemf(control.Reason_REASON_NOT_ALLOWED, "%s must be from %v to %v here", name, bounds[i].Min, bounds[i].Max)
		}
	}
	return custom, nil
}

// customize lays a player's choices over the template's rules. In another mode, only the operator's changes to what
// every room has still hold, such as that the chat is off.
func (t *Template) customize(base *Rules, custom Custom) (*Rules, error) {
	if custom.IsZero() {
		return base, nil
	}
	kept := base.Values
	if custom.Mode != "" {
		standard, _ := t.Game.Resolve(t.Mode, nil) // If the mode cannot run unchanged, all of them hold.
		kept = core.Values{}
		for _, setting := range core.SettingsOf[core.RoomSettings]() {
			if value := base.Values[setting.Name]; value != standard[setting.Name] {
				kept[setting.Name] = value
			}
		}
	}
	var timed core.Values
	if custom.Matches && base.MatchSeconds == 0 {
		timed = core.Values{"MATCH_TIME": defaultMatchSeconds}
	}
	return t.playerRules(base, cmp.Or(custom.Mode, t.Mode), kept, timed, custom.Changes)
}

// playerRules makes rules that a player chose. They are not tried, since a trial is dear and is remembered for good.
func (t *Template) playerRules(base *Rules, mode string, changes ...core.Values) (*Rules, error) {
	rules, err := t.resolve(mode, changes...)
	if err != nil {
		return nil, err
	}
	spec, err := t.Game.SpecOf(rules.Values)
	rules.Seats, rules.Teams, rules.WantsIdentity = spec.Seats, spec.Teams, base.WantsIdentity
	return rules, err
}

func (r *Room) setCustom(custom Custom) {
	if custom.IsZero() {
		r.custom.Store(nil)
	} else {
		r.custom.Store(&customRules{Custom: custom})
	}
}

func (r *Room) customized() Custom {
	if own := r.custom.Load(); own != nil {
		return own.Custom
	}
	return Custom{}
}

// Rules returns the room's latest rules: its template's, with its maker's choices for as long as those still fit.
func (r *Room) Rules() *Rules {
	for {
		base, own := r.Template.Rules(), r.custom.Load()
		if own == nil {
			return base
		} else if own.base == base {
			return own.rules
		}
		rules, err := r.Template.customize(base, own.Custom)
		if err != nil {
			rules = cmp.Or(own.rules, base)
		}
		r.custom.CompareAndSwap(own, &customRules{own.Custom, base, rules})
	}
}
