package core

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Mode is a named set of changes to a game's defaults.
type Mode struct {
	Name   string
	Values Values
}

// AllSettings lists the game's own settings and then those of every room.
func (d Definition) AllSettings() []Setting {
	return slices.Concat(d.Settings, SettingsOf[RoomSettings]())
}

// Mode finds a mode by name, in any letter case. The empty name is the first
// mode, and a game with no modes has one called "default".
func (d Definition) Mode(name string) (Mode, error) {
	modes := d.Modes
	if len(modes) == 0 {
		modes = []Mode{{Name: "default"}}
	}
	var names []string
	for _, mode := range modes {
		if name == "" || strings.EqualFold(strings.TrimSpace(name), mode.Name) {
			return mode, nil
		}
		names = append(names, mode.Name)
	}
	return Mode{}, fmt.Errorf("%s has no mode %q: it has %s", d.Name, name, strings.Join(names, ", "))
}

// Resolve returns a value for every setting: the default, changed by the mode
// and then by each set of changes in turn. An error names the key and what is allowed.
func (d Definition) Resolve(mode string, changes ...Values) (Values, error) {
	found, err := d.Mode(mode)
	if err != nil {
		return nil, err
	}
	settings := d.AllSettings()
	values := make(Values, len(settings))
	for _, s := range settings {
		values[s.Name] = s.Default
	}
	for _, layer := range append([]Values{found.Values}, changes...) {
		if err := d.overlay(values, layer, settings); err != nil {
			return nil, err
		}
	}
	if d.Check != nil {
		if err := d.Check(values); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (d Definition) overlay(values, layer Values, settings []Setting) error {
	spelled := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(layer)) {
		i := slices.IndexFunc(settings, func(s Setting) bool { return strings.EqualFold(s.Name, strings.TrimSpace(key)) })
		if i < 0 {
			return fmt.Errorf("unknown setting %q: the nearest that %s has are %s", key, d.Name, nearestNames(key, settings))
		}
		s := settings[i]
		if first, twice := spelled[s.Name]; twice {
			return fmt.Errorf("setting %s is given twice, as %q and %q", s.Name, first, key)
		}
		spelled[s.Name] = key
		value, ok := s.accept(layer[key])
		if !ok {
			return fmt.Errorf("setting %s is %s: it must be %s", s.Name, quoted(layer[key]), s.Allowed())
		}
		values[s.Name] = value
	}
	return nil
}

func quoted(value any) string {
	switch value := value.(type) {
	case nil:
		return "null"
	case string:
		return fmt.Sprintf("%.80q", value)
	case []any:
		return "a list"
	case map[string]any:
		return "an object"
	}
	return fmt.Sprint(value)
}

// nearestNames ranks settings by the share of letter pairs that they have in common with key.
func nearestNames(key string, settings []Setting) string {
	const shown = 3
	key = strings.ToUpper(key)
	likeness := func(name string) (shared int) {
		for i := 1; i < len(name); i++ {
			if strings.Contains(key, name[i-1:i+1]) {
				shared++
			}
		}
		return 1000 * shared / (len(name) + len(key))
	}
	var names []string
	for _, s := range settings {
		names = append(names, s.Name)
	}
	slices.SortStableFunc(names, func(a, b string) int { return likeness(b) - likeness(a) })
	return strings.Join(names[:shown], ", ")
}
