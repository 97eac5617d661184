package config

import (
	"maps"
	"math"

	"github.com/morula-engine/morula/core"
)

const (
	// Both servers count ages in steps of 40 ms.
	ogarStepMs = 40
	// A PLAYER_SPEED of 1 is 1,760 × r^−0.44 a second, and theirs is 2,200 times that power.
	ogarSpeed = 2200.0 / 1760
	// Their decay rate of 1 takes half the radius a second, and STATIC_DECAY 1 a thousandth.
	ogarDecay = 500
	// PLAYER_MERGE_INCREASE 1 is 25 ms for each unit of radius.
	mergeIncreasePerSecond = 1000 / 25
	longestSeatMs          = 600_000
)

// ogarRules are the rules that OgarII and MultiOgarII share and OgarX does not, and then more.
func ogarRules(more core.Values) core.Values {
	values := core.Values{
		"PLAYER_SPAWN_DELAY": 0, "PLAYER_AUTOSPLIT_DELAY": 0, "PLAYER_NO_EJECT_DELAY": 0, "PLAYER_NO_EJECT_POP_DEALY": 0,
		"PLAYER_MERGE_NEW_VER": true, "DYNAMIC_DECAY": 0, "EJECT_MAX_AGE": 0, "WORLD_RESTART_MULT": 1e12,
	}
	maps.Copy(values, more)
	return values
}

// heldSeat returns SOCKET_RECONNECT for a time for which a dropped player's cells stay.
func heldSeat(ms float64, forever bool) float64 {
	if forever {
		return longestSeatMs
	}
	return min(max(ms, 0), longestSeatMs)
}

func ogarII() peer {
	tickMs := func(all map[string]float64) float64 { return 1000 / all["serverFrequency"] }
	return peer{
		name: "OgarII", nameKey: "serverName", modeKey: "serverGamemode", portKey: "listeningPort",
		modes: map[string]string{"ffa": baseMode, "teams": "teams", "last man standing": "last-man-standing"},
		fixed: ogarRules(core.Values{"PLAYER_VIEW_MIN": 1200}),
		rules: []rule{
			{"serverFrequency", 25, "PHYSICS_TPS", nil},
			{"chatEnabled", 1, "CHAT_ENABLED", nil},
			{"worldMapW", 7071, "MAP_HW", nil},
			{"worldMapH", 7071, "MAP_HH", nil},
			{"worldSafeSpawnTries", 64, "SAFE_SPAWN_TRIES", func(n float64, _ map[string]float64) float64 { return max(n, 1) }},
			{"worldPlayerDisposeDelay", 1500, "SOCKET_RECONNECT", func(ticks float64, all map[string]float64) float64 {
				return heldSeat(ticks*tickMs(all), ticks <= 0)
			}},
			{"worldFinderMaxLevel", 16, "QUADTREE_MAX_LEVEL", nil},
			{"worldFinderMaxItems", 16, "QUADTREE_MAX_ITEMS", nil},
			{"worldEatMult", 1.140175425099138, "EAT_MULT", nil},
			{"worldEatOverlapDiv", 3, "EAT_OVERLAP", nil},
			{"worldPlayerBotsPerWorld", 0, "BOTS", nil},
			{"worldMaxPlayers", 50, "MAX_PLAYERS", nil},
			{"worldMinionsPerPlayer", 0, "MINIONS", nil},
			{"minionSpawnSize", 32, "MINION_SPAWN_SIZE", nil},
			{"pelletCount", 1000, "PELLET_COUNT", nil},
			{"pelletMinSize", 10, "PELLET_SIZE", nil},
			{"virusMinCount", 30, "VIRUS_COUNT", nil},
			{"virusSize", 100, "VIRUS_SIZE", nil},
			{"virusFeedTimes", 7, "VIRUS_FEED_TIMES", nil},
			{"virusPushing", 0, "VIRUS_PUSH", nil},
			{"virusSplitBoost", 780, "VIRUS_SPLIT_BOOST", nil},
			{"virusPushBoost", 120, "VIRUS_PUSH_BOOST", nil},
			{"virusMonotonePops", 0, "VIRUS_MONOTONE_POP", nil},
			{"ejectedSize", 38, "EJECT_SIZE", nil},
			{"ejectingLoss", 43, "EJECT_LOSS", nil},
			{"ejectDispersion", 0.3, "EJECT_DISPERSION", nil},
			{"ejectedCellBoost", 780, "EJECT_BOOST", nil},
			{"mothercellCount", 0, "MOTHER_CELL_COUNT", nil},
			{"mothercellSize", 149, "MOTHER_CELL_SIZE", nil},
			{"playerViewScaleMult", 1, "PLAYER_VIEW_SCALE", nil},
			{"playerMaxNameLength", 16, "PLAYER_NAME_MAX_LENGTH", nil},
			{"playerMinSize", 32, "DECAY_MIN", nil},
			{"playerSpawnSize", 32, "PLAYER_SPAWN_SIZE", nil},
			{"playerSpawnSize", 32, "BOT_SPAWN_SIZE", nil},
			{"playerMaxSize", 1500, "PLAYER_AUTOSPLIT_SIZE", nil},
			{"playerMinSplitSize", 60, "PLAYER_MIN_SPLIT_SIZE", nil},
			{"playerMinEjectSize", 60, "PLAYER_MIN_EJECT_SIZE", nil},
			{"playerSplitCap", 255, "PLAYER_SPLIT_CAP", nil},
			{"playerEjectDelay", 2, "EJECT_DELAY", func(ticks float64, all map[string]float64) float64 {
				return ejectDelay(max(math.Ceil(ticks), 1) * tickMs(all))
			}},
			{"playerMaxCells", 16, "PLAYER_MAX_CELLS", nil},
			{"playerMoveMult", 1, "PLAYER_SPEED", times(ogarSpeed)},
			{"playerSplitDistance", 40, "PLAYER_SPLIT_DIST", nil},
			{"playerSplitBoost", 780, "PLAYER_SPLIT_BOOST", nil},
			{"playerNoCollideDelay", 13, "PLAYER_NO_COLLI_DELAY", times(ogarStepMs)},
			{"playerNoMergeDelay", 15, "PLAYER_NO_MERGE_DELAY", times(ogarStepMs)},
			{"playerMergeTime", 30, "PLAYER_MERGE_TIME", nil},
			{"playerMergeTimeIncrease", 0.02, "PLAYER_MERGE_INCREASE", times(mergeIncreasePerSecond)},
			{"playerDecayMult", 0.001, "STATIC_DECAY", times(ogarDecay)},
		},
		unused: map[string][]string{
			noBans:        {"listenerForbiddenIPs"},
			noOrigins:     {"listenerAcceptedOrigins"},
			noAddressCaps: {"listenerMaxConnectionsPerIP"},
			noChatFilter:  {"chatFilteredPhrases"},
			fixedLimits:   {"listenerMaxConnections", "listenerMaxClientDormancy", "chatCooldown"},
			noMinions:     {"minionName", "minionEnableERTPControls", "minionEnableQBasedControl"},
			noMotherCells: {"mothercellMaxSize", "mothercellActiveSpawnSpeed", "mothercellPassiveSpawnChance", "mothercellMaxPellets", "mothercellPelletBoost"},
			noGrowth:      {"pelletMaxSize", "pelletGrowTicks"},
			noRoaming:     {"playerRoamSpeed", "playerRoamViewScale"},
			noSuchRule:    {"worldSafeSpawnFromEjectedChance", "virusMaxCount", "playerSplitSizeDiv", "playerMinViewScale"},

			"the map's centre is 0, 0":               {"worldMapX", "worldMapY"},
			"bots have names and skins of their own": {"worldPlayerBotNames", "worldPlayerBotSkins"},
			"the file opens one room, with no queue": {"worldMinCount", "worldMaxCount", "matchmakerNeedsQueuing", "matchmakerBulkSize"},
			"players choose a skin from a list":      {"playerAllowSkinInName"},
			`merging always follows the rule "new"`:  {"playerMergeVersion"},
		},
	}
}

// Reasons that hold for both servers.
const (
	noBans        = "there are no bans"
	noOrigins     = "there is no list of allowed origins"
	noAddressCaps = "there are no limits per address"
	noChatFilter  = "there is no chat filter"
	fixedLimits   = "the server has a fixed limit of its own"
	noMinions     = "the cell game has no minions"
	noMotherCells = "the cell game has no mother cells"
	noGrowth      = "pellets do not grow"
	noRoaming     = "spectators follow a player"
	noSuchRule    = "the cell game has no such rule"
)
