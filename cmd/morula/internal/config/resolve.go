package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/morula-engine/morula/core"
)

func (c *Config) resolve(games []Game) error {
	var rooms []Room
	names := roomNames{}
	for _, room := range c.Rooms {
		if room.Count == nil && room.Name != "" && !names.take(room.Name) {
			return fmt.Errorf("two rooms are named %q", room.Name)
		}
	}
	for i, room := range c.Rooms {
		if err := room.resolve(games); err != nil {
			return fmt.Errorf("room %s: %w", cmp.Or(room.Name, fmt.Sprint(i+1)), err)
		}
		count, named := *cmp.Or(room.Count, new(1)), room.Count == nil && room.Name != ""
		if count < 0 || count > maxRooms-len(rooms) {
			return fmt.Errorf("room %d has a count of %d: a server has from 1 to %d rooms", i+1, count, maxRooms)
		}
		stem := cmp.Or(room.Name, room.Mode)
		if room.Name == "" && room.Game != games[0].Name {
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
	if c.Rooms = rooms; len(rooms) == 0 {
		return fmt.Errorf("every count is 0: a server has from 1 to %d rooms", maxRooms)
	}
	return nil
}

func (r *Room) resolve(games []Game) (err error) {
	if r.Definition, err = findGame(games, strings.TrimSpace(r.Game)); err != nil {
		return err
	}
	mode, err := r.Definition.Mode(strings.TrimSpace(r.Mode))
	if err != nil {
		return err
	}
	r.Game, r.Mode = r.Definition.Name, mode.Name
	r.Settings, err = r.Definition.Resolve(r.Mode, r.Settings)
	return err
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
