// Package config decides which rooms a server opens: from its flags, from its
// own config file, or from the files and variables of OgarX, OgarII, MultiOgar and Ogar.
package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/server"
)

const (
	cellGame   = "cells"
	version    = 1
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
	MaxPlayers     int      `json:"maxPlayers,omitempty"`
	MaxPerAddress  int      `json:"maxPerAddress,omitempty"`
	ChatFilter     []string `json:"chatFilter,omitempty"`

	Site        server.Site        `json:"site,omitzero"`
	PlayerRooms server.PlayerRooms `json:"playerRooms,omitzero"`
	Webhooks    []Webhook          `json:"webhooks,omitempty"`

	Rooms []Room `json:"rooms"`
	// Notes name what another server's files ask for that has no effect here, or another one.
	Notes []string `json:"-"`

	// These are for Load alone.
	getenv func(string) string
	errs   []error
}

// Webhook is a server.Webhook whose secret is in a file, so that a config can be shared.
type Webhook struct {
	URL        string   `json:"url"`
	SecretFile string   `json:"secretFile"`
	Events     []string `json:"events,omitempty"`
}

// Room is one room, or Count rooms that are alike.
type Room struct {
	Name string `json:"name"`
	// These are as in server.Room.
	Title    string `json:"title,omitempty"`
	Unlisted bool   `json:"unlisted,omitempty"`
	Password string `json:"password,omitempty"`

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

// Sources is all that a config can come from.
type Sources struct {
	// Games are what rooms may play. A room that names no game plays the first.
	Games []core.Definition
	// DefaultModes open when nothing else names a room. If there are none, each game's first mode does.
	DefaultModes []string
	File         string
	// Modes are rooms as --mode names them, and Set holds each KEY=VALUE of --set.
	Modes, Set []string
	Getenv     func(string) string
}

// Load returns the rooms, each with a name of its own and a value for every setting.
// Its error has a line for each problem, which names the file that has it.
func Load(s Sources) (Config, error) {
	c := Config{Version: version, getenv: s.Getenv}
	cells, hasCells := CellGame(s.Games)
	switch {
	case s.File != "" && !hasCells:
		c.readOwnFile(s.File)
	case s.File != "":
		c.readFile(s.File, cells)
	case len(s.Modes) > 0:
		c.Rooms = roomsOfModes(s.Modes, s.Games)
	case hasCells:
		c.readEnvironment(cells)
	}
	if c.errs != nil {
		return Config{}, c.err()
	}
	if len(c.Rooms) == 0 {
		c.Rooms = defaultRooms(s)
	}
	for i := range c.Rooms {
		c.Rooms[i].RestartToken = cmp.Or(c.Rooms[i].RestartToken, s.Getenv("OGARX_TOKEN"))
	}
	c.checkNumbers()
	c.resolve(s.Games)
	if c.errs != nil {
		for i := 0; i < len(c.errs) && s.File != ""; i++ {
			c.errs[i] = fmt.Errorf("%s: %w", s.File, c.errs[i])
		}
		return Config{}, c.err()
	}
	if err := c.set(s.Set); err != nil {
		return Config{}, fmt.Errorf("--set: %w", err)
	}
	return c, nil
}

func (c *Config) checkNumbers() {
	if c.DrainMs != nil && (*c.DrainMs < 0 || *c.DrainMs > maxDrainMs) {
		c.fail(fmt.Errorf("drainMs is %d: it must be from 0 to %d", *c.DrainMs, maxDrainMs))
	}
	if c.MaxPlayers < 0 {
		c.fail(fmt.Errorf("maxPlayers is %d: it must be 0, for no limit, or more", c.MaxPlayers))
	}
	_, err := portOf("gatewayPort", c.GatewayPort)
	c.fail(err)
	for i, room := range c.Rooms {
		_, err := portOf(fmt.Sprintf("rooms[%d].port", i), room.Port)
		c.fail(err)
	}
}

// CellGame returns the first game that is the cell game or extends it. Only that can play the rooms of an Ogar server's file.
func CellGame(games []core.Definition) (core.Definition, bool) {
	i := slices.IndexFunc(games, func(game core.Definition) bool { return game.Name == cellGame || game.Extends == cellGame })
	if i < 0 {
		return core.Definition{}, false
	}
	return games[i], true
}

func defaultRooms(s Sources) (rooms []Room) {
	if len(s.DefaultModes) > 0 {
		return roomsOfModes(s.DefaultModes, s.Games)
	}
	for _, game := range s.Games {
		rooms = append(rooms, Room{Game: game.Name})
	}
	return rooms
}

// roomsOfModes reads names of the forms MODE, GAME and GAME/MODE. A mode alone belongs to the first game that has it.
func roomsOfModes(names []string, games []core.Definition) (rooms []Room) {
	for _, name := range names {
		name = strings.TrimPrefix(name, ogarxShipped)
		game, mode, both := strings.Cut(name, "/")
		if _, err := findGame(games, game); err != nil && !both {
			game, mode = "", name
			if i := slices.IndexFunc(games, func(g core.Definition) bool { _, err := g.Mode(name); return err == nil }); i >= 0 {
				game = games[i].Name
			}
		}
		rooms = append(rooms, Room{Game: game, Mode: mode})
	}
	return rooms
}

func findGame(games []core.Definition, name string) (core.Definition, error) {
	var names []string
	for _, game := range games {
		if name == "" || strings.EqualFold(name, game.Name) {
			return game, nil
		}
		names = append(names, game.Name)
	}
	return core.Definition{}, fmt.Errorf("there is no game %q: the games are %s", name, strings.Join(names, ", "))
}
