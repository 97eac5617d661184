package config

import (
	"testing"

	"github.com/morula-engine/morula/core"
)

var imports = map[string]example{
	"OgarX's processes": {
		file: `[
			{"name": "one", "kill_timeout": 5000, "watch": true, "env": {"OGARX_MODE": "default/mega", "OGARX_PORT": "3001", "OGARX_SERVER": "Arena #1", "OGARX_ENDPOINT": "/m", "OGARX_TOKEN": "a"}},
			{"name": "two", "env": {"OGARX_MODE": "custom/gone"}},
			{"name": "Arena 1", "env": {"OGARX_MODE": "custom/tiny", "OGARX_PORT": 3002}}]`,
		files: map[string]string{"src/modes/custom/tiny.js": `module.exports = {MAP_HW: 4096 >> 2, BOTS: 2, BOTS: 0, WINGS: 2}`},
		rooms: "Arena 1=cells/mega, Arena 1-2=cells/default", listen: ":3001",
		settings: core.Values{"MAP_HW": 1024, "BOTS": 0, "TIME_SCALE": 1},
		notes: []string{
			"entry 1: kill_timeout is 5000", "entry 1: watch has no effect", `entry 2 is skipped: OGARX_MODE is "custom/gone"`, "tiny.js: WINGS has no effect",
		},
		env:    map[string]string{"OGARX_TOKEN": "b", "GATEWAY_PORT": "6969", "GATEWAY_ORIGIN": "https://example.com"},
		routes: "3001/m/a 3002//b", rest: `"gatewayPort":6969,"gatewayOrigin":"https://example.com","drainMs":5000`,
	},
	"OgarX with TLS, and one endpoint twice": {
		file:  `[{"env": {"OGARX_ENDPOINT": "a"}}, {"env": {"OGARX_ENDPOINT": "a"}}]`,
		files: map[string]string{"ssl/options.json": `{"key_file_name": "ssl/key.pem", "cert_file_name": "ssl/cert.pem", "passphrase": ""}`},
		rooms: "default=cells/default, default-2=cells/default", listen: ":3000", routes: "3000/a/ 3000//",
		rest:  `"drainMs":3000,"tlsCert":"cert.pem","tlsKey":"key.pem"`,
		notes: []string{"entry 2: OGARX_ENDPOINT has no effect", "options.json: passphrase has no effect"},
	},
	"OgarX's mode, edited": {
		script: `module.exports = {apps: [{env: {OGARX_MODE: "default/mega"}}]}`,
		files:  map[string]string{"src/modes/default/mega.js": `module.exports = {BOTS: 3}`},
		rooms:  "mega=cells/mega", listen: ":3000", rest: `"drainMs":3000`, settings: core.Values{"BOTS": 3, "PLAYER_MAX_CELLS": 16},
	},
	"OgarX's mode file": {script: `module.exports = {VIRUS_PUSH: true}`, rooms: "config=cells/default", settings: core.Values{"VIRUS_PUSH": true}},
	"OgarX's variables": {
		env:   map[string]string{"OGARX_MODE": "default/crazy", "OGARX_PORT": "4000", "OGARX_TOKEN": "secret"},
		rooms: "crazy=cells/crazy", listen: ":4000", routes: "4000//secret",
	},
	"OgarX with no mode left":   {file: `[{"env": {"OGARX_MODE": "custom/gone"}}]`, refusal: `opens no room: OGARX_MODE is "custom/gone"`},
	"OgarX with a mode outside": {file: `[{"env": {"OGARX_MODE": "../../x"}}]`, refusal: "it must be default/NAME or custom/NAME"},
	"OgarX with errors in two files": {
		file: `[{"env": {"OGARX_PORT": 70000}}, {"env": {"OGARX_PORT": "x"}}]`, files: map[string]string{"ssl/options.json": "{,}"},
		refusal: "config.json: entry 1: OGARX_PORT is \"70000\": it must be a whole number from 0 to 65535\n" +
			"config.json: entry 2: OGARX_PORT is \"x\": it must be a whole number from 0 to 65535\nssl",
	},
	"OgarX with a broken mode and a pattern for a path": {
		file: `[{"env": {"OGARX_MODE": "custom/a", "OGARX_ENDPOINT": "*"}}]`, files: map[string]string{"src/modes/custom/a.js": "module.exports = {"},
		rooms: "default=cells/default", listen: ":3000", rest: `"drainMs":3000`, routes: "3000//",
		notes: []string{"a.js: the room has the default rules", "OGARX_ENDPOINT has no effect"},
	},
	"OgarX with code, and values out of range": {
		script: `module.exports = {BOTS: count(), EJECT_DELAY: 0, PLAYER_MAX_CELLS: 7.5, VIRUS_PUSH: 2, pellet_size: 5}`, rooms: "config=cells/default",
		settings: core.Values{"BOTS": 1, "EJECT_DELAY": 1, "PLAYER_MAX_CELLS": 8, "VIRUS_PUSH": true, "PELLET_SIZE": 5},
		notes:    []string{`BOTS is skipped: "count()" is not plain data`, "EJECT_DELAY is 0: EJECT_DELAY is set to 1", `"pellet_size" is read as PELLET_SIZE`, "is set to 8"},
	},
	"a list of our rooms": {file: `[{"mode": "ffa"}]`, refusal: `Morula's own config is {"rooms": [...]}`},

	"OgarII": {
		file: `{"listeningPort": 4443, "serverName": "Blobs!", "serverGamemode": "FFA", "serverFrequency": 50, "worldMapW": "3000",
			"playerMoveMult": 2, "playerEjectDelay": 5, "virusPushing": true, "worldMaxPlayers": 9, "myOwn": 1, "pelletGrowTicks": 1,
			"listenerForbiddenIPs": ["192.0.2.1"], "listenerAcceptedOrigins": "https://example.com", "chatFilteredPhrases": ["spam", 69, ""],
			"listenerMaxConnections": 100, "listenerMaxConnectionsPerIP": 0}`,
		rooms: "Blobs=cells/vanilla", listen: ":4443",
		rest: `"origins":["https://example.com"],"banned":["192.0.2.1"],"maxPlayers":100,"maxPerAddress":-1,"chatFilter":["spam","69"]`,
		settings: core.Values{
			"PHYSICS_TPS": 50, "MAP_HW": 3000, "MAP_HH": 7071, "PLAYER_SPEED": 2.5, "EJECT_DELAY": 150, "VIRUS_PUSH": true, "MAX_PLAYERS": 9, "BOTS": 0,
			"SOCKET_RECONNECT": 30000, "STATIC_DECAY": 0.5, "PLAYER_NO_COLLI_DELAY": 520, "PLAYER_MERGE_TIME": 30, "PLAYER_MERGE_INCREASE": 0,
			"PLAYER_MERGE_PER_RADIUS": 20, "PLAYER_VIEW_CLASSIC": true, "PLAYER_AUTOSPLIT_CAPPED": true,
		},
		notes: []string{"also applies to names", "virusPushing differs", "myOwn has no effect", "pelletGrowTicks has no effect: pellets do not grow"},
	},
	"OgarII's shipped limits": {
		file: `{"listenerMaxConnections": -1, "listenerMaxConnectionsPerIP": -1}`, rooms: vanilla, notes: []string{"Morula's default limit for an address applies"},
	},
	"OgarII's teams": {
		file:  `{"serverGamemode": "Teams", "worldMinionsPerPlayer": 2, "mothercellCount": 5, "worldPlayerBotsPerWorld": 300, "playerMergeVersion": "new"}`,
		rooms: "teams=cells/teams",
		settings: core.Values{
			"TEAMS": 3, "MINIONS": 2, "MOTHER_COUNT": 5, "MOTHER_SHED_RATE": 25, "MOTHER_IDLE_RATE": 0.625, "BOTS": 300, "HUNTING_BOTS": 300,
			"PLAYER_MERGE_INCREASE": 0.8, "PLAYER_MERGE_PER_RADIUS": 0, "PLAYER_MERGE_NEW_VER": true, "PLAYER_VIEW_MIN": 960,
		},
	},
	"OgarII's last man, who merges once his halves collide": {
		file: `{"serverGamemode": "Last Man Standing", "playerMergeTime": 0, "playerNoMergeDelay": 0}`, rooms: "last-man-standing=cells/last-man-standing",
		settings: core.Values{"LAST_MAN_STANDING": true, "ROUND_TIME": 0, "PLAYER_MERGE_PER_RADIUS": 0, "PLAYER_NO_MERGE_DELAY": 520},
		notes:    []string{"serverGamemode differs"},
	},
	"OgarII with a merge time below the delay": {
		file: `{"playerMergeTime": 0.01, "playerMergeTimeIncrease": 0}`, rooms: vanilla, settings: core.Values{"PLAYER_MERGE_TIME": 0.6},
	},
	"OgarII with a least size above the spawn size": {
		file: `{"playerMinSize": 40, "playerEjectDelay": 0}`, rooms: vanilla, settings: core.Values{"PLAYER_SPAWN_SIZE": 40, "EJECT_DELAY": 100},
		notes: []string{"playerEjectDelay differs: a player feeds 20 times a second, not 25"},
	},
	"OgarII with a name of marks and emoji": {file: `{"serverName": "\u0301❤️ Me\u0301ga हिंदी", "worldMapW": 500}`, rooms: "Méga हिंदी=cells/vanilla"},
	"OgarII with odd values": {
		file: `{"listenerForbiddenIPs": [{}, "nobody"], "listenerAcceptedOrigins": ["*"], "worldMinionsPerPlayer": 500, "pelletCount": "1,000",
			"virusSize": 1, "virusSize": 90, "VirusSize": 2, "playerMaxNameLength": 100, "playerMergeVersion": 1}`,
		rooms: vanilla, rest: `"origins":["http://localhost"]`,
		settings: core.Values{"MINIONS": 100, "PELLET_COUNT": 1000, "VIRUS_SIZE": 90, "PLAYER_NAME_MAX_LENGTH": 64, "PLAYER_MERGE_PER_RADIUS": 20},
		notes: []string{
			`holds "*", which is skipped`, "names no site", "holds an object", `"nobody" is skipped`, "worldMinionsPerPlayer is 500: MINIONS is set to 100",
			`pelletCount is "1,000", which is not a number`, "playerMaxNameLength is 100", "playerMergeVersion differs", "VirusSize has no effect",
		},
	},

	"MultiOgarII": {
		script: `module.exports = Object.seal({ // ours
			"serverPort": process.env.PORT || 80, "serverBind": "127.0.0.1", "serverGamemode": 0, "serverMaxConnections": 0, "serverChat": 0,
			"borderWidth": 10000, "playerStartSize": massToSize(100), "playerDisconnectTime": 20, "serverTracker": 1,
			"playerMinSize": 100, "playerRecombineTime": 0, "virusMaxCells": 12,
		})`,
		env: map[string]string{"PORT": "8081"}, rooms: vanilla, listen: "127.0.0.1:8081",
		settings: core.Values{
			"MAP_HW": 5000, "MAP_HH": 7071, "PLAYER_SPAWN_SIZE": 100, "CHAT_ENABLED": false, "VIRUS_FEED_TIMES": 8, "STATIC_DECAY": 1,
			"PLAYER_SPEED": 1.192, "SOCKET_RECONNECT": 20000, "MAX_PLAYERS": 4000, "EAT_MULT": 1.15, "PLAYER_AUTOSPLIT_CAPPED": true, "PELLET_SIZE": 15.275,
			"PLAYER_MIN_SPLIT_SIZE": 141.421, "PLAYER_MIN_EJECT_SIZE": 108.629, "PLAYER_MERGE_TIME": 0, "PLAYER_NO_MERGE_DELAY": 720, "VIRUS_POP_MAX_CELLS": 12,
		},
		notes: []string{"serverTracker has no effect"},
	},
	"MultiOgarII's other files": {
		script: `module.exports = {serverGamemode: 2, serverRestart: 30, serverIpLimit: 4, serverMaxConnections: 50, clientBind: "http://a.example/play - b.example"}`,
		files: map[string]string{
			"badwords.txt": "\ufeffrude\r\n\r\nvery rude", "ipbanlist.txt": "192.0.2.1\r\n198.51.*.*\n42\n*.*.*.*\n203.0.113.*\n127.0.0.1",
			"enum/userRoles.json": "[]", "../keys/key.pem": "", "../keys/cert.pem": "",
		},
		rooms: "experimental=cells/experimental", settings: core.Values{"MOTHER_COUNT": 10, "MOTHER_SIZE": 149, "VIRUS_PUSH": true, "ROUND_TIME": 1800},
		rest: `"tlsCert":"cert.pem","tlsKey":"key.pem",` +
			`"origins":["http://a.example","http://b.example","https://b.example","http://*.b.example","https://*.b.example"],` +
			`"banned":["192.0.2.1","198.51.0.0/16","203.0.113.0/24"],"maxPlayers":50,"maxPerAddress":4,"chatFilter":[" rude "," very rude "]`,
		notes: []string{
			"TLS is on", `clientBind holds "b.example"`, `ipbanlist.txt:3: "42" is skipped`, `ipbanlist.txt:4: "*.*.*.*" is skipped`, "127.0.0.1 is skipped",
			"badwords.txt differs", "enum/userRoles.json has no effect: see --moderators", "serverRestart differs", "serverGamemode differs",
		},
	},
	"MultiOgarII with no filter": {
		script: `module.exports = {serverGamemode: "3", badWordFilter: 0}`, files: map[string]string{"badwords.txt": "rude"},
		rooms: "rainbow=cells/rainbow", settings: core.Values{"RAINBOW": true},
	},
	"MultiOgarII with no such mode": {script: `module.exports = {serverGamemode: 9}`, rooms: vanilla, notes: []string{"the room is free for all"}},

	"MultiOgar-Edited": {
		ini: "\ufeff// 0 = FFA\r\n; [Server]\r\nserverName = \"Blobs #1; ours\"\r\nserverPort=81 ; why\r\nserverGamemode = 1\r\nstray\r\n[unclosed\r\n" +
			"playerStartSize = massToSize(400)\r\nfoodMinAmount = 5\r\nfoodMinAmount = 50 // more\r\nserverWelcome1 = a\\\r\n[Player]\r\nejectVelocity = 500",
		rooms: "Blobs 1 ours=cells/teams", listen: ":81",
		settings: core.Values{"PLAYER_SPAWN_SIZE": 200, "PELLET_COUNT": 50, "EJECT_BOOST": 500, "STATIC_DECAY": 1.5, "PLAYER_SPEED": 1.192},
		notes:    []string{`gameserver.ini:6: "stray" is skipped`, `gameserver.ini:7: "[unclosed" is skipped`, "the keys under [Player] are read"},
	},
	"MultiOgar's tournament": {
		ini:   "serverGamemode = 10\nejectDistance = 600\ntourneyTimeLimit = 5\nplayerMinSize = 10\nplayerDisconnectTime = 0",
		files: map[string]string{"badwords.txt": "rude", "../ssl/key.pem": "", "../ssl/cert.pem": ""},
		rooms: "last-man-standing=cells/last-man-standing", rest: `"tlsCert":"cert.pem","tlsKey":"key.pem","chatFilter":["rude"]`,
		settings: core.Values{"EJECT_BOOST": 600, "ROUND_TIME": 300, "PLAYER_SPAWN_SIZE": 64, "DECAY_MIN": 32, "PLAYER_NO_COLLI_DELAY": 600, "SOCKET_RECONNECT": 0},
		notes:    []string{"TLS is on", "badwords.txt differs", "serverGamemode differs"},
	},
	"Ogar": {
		ini:   "serverGamemode = 20\nborderLeft = -1000\nborderRight = 5000\nplayerStartMass = 100\nplayerSpeed = 30\nfoodMaxAmount = 800\nserverMaxConnections = 9",
		rooms: "rainbow=cells/rainbow", rest: `"maxPlayers":9`, notes: []string{"read as the last version of Ogar"},
		settings: core.Values{"MAP_HW": 3000, "PLAYER_SPAWN_SIZE": 100, "PLAYER_SPEED": 1.183, "PELLET_COUNT": 800, "PLAYER_AUTOSPLIT_SIZE": 1500, "MAX_PLAYERS": 9},
	},
	"another program's ini": {ini: "colour = red", refusal: "gameserver.ini has no setting of"},
}

const vanilla = "vanilla=cells/vanilla"

func TestOtherServersConfigs(t *testing.T) {
	for name, e := range imports {
		t.Run(name, e.check)
	}
}

// OgarII's defaults are what the mode vanilla was measured against.
func TestOgarIIsDefaultsAreVanilla(t *testing.T) {
	c, err := example{file: `{"serverGamemode": "FFA", "worldEatOverlapDiv": 3}`}.load(t)
	if err != nil {
		t.Fatal(err)
	}
	want, _ := c.Rooms[0].Definition.Resolve("vanilla", nil)
	for _, name := range []string{
		"PHYSICS_TPS", "PLAYER_SPEED", "PLAYER_SPLIT_BOOST", "PLAYER_SPLIT_DIST", "PLAYER_MERGE_TIME", "PLAYER_MERGE_INCREASE",
		"PLAYER_MERGE_PER_RADIUS", "STATIC_DECAY", "DECAY_MIN", "PLAYER_VIEW_MIN", "PLAYER_VIEW_SCALE",
	} {
		if got := c.Rooms[0].Settings[name]; got != want[name] {
			t.Errorf("%s is %v, and %v in vanilla", name, got, want[name])
		}
	}
}
