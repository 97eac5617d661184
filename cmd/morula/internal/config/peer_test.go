package config

import (
	"testing"

	"github.com/morula-engine/morula/core"
)

var peers = map[string]example{
	"OgarX's processes": {
		file: `[
			{"name": "one", "kill_timeout": 500, "env": {"OGARX_MODE": "default/mega", "OGARX_PORT": "3001", "OGARX_SERVER": "Arena #1", "OGARX_ENDPOINT": "m"}},
			{"name": "two", "env": {"OGARX_MODE": "custom/gone"}},
			{"name": "Arena 1", "env": {"OGARX_MODE": "custom/tiny", "OGARX_PORT": 3002}}]`,
		modeFiles: map[string]string{"custom/tiny.js": `module.exports = {MAP_HW: 4096 >> 2, BOTS: 2, BOTS: 0, WINGS: 2}`},
		rooms:     "Arena 1=cells/mega, Arena 1-2=cells/default", listen: ":3001",
		settings: core.Values{"MAP_HW": 1024, "BOTS": 0, "TIME_SCALE": 1},
		notes: []string{
			"entry 1: OGARX_ENDPOINT has no effect", "entry 1: kill_timeout has no effect", `entry 2 is skipped: OGARX_MODE is "custom/gone"`,
			"tiny.js: WINGS has no effect", "entry 3: OGARX_PORT has no effect: every room is served on :3001",
		},
	},
	"OgarX's mode, edited": {
		script:    `module.exports = {apps: [{env: {OGARX_MODE: "default/mega"}}]}`,
		modeFiles: map[string]string{"default/mega.js": `module.exports = {BOTS: 3}`},
		rooms:     "mega=cells/mega", listen: ":3000", settings: core.Values{"BOTS": 3, "PLAYER_MAX_CELLS": 16},
	},
	"OgarX's mode file": {script: `module.exports = {virus_push: true}`, rooms: "config=cells/default", settings: core.Values{"VIRUS_PUSH": true}},
	"OgarX's variables": {
		env:   map[string]string{"OGARX_MODE": "default/crazy", "OGARX_PORT": "4000", "OGARX_TOKEN": "secret"},
		rooms: "crazy=cells/crazy", listen: ":4000", notes: []string{"environment: OGARX_TOKEN has no effect"},
	},
	"OgarX with no mode left":   {file: `[{"env": {"OGARX_MODE": "custom/gone"}}]`, refusal: `opens no room: OGARX_MODE is "custom/gone"`},
	"OgarX with a mode outside": {file: `[{"env": {"OGARX_MODE": "../../x"}}]`, refusal: "it must be default/NAME or custom/NAME"},
	"OgarX with a bad port":     {file: `[{"env": {"OGARX_PORT": 70000}}]`, refusal: `entry 1: OGARX_PORT is "70000": it must be a port`},
	"OgarX with code":           {script: `module.exports = {BOTS: count()}`, refusal: `BOTS: "count()" is not plain data`},
	"a list of our rooms":       {file: `[{"mode": "ffa"}]`, refusal: `Morula's own config is {"rooms": [...]}`},

	"OgarII": {
		file: `{"listeningPort": 4443, "serverName": "Blobs!", "serverGamemode": "FFA", "serverFrequency": 50, "WorldMapW": "3000",
			"playerMoveMult": 2, "playerEjectDelay": 5, "virusPushing": true, "worldMaxPlayers": 9, "listenerForbiddenIPs": [], "myOwn": 1}`,
		rooms: "Blobs=cells/default", listen: ":4443",
		settings: core.Values{
			"PHYSICS_TPS": 50, "MAP_HW": 3000, "MAP_HH": 7071, "PLAYER_SPEED": 2.5, "EJECT_DELAY": 150, "VIRUS_PUSH": true, "MAX_PLAYERS": 9, "BOTS": 0,
			"SOCKET_RECONNECT": 30000, "STATIC_DECAY": 0.5, "PLAYER_NO_COLLI_DELAY": 520, "PLAYER_MERGE_TIME": 30, "PLAYER_MERGE_INCREASE": 0.8,
		},
		notes: []string{"listenerForbiddenIPs has no effect: there are no bans", "myOwn has no effect"},
	},
	"OgarII with what the game lacks": {
		file: `{"serverGamemode": "Teams", "worldMinionsPerPlayer": 2}`, rooms: "default=cells/default",
		notes: []string{"serverGamemode has no effect: there is no teams mode", "worldMinionsPerPlayer has no effect: the cell game has no minions"},
	},
	"OgarII out of range":     {file: `{"playerMoveMult": -1}`, refusal: "read as OgarII's settings: playerMoveMult is -1, so setting PLAYER_SPEED is -1.25: it must be"},
	"OgarII with no number":   {file: `{"pelletCount": "1,000"}`, refusal: `pelletCount is "1,000": it must be a number`},
	"OgarII with a key twice": {file: `{"pelletCount": 1, "PelletCount": 2}`, refusal: "given twice"},

	"MultiOgarII": {
		script: `module.exports = Object.seal({ // ours
			"serverPort": 8081, "serverBind": "127.0.0.1", "serverGamemode": 0, "serverMaxConnections": 0, "serverChat": 0,
			"borderWidth": 10000, "playerStartSize": massToSize(100), "playerDisconnectTime": 20, "serverTracker": 1,
		})`,
		rooms: "default=cells/default", listen: "127.0.0.1:8081",
		settings: core.Values{
			"MAP_HW": 5000, "MAP_HH": 7071, "PLAYER_SPAWN_SIZE": 100, "CHAT_ENABLED": false, "VIRUS_FEED_TIMES": 8, "STATIC_DECAY": 1,
			"PLAYER_SPEED": 1.192, "SOCKET_RECONNECT": 20000, "MAX_PLAYERS": 4000, "EAT_MULT": 1.15,
		},
		notes: []string{"serverTracker has no effect"},
	},
	"MultiOgarII with no such mode": {script: `module.exports = {serverGamemode: 9}`, refusal: `MultiOgarII's settings: serverGamemode is "9": it must be one of`},
}

func TestOtherServersConfigs(t *testing.T) {
	for name, e := range peers {
		t.Run(name, e.check)
	}
}
