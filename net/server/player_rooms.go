package server

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/room"
)

// PlayerRooms bounds the rooms that players make. Its zero value allows every mode but big worlds, and each game's Adjustable settings.
type PlayerRooms struct {
	// Disabled lets players make none.
	Disabled bool `json:"disabled,omitempty"`
	// MaxWorlds bounds those of open-world games, each of which can cost as much as a public room. It is 16 if 0.
	MaxWorlds int `json:"maxWorlds,omitempty"`
	// Games has the choices in each game, by its name.
	Games map[string]Choices `json:"games,omitempty"`
}

// Choices are what players may choose in the rooms that they make of one game.
type Choices struct {
	// Modes, if nil, are all of the game's but the big worlds of other modes than the room's.
	Modes []string `json:"modes,omitzero"`
	// Settings has the least and the most of each that a private room may change. A switch counts as 0 or 1. If nil, they are the game's Adjustable.
	Settings map[string][]float64 `json:"settings,omitzero"`
}

// forRooms checks the choices against the games of the rooms, and returns what all rooms share.
func (p PlayerRooms) forRooms(rooms []Room, brand *branding) (room.Site, error) {
	site := room.Site{MOTD: brand.motd, BotNames: brand.botNames, NoPlayerRooms: p.Disabled, MaxPlayerWorlds: p.MaxWorlds, Bounds: map[string]room.Bounds{}}
	if p.MaxWorlds < 0 {
		return site, fmt.Errorf("playerRooms.maxWorlds is %d: it cannot be negative", p.MaxWorlds)
	}
	for name, choices := range p.Games {
		i := slices.IndexFunc(rooms, func(r Room) bool { return strings.EqualFold(r.Game.Name, strings.TrimSpace(name)) })
		if i < 0 {
			return site, fmt.Errorf("playerRooms.games has %.40q, but no room plays that game", name)
		}
		var err error
		if site.Bounds[rooms[i].Game.Name], err = choices.bounds(rooms[i].Game); err != nil {
			return site, fmt.Errorf("playerRooms.games.%s: %w", name, err)
		}
	}
	return site, nil
}

func (c Choices) bounds(game core.Definition) (bounds room.Bounds, _ error) {
	bounds.Modes = slices.Clone(c.Modes)
	for i, name := range c.Modes {
		mode, err := game.Mode(name)
		if err != nil {
			return bounds, err
		}
		bounds.Modes[i] = mode.Name
	}
	if c.Settings != nil {
		bounds.Settings = []core.Bound{}
	}
	settings := game.AllSettings()
	game.Check = nil // Each end is tried alone.
	for _, name := range slices.Sorted(maps.Keys(c.Settings)) {
		ends := c.Settings[name]
		if len(ends) != 2 || ends[0] > ends[1] {
			return bounds, fmt.Errorf("%.40s needs its least and its most, such as [0, 20]", name)
		}
		_, leastErr := game.Resolve("", core.Values{name: ends[0]})
		_, mostErr := game.Resolve("", core.Values{name: ends[1]})
		if err := cmp.Or(leastErr, mostErr); err != nil {
			return bounds, err
		}
		i := slices.IndexFunc(settings, func(s core.Setting) bool { return strings.EqualFold(s.Name, strings.TrimSpace(name)) })
		bounds.Settings = append(bounds.Settings, core.Bound{Name: settings[i].Name, Min: ends[0], Max: ends[1]})
	}
	return bounds, nil
}
