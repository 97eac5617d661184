// Package config decides which rooms a server opens: from its flags, from its
// own config file, or from the files and variables of OgarX, OgarII and MultiOgarII.
package config

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/morula-engine/morula/core"
)

const (
	version    = 1
	maxRooms   = 1000
	maxDrainMs = 24 * 60 * 60 * 1000
)

// Config is a config file of our own, in which everything is optional. Load fills in the rest.
type Config struct {
	Version int    `json:"version"`
	Listen  string `json:"listen,omitempty"`
	// GatewayPort is one more port to serve, and GatewayOrigin the site that may read OgarX's routes.
	GatewayPort   int    `json:"gatewayPort,omitempty"`
	GatewayOrigin string `json:"gatewayOrigin,omitempty"`
	// DrainMs is how long matches get to finish after SIGTERM.
	DrainMs *int `json:"drainMs,omitempty"`

	// These are as in server.Access and server.Staff.
	TLSCert        string   `json:"tlsCert,omitempty"`
	TLSKey         string   `json:"tlsKey,omitempty"`
	Origins        []string `json:"origins,omitempty"`
	Banned         []string `json:"banned,omitempty"`
	MaxConnections int      `json:"maxConnections,omitempty"`
	MaxPerAddress  int      `json:"maxPerAddress,omitempty"`
	ChatFilter     []string `json:"chatFilter,omitempty"`

	Rooms []Room `json:"rooms"`
	// Notes name what another server's files ask for that has no effect here.
	Notes []string `json:"-"`
}

// Room is one room, or Count rooms that are alike.
type Room struct {
	Name  string `json:"name"`
	Game  string `json:"game"`
	Mode  string `json:"mode"`
	Count *int   `json:"count,omitempty"`
	// A client that dials Port at the path Endpoint gets this room.
	Port     int         `json:"port,omitempty"`
	Endpoint string      `json:"endpoint,omitempty"`
	Settings core.Values `json:"settings"`

	// RestartToken is a secret, which no config of ours holds.
	RestartToken string          `json:"-"`
	Definition   core.Definition `json:"-"`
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
		err = c.readFile(s.File, s.Getenv, s.Games[0].Definition)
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
	for i := range c.Rooms {
		c.Rooms[i].RestartToken = cmp.Or(c.Rooms[i].RestartToken, s.Getenv("OGARX_TOKEN"))
	}
	if err := cmp.Or(c.checkNumbers(), c.resolve(s.Games)); err != nil {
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

func (c *Config) checkNumbers() error {
	if c.DrainMs != nil && (*c.DrainMs < 0 || *c.DrainMs > maxDrainMs) {
		return fmt.Errorf("drainMs is %d: it must be from 0 to %d", *c.DrainMs, maxDrainMs)
	}
	_, err := portOf("gatewayPort", c.GatewayPort, 0)
	for i := 0; i < len(c.Rooms) && err == nil; i++ {
		_, err = portOf(fmt.Sprintf("rooms[%d].port", i), c.Rooms[i].Port, 0)
	}
	return err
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
