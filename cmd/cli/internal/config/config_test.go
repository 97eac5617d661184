package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/core/gems"
)

// example is what an operator gives, and what should come of it.
type example struct {
	// file is config.json, script config.js and ini gameserver.ini. Each of files goes beside it.
	file, script, ini string
	files             map[string]string
	modes, set        []string
	env               map[string]string

	// rooms lists each as name=game/mode, and settings are some of the last room's.
	rooms, listen string
	// rest is the JSON of all else but the version, and routes lists each room's port, endpoint and token.
	rest, routes string
	settings     core.Values
	// notes holds a part of each note, and refusal a part of the error.
	notes   []string
	refusal string
}

func (e example) load(t *testing.T) (Config, error) {
	dir := filepath.Join(t.TempDir(), "src")
	write := func(name, text string) string {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	s := Sources{
		Games: []core.Definition{cells.Definition(), gems.Definition()}, DefaultModes: []string{"ffa", "mega", "gems"},
		Modes: e.modes, Set: e.set, Getenv: func(key string) string { return e.env[key] },
	}
	for name, text := range e.files {
		write(name, text)
	}
	if e.script != "" {
		s.File = write("config.js", e.script)
	} else if e.file != "" {
		s.File = write("config.json", e.file)
	} else if e.ini != "" {
		s.File = write("gameserver.ini", e.ini)
	}
	c, err := Load(s)
	if err != nil {
		err = errors.New(strings.ReplaceAll(err.Error(), dir+string(filepath.Separator), ""))
	}
	return c, err
}

func (e example) check(t *testing.T) {
	c, err := e.load(t)
	if err != nil || e.refusal != "" {
		if e.refusal == "" || !strings.Contains(fmt.Sprint(err), e.refusal) {
			t.Fatalf("got the error %v, want %q", err, e.refusal)
		}
		return
	}
	var rooms []string
	for _, room := range c.Rooms {
		rooms = append(rooms, room.Name+"="+room.Game+"/"+room.Mode)
	}
	if got := strings.Join(rooms, ", "); got != e.rooms || c.Listen != e.listen {
		t.Errorf("got %s on %q, want %s on %q", got, c.Listen, e.rooms, e.listen)
	}
	e.checkRest(t, c)
	for key, want := range e.settings {
		got := c.Rooms[len(c.Rooms)-1].Settings[key]
		if number, ok := got.(float64); ok {
			got = math.Round(number*1000) / 1000
		}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s is %v, want %v", key, got, want)
		}
	}
	if !slices.EqualFunc(c.Notes, e.notes, strings.Contains) {
		t.Errorf("got the notes %q, want %q", c.Notes, e.notes)
	}
}

func (e example) checkRest(t *testing.T, c Config) {
	var routes []string
	for _, room := range c.Rooms {
		routes = append(routes, fmt.Sprint(room.Port, "/", room.Endpoint, "/", room.RestartToken))
	}
	if got := strings.Join(routes, " "); e.routes != "" && got != e.routes {
		t.Errorf("the routes are %s, want %s", got, e.routes)
	}
	saved, _ := json.Marshal(c)
	again, err := example{file: string(saved)}.load(t)
	if savedAgain, _ := json.Marshal(again); err != nil || !bytes.Equal(saved, savedAgain) {
		t.Errorf("%s is read back as %s, %v", saved, savedAgain, err)
	}
	for _, file := range []*string{&c.TLSCert, &c.TLSKey} {
		_, *file = filepath.Split(*file)
	}
	c.Listen, c.Rooms, c.Site = "", nil, Config{}.Site
	rest, _ := json.Marshal(c)
	if got := strings.Trim(strings.TrimSuffix(strings.TrimPrefix(string(rest), `{"version":1`), `"rooms":null}`), ","); got != e.rest {
		t.Errorf("the rest is %s, want %s", got, e.rest)
	}
}

const usual = "ffa=cells/ffa, mega=cells/mega, gems=gems/default"

var ours = map[string]example{
	"nothing":       {rooms: usual},
	"an empty file": {file: `{}`, rooms: usual},
	"modes":         {modes: []string{"gems", "cells/crazy", "default/mega", "MEGA"}, rooms: "gems=gems/default, crazy=cells/crazy, mega=cells/mega, mega-2=cells/mega"},
	"set":           {modes: []string{"gems", "ffa"}, set: []string{"player_max_cells=3", "PLAYER_MAX_CELLS=4"}, rooms: "gems=gems/default, ffa=cells/ffa", settings: core.Values{"PLAYER_MAX_CELLS": 4}},
	"out of range":  {file: `{"rooms": [{"name": "big", "settings": {"MAP_HW": 1}}]}`, refusal: "config.json: room big: setting MAP_HW is 1: it must be a number from 100 to"},
	"a file": {
		file: `{"listen": ":9", "Rooms": [{}, {"name": "ffa"}, {"name": "big", "mode": "Mega", "count": 2, "settings": {"bots": "7"}},]}`,
		set:  []string{"VIRUS_COUNT=3"}, rooms: "ffa-2=cells/ffa, ffa=cells/ffa, big=cells/mega, big-2=cells/mega", listen: ":9",
		settings: core.Values{"BOTS": 7, "VIRUS_COUNT": 3, "PLAYER_MAX_CELLS": 64},
	},
	"ports": {
		file: `{"rooms": [{"count": 2, "port": "3000", "endpoint": "a"}], "drainMs": 0}`, env: map[string]string{"OGARX_TOKEN": "t"},
		rooms: "ffa=cells/ffa, ffa-2=cells/ffa", routes: "3000/a/t 3000//t", rest: `"drainMs":0`,
	},
	"no such port":       {file: `{"rooms": [{"port": 65536}]}`, refusal: `config.json: rooms[0].port is "65536": it must be a whole number from 0 to 65535`},
	"an unknown key":     {file: `{"rooms": [{"mod": "ffa"}]}`, refusal: `config.json:1:13: rooms[0]: unknown key "mod": the keys here are name, title, unlisted, password, game, mode, count, port, endpoint, settings`},
	"an unknown setting": {file: `{"rooms": [{"settings": {"PELET_COUNT": 1}}]}`, refusal: `config.json: room 1: unknown setting "PELET_COUNT": the nearest that cells has are PELLET_COUNT`},
	"an unknown game":    {file: `{"rooms": [{"game": "chess"}]}`, refusal: `no game "chess": the games are cells, gems`},
	"an unknown mode":    {modes: []string{"meg"}, refusal: `cells has no mode "meg": it has ffa`},
	"a name twice":       {file: `{"rooms": [{"name": "a"}, {"name": "A"}]}`, refusal: `two rooms are named "A"`},
	"too many rooms":     {file: `{"rooms": [{"count": 2001}]}`, refusal: "from 1 to 2000 rooms"},
	"too many entries":   {file: `{"rooms": [` + strings.Repeat("{},", 2001) + `]}`, refusal: "config.json has 2001 rooms"},
	"a limit on players": {file: `{"maxPlayers": 50}`, rooms: usual, rest: `"maxPlayers":50`},
	"several errors": {
		file: `{"maxPlayers": -1, "rooms": [{"settings": {"BOTS": -1, "TEAMS": 9}}, {"game": "chess"}]}`,
		refusal: "or more\nconfig.json: room 1: setting BOTS is -1: it must be a whole number from 0 to 2000\n" +
			"config.json: room 1: setting TEAMS is 9: it must be a whole number from 0 to 4\nconfig.json: room 2: there is no game",
	},
	"a later version":   {file: `{"version": 2, "fleet": {}}`, refusal: "has version 2 of the config format"},
	"set with no value": {set: []string{"BOTS"}, refusal: `--set: "BOTS" must have the form KEY=VALUE`},
	"set of no setting": {set: []string{"BOTZ=1"}, refusal: `unknown setting "BOTZ"`},
}

func TestOurOwnConfig(t *testing.T) {
	for name, e := range ours {
		t.Run(name, e.check)
	}
}

func FuzzLoadGivesResolvedRoomsOrNamesTheFile(f *testing.F) {
	for _, examples := range []map[string]example{ours, imports} {
		for _, e := range examples {
			f.Add(e.file, e.script, e.ini)
		}
	}
	f.Fuzz(func(t *testing.T, file, script, ini string) {
		c, err := example{file: file, script: script, ini: ini}.load(t)
		if err != nil && !strings.Contains(err.Error(), "config.js") && !strings.Contains(err.Error(), "gameserver.ini") || err == nil && len(c.Rooms) == 0 {
			t.Fatalf("%d rooms, and the error %v", len(c.Rooms), err)
		}
		for _, room := range c.Rooms {
			if len(room.Settings) != len(room.Definition.AllSettings()) {
				t.Fatalf("room %s has the settings %v", room.Name, room.Settings)
			}
		}
	})
}
