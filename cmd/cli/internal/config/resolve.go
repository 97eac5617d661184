package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/server"
)

// resolve gives each room its name and all its settings, and repeats those that have a count.
func (c *Config) resolve(games []core.Definition) {
	var rooms []Room
	names := roomNames{}
	for _, room := range c.Rooms {
		if room.Count == nil && room.Name != "" && !names.take(room.Name) {
			c.fail(fmt.Errorf("two rooms are named %q", room.Name))
		}
	}
	for i, room := range c.Rooms {
		if len(c.errs) == maxErrors {
			return
		}
		for _, err := range room.resolve(games) {
			c.fail(fmt.Errorf("room %s: %w", cmp.Or(room.Name, fmt.Sprint(i+1)), err))
		}
		count, named := *cmp.Or(room.Count, new(1)), room.Count == nil && room.Name != ""
		if count < 0 || count > server.MaxRooms-len(rooms) {
			c.fail(fmt.Errorf("room %d has a count of %d: a server has from 1 to %d rooms", i+1, count, server.MaxRooms))
			continue
		}
		stem := cmp.Or(room.Name, room.Mode)
		if room.Name == "" && (room.Game != games[0].Name || len(games[0].Modes) == 0) {
			stem = strings.TrimSuffix(room.Game+"-"+room.Mode, "-default")
		}
		for range count {
			if !named {
				room.Name = names.next(stem)
			}
			room.Count, room.Settings = nil, maps.Clone(room.Settings)
			rooms = append(rooms, room)
			room.Endpoint = "" // The others are reached by their names.
		}
	}
	if c.Rooms = rooms; len(rooms) == 0 && c.errs == nil {
		c.fail(fmt.Errorf("every count is 0: a server has from 1 to %d rooms", server.MaxRooms))
	}
}

func (r *Room) resolve(games []core.Definition) (errs []error) {
	var err error
	if r.Definition, err = findGame(games, strings.TrimSpace(r.Game)); err != nil {
		return []error{err}
	}
	mode, err := r.Definition.Mode(strings.TrimSpace(r.Mode))
	if err != nil {
		return []error{err}
	}
	r.Game, r.Mode = r.Definition.Name, mode.Name
	given := r.Settings
	if r.Settings, err = r.Definition.Resolve(r.Mode, given); err == nil {
		return nil
	}
	// Resolve stops at the first bad setting, so each is tried alone.
	unchecked := r.Definition
	unchecked.Check = nil
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if _, err := unchecked.Resolve(r.Mode, core.Values{key: given[key]}); err != nil {
			if errs = append(errs, err); len(errs) == maxErrors {
				break
			}
		}
	}
	if errs == nil {
		return []error{err}
	}
	return errs
}

// roomNames holds the names in use, in lower case.
type roomNames map[string]bool

func (taken roomNames) take(name string) bool {
	free := !taken[strings.ToLower(name)]
	taken[strings.ToLower(name)] = true
	return free
}

// next takes the first free one of stem, stem-2, stem-3 and so on.
func (taken roomNames) next(stem string) string {
	name := stem
	for n := 2; !taken.take(name); n++ {
		name = fmt.Sprint(stem, "-", n)
	}
	return name
}

// set changes each setting in every room whose game has it.
func (c *Config) set(assignments []string) (err error) {
	for _, assignment := range assignments {
		key, value, ok := strings.Cut(assignment, "=")
		if !ok {
			return fmt.Errorf("%q must have the form KEY=VALUE", assignment)
		}
		known := false
		for _, room := range c.Rooms {
			if name, ok := settingName(room.Definition, key); ok {
				room.Settings[name], known = value, true
			}
		}
		if !known {
			c.Rooms[0].Settings[key] = value // Resolve names the nearest settings.
		}
	}
	for i, room := range c.Rooms {
		if c.Rooms[i].Settings, err = room.Definition.Resolve(room.Mode, room.Settings); err != nil {
			return fmt.Errorf("room %s: %w", room.Name, err)
		}
	}
	return nil
}

// settingName returns the game's spelling of a setting, if it has it.
func settingName(game core.Definition, key string) (string, bool) {
	settings := game.AllSettings()
	i := slices.IndexFunc(settings, func(s core.Setting) bool { return strings.EqualFold(s.Name, strings.TrimSpace(key)) })
	if i < 0 {
		return "", false
	}
	return settings[i].Name, true
}
