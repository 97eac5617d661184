package config

import (
	"testing"

	"github.com/morula-engine/morula/core"
)

var peers = map[string]example{
	"OgarX's processes": {
		file: `[
			{"name": "one", "kill_timeout": 5000, "watch": true, "env": {"OGARX_MODE": "default/mega", "OGARX_PORT": "3001", "OGARX_SERVER": "Arena #1", "OGARX_ENDPOINT": "/m", "OGARX_TOKEN": "a"}},
			{"name": "two", "env": {"OGARX_MODE": "custom/gone"}},
			{"name": "Arena 1", "env": {"OGARX_MODE": "custom/tiny", "OGARX_PORT": 3002}}]`,
		files: map[string]string{"src/modes/custom/tiny.js": `module.exports = {MAP_HW: 4096 >> 2, BOTS: 2, BOTS: 0, WINGS: 2}`},
		rooms: "Arena 1=cells/mega, Arena 1-2=cells/default", listen: ":3001",
		settings: core.Values{"MAP_HW": 1024, "BOTS": 0, "TIME_SCALE": 1},
		notes: []string{
			"entry 1: watch has no effect", `entry 2 is skipped: OGARX_MODE is "custom/gone"`, "tiny.js: WINGS has no effect",
		},
		env:   map[string]string{"OGARX_TOKEN": "b", "GATEWAY_PORT": "6969", "GATEWAY_ORIGIN": "https://example.com"},
		doors: "3001/m/a 3002//b", rest: `"gatewayPort":6969,"gatewayOrigin":"https://example.com","drainMs":5000`,
	},
	"OgarX with TLS, and one endpoint twice": {
		file:  `[{"env": {"OGARX_ENDPOINT": "a"}}, {"env": {"OGARX_ENDPOINT": "a"}}]`,
		files: map[string]string{"ssl/options.json": `{"key_file_name": "ssl/key.pem", "cert_file_name": "ssl/cert.pem", "passphrase": ""}`},
		rooms: "default=cells/default, default-2=cells/default", listen: ":3000", doors: "3000/a/ 3000//",
		rest:  `"drainMs":3000,"tlsCert":"cert.pem","tlsKey":"key.pem"`,
		notes: []string{"entry 2: OGARX_ENDPOINT has no effect", "options.json: passphrase has no effect"},
	},
	"OgarX's mode, edited": {
		script: `module.exports = {apps: [{env: {OGARX_MODE: "default/mega"}}]}`,
		files:  map[string]string{"src/modes/default/mega.js": `module.exports = {BOTS: 3}`},
		rooms:  "mega=cells/mega", listen: ":3000", rest: `"drainMs":3000`, settings: core.Values{"BOTS": 3, "PLAYER_MAX_CELLS": 16},
	},
	"OgarX's mode file": {script: `module.exports = {virus_push: true}`, rooms: "config=cells/default", settings: core.Values{"VIRUS_PUSH": true}},
	"OgarX's variables": {
		env:   map[string]string{"OGARX_MODE": "default/crazy", "OGARX_PORT": "4000", "OGARX_TOKEN": "secret"},
		rooms: "crazy=cells/crazy", listen: ":4000", doors: "4000//secret",
	},
	"OgarX with no mode left":   {file: `[{"env": {"OGARX_MODE": "custom/gone"}}]`, refusal: `opens no room: OGARX_MODE is "custom/gone"`},
	"OgarX with a mode outside": {file: `[{"env": {"OGARX_MODE": "../../x"}}]`, refusal: "it must be default/NAME or custom/NAME"},
	"OgarX with a bad port":     {file: `[{"env": {"OGARX_PORT": 70000}}]`, refusal: `entry 1: OGARX_PORT is "70000": it must be a whole number from 0 to 65535`},
	"OgarX with code":           {script: `module.exports = {BOTS: count()}`, refusal: `BOTS: "count()" is not plain data`},
	"a list of our rooms":       {file: `[{"mode": "ffa"}]`, refusal: `Morula's own config is {"rooms": [...]}`},

	"OgarII": {
		file: `{"listeningPort": 4443, "serverName": "Blobs!", "serverGamemode": "FFA", "serverFrequency": 50, "WorldMapW": "3000",
			"playerMoveMult": 2, "playerEjectDelay": 5, "virusPushing": true, "worldMaxPlayers": 9, "myOwn": 1, "pelletGrowTicks": 1,
			"listenerForbiddenIPs": ["192.0.2.1"], "listenerAcceptedOrigins": "https://example.com", "chatFilteredPhrases": ["spam", 69, ""],
			"listenerMaxConnections": 100, "listenerMaxConnectionsPerIP": 0}`,
		rooms: "Blobs=cells/vanilla", listen: ":4443",
		rest: `"origins":["https://example.com"],"banned":["192.0.2.1"],"maxConnections":100,"maxPerAddress":-1,"chatFilter":["spam","69"]`,
		settings: core.Values{
			"PHYSICS_TPS": 50, "MAP_HW": 3000, "MAP_HH": 7071, "PLAYER_SPEED": 2.5, "EJECT_DELAY": 150, "VIRUS_PUSH": true, "MAX_PLAYERS": 9, "BOTS": 0,
			"SOCKET_RECONNECT": 30000, "STATIC_DECAY": 0.5, "PLAYER_NO_COLLI_DELAY": 520, "PLAYER_MERGE_TIME": 30, "PLAYER_MERGE_INCREASE": 0,
			"PLAYER_MERGE_PER_RADIUS": 20, "PLAYER_VIEW_CLASSIC": true,
		},
		notes: []string{"myOwn has no effect", "pelletGrowTicks has no effect: pellets do not grow"},
	},
	"OgarII's teams": {
		file:  `{"serverGamemode": "Teams", "worldMinionsPerPlayer": 2, "mothercellCount": 5, "worldPlayerBotsPerWorld": 300, "playerMergeVersion": "new"}`,
		rooms: "teams=cells/teams",
		settings: core.Values{
			"TEAMS": 3, "MINIONS": 2, "MOTHER_COUNT": 5, "MOTHER_SHED_RATE": 25, "MOTHER_IDLE_RATE": 0.625, "BOTS": 300, "HUNTING_BOTS": 200,
			"PLAYER_MERGE_INCREASE": 0.8, "PLAYER_MERGE_PER_RADIUS": 0, "PLAYER_MERGE_NEW_VER": true, "PLAYER_VIEW_MIN": 960,
		},
	},
	"OgarII's last man, who merges at once": {
		file: `{"serverGamemode": "Last Man Standing", "playerMergeTime": 0}`, rooms: "last-man-standing=cells/last-man-standing",
		settings: core.Values{"LAST_MAN_STANDING": true, "ROUND_TIME": 0, "PLAYER_MERGE_PER_RADIUS": 0, "PLAYER_NO_MERGE_DELAY": 600},
	},
	"OgarII with a name of marks and emoji": {file: `{"serverName": "\u0301❤️ Me\u0301ga हिंदी", "worldMapW": 500}`, rooms: "Méga हिंदी=cells/vanilla"},
	"OgarII with no such merging":           {file: `{"playerMergeVersion": 1}`, refusal: `playerMergeVersion is "1": it must be one of ["new" "old"]`},
	"OgarII with a bad list":                {file: `{"listenerForbiddenIPs": [{}]}`, refusal: "listenerForbiddenIPs holds an object: it must be a list of texts"},
	"OgarII out of range":                   {file: `{"playerMoveMult": -1}`, refusal: "read as OgarII's settings: playerMoveMult is -1, so setting PLAYER_SPEED is -1.25: it must be"},
	"OgarII with no number":                 {file: `{"pelletCount": "1,000"}`, refusal: `pelletCount is "1,000": it must be a number`},
	"OgarII with a key twice":               {file: `{"pelletCount": 1, "PelletCount": 2}`, refusal: "given twice"},

	"MultiOgarII": {
		script: `module.exports = Object.seal({ // ours
			"serverPort": 8081, "serverBind": "127.0.0.1", "serverGamemode": 0, "serverMaxConnections": 0, "serverChat": 0,
			"borderWidth": 10000, "playerStartSize": massToSize(100), "playerDisconnectTime": 20, "serverTracker": 1,
		})`,
		rooms: "vanilla=cells/vanilla", listen: "127.0.0.1:8081",
		settings: core.Values{
			"MAP_HW": 5000, "MAP_HH": 7071, "PLAYER_SPAWN_SIZE": 100, "CHAT_ENABLED": false, "VIRUS_FEED_TIMES": 8, "STATIC_DECAY": 1,
			"PLAYER_SPEED": 1.192, "SOCKET_RECONNECT": 20000, "MAX_PLAYERS": 4000, "EAT_MULT": 1.15,
		},
		notes: []string{"serverTracker has no effect"},
	},
	"MultiOgarII's lists": {
		script: `module.exports = {serverGamemode: 2, serverRestart: 30, serverIpLimit: 4, serverMaxConnections: 50, clientBind: "http://a.example - http://b.example"}`,
		files:  map[string]string{"badwords.txt": "\ufeffrude\r\n\r\nvery rude", "ipbanlist.txt": "192.0.2.1\n198.51.*.*\n", "enum/userRoles.json": "[]"},
		rooms:  "experimental=cells/experimental", settings: core.Values{"MOTHER_COUNT": 10, "MOTHER_SIZE": 149, "VIRUS_PUSH": true, "ROUND_TIME": 1800},
		rest: `"origins":["http://a.example","http://b.example"],"banned":["192.0.2.1","198.51.0.0/16"],"maxConnections":50,"maxPerAddress":4,` +
			`"chatFilter":[" rude "," very rude "]`,
		notes: []string{"enum/userRoles.json has no effect: see --moderators"},
	},
	"MultiOgarII with no filter": {
		script: `module.exports = {serverGamemode: "3", badWordFilter: 0}`, files: map[string]string{"badwords.txt": "rude"},
		rooms: "rainbow=cells/rainbow", settings: core.Values{"RAINBOW": true},
	},
	"MultiOgarII with no such mode": {script: `module.exports = {serverGamemode: 9}`, refusal: `MultiOgarII's settings: serverGamemode is "9": it must be one of`},
}

func TestOtherServersConfigs(t *testing.T) {
	for name, e := range peers {
		t.Run(name, e.check)
	}
}

// OgarII's defaults are what the mode vanilla was measured against.
func TestOgarIIsDefaultsAreVanilla(t *testing.T) {
	c, err := example{file: `{"serverGamemode": "FFA", "worldEatOverlapDiv": 3}`}.load(t)
	if err != nil {
		t.Fatal(err)
	}
	vanilla, _ := c.Rooms[0].Definition.Resolve("vanilla", nil)
	for _, name := range []string{
		"PHYSICS_TPS", "PLAYER_SPEED", "PLAYER_SPLIT_BOOST", "PLAYER_SPLIT_DIST", "PLAYER_MERGE_TIME", "PLAYER_MERGE_INCREASE",
		"PLAYER_MERGE_PER_RADIUS", "STATIC_DECAY", "DECAY_MIN", "PLAYER_VIEW_MIN", "PLAYER_VIEW_SCALE",
	} {
		if got := c.Rooms[0].Settings[name]; got != vanilla[name] {
			t.Errorf("%s is %v, and %v in vanilla", name, got, vanilla[name])
		}
	}
}
