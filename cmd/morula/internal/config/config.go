// Package config decides which rooms a server opens: from its flags, from its
// own config file, or from the files and variables of OgarX, OgarII and MultiOgarII.
package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/morula-engine/morula/core"
)

const (
	version  = 1
	maxRooms = 1000
)

// Config is a config file of our own, in which everything is optional. Load fills in the rest.
type Config struct {
	Version int    `json:"version"`
	Listen  string `json:"listen,omitempty"`
	Rooms   []Room `json:"rooms"`
	// Notes name what another server's files ask for that has no effect here.
	Notes []string `json:"-"`
}

// Room is one room, or Count rooms that are alike.
type Room struct {
	Name     string      `json:"name"`
	Game     string      `json:"game"`
	Mode     string      `json:"mode"`
	Count    *int        `json:"count,omitempty"`
	Settings core.Values `json:"settings"`

	Definition core.Definition `json:"-"`
}

// Game is a game that rooms may play.
type Game struct {
	core.Definition
	// Opens names the modes that get a room when none is asked for. Nil means the first.
	Opens []string
}

// Sources is all that a config can come from.
type Sources struct {
	// Games starts with the cell game, which a room plays unless it says otherwise.
	Games []Game
	File  string
	// Modes are rooms as --mode names them, and Set holds each KEY=VALUE of --set.
	Modes, Set []string
	Getenv     func(string) string
}

// Load returns the rooms, each with a name of its own and a value for every setting.
func Load(s Sources) (Config, error) {
	c := Config{Version: version}
	var err error
	switch {
	case s.File != "":
		err = c.readFile(s.File, s.Games[0].Definition)
	case len(s.Modes) > 0:
		c.Rooms = roomsOfModes(s.Modes, s.Games)
	default:
		err = c.readEnvironment(s.Getenv, s.Games[0].Definition)
	}
	if err != nil {
		return Config{}, err
	}
	if len(c.Rooms) == 0 {
		c.Rooms = usualRooms(s.Games)
	}
	if err := c.resolve(s.Games); err != nil {
		if s.File != "" {
			err = fmt.Errorf("%s: %w", s.File, err)
		}
		return Config{}, err
	}
	if err := c.set(s.Set); err != nil {
		return Config{}, fmt.Errorf("--set: %w", err)
	}
	return c, nil
}

func usualRooms(games []Game) (rooms []Room) {
	for _, game := range games {
		if game.Opens == nil {
			rooms = append(rooms, Room{Game: game.Name})
		}
		for _, mode := range game.Opens {
			rooms = append(rooms, Room{Game: game.Name, Mode: mode})
		}
	}
	return rooms
}

// roomsOfModes reads names of the forms MODE, GAME and GAME/MODE.
func roomsOfModes(names []string, games []Game) (rooms []Room) {
	for _, name := range names {
		name = strings.TrimPrefix(name, ogarxShipped)
		game, mode, both := strings.Cut(name, "/")
		if _, err := findGame(games, game); err != nil && !both {
			game, mode = "", name
		}
		rooms = append(rooms, Room{Game: game, Mode: mode})
	}
	return rooms
}

func findGame(games []Game, name string) (core.Definition, error) {
	var names []string
	for _, game := range games {
		if name == "" || strings.EqualFold(name, game.Name) {
			return game.Definition, nil
		}
		names = append(names, game.Name)
	}
	return core.Definition{}, fmt.Errorf("there is no game %q: the games are %s", name, strings.Join(names, ", "))
}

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
