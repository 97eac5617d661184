package config

import (
	"cmp"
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
	// Their bots all hunt, and so many of ours can.
	mostHunters = 200
	// noOversize turns off the restart of a world that a player has outgrown.
	noOversize = 1e12
)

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
		modes: map[string]core.Mode{
			"ffa":               {Name: peerBase},
			"teams":             {Name: "teams", Values: core.Values{"TEAMS": 3}},
			"last man standing": {Name: "last-man-standing", Values: core.Values{"LAST_MAN_STANDING": true}},
		},
		fixed:      core.Values{"WORLD_RESTART_MULT": noOversize},
		words:      map[string]map[string]float64{"playerMergeVersion": {"old": 0, "new": 1}},
		accessKeys: []string{"listenerForbiddenIPs", "listenerAcceptedOrigins", "chatFilteredPhrases", "listenerMaxConnections", "listenerMaxConnectionsPerIP"},
		readAccess: (*Config).readOgarIIAccess,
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
			{"worldPlayerBotsPerWorld", 0, "HUNTING_BOTS", atMost(mostHunters)},
			{"worldMaxPlayers", 50, "MAX_PLAYERS", nil},
			{"worldMinionsPerPlayer", 0, "MINIONS", nil},
			{"minionSpawnSize", 32, "MINION_SIZE", nil},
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
			{"mothercellCount", 0, "MOTHER_COUNT", nil},
			{"mothercellSize", 149, "MOTHER_SIZE", nil},
			{"mothercellActiveSpawnSpeed", 1, "MOTHER_SHED_RATE", times(1000 / ogarStepMs)},
			{"mothercellPassiveSpawnChance", 0.05, "MOTHER_IDLE_RATE", times(1000.0 / ogarStepMs / 2)},
			{"mothercellMaxPellets", 96, "MOTHER_MAX_PELLETS", nil},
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
			// The version "old" adds the time for a cell's size, and "new" takes the longer of the two.
			{"playerMergeTimeIncrease", 0.02, "PLAYER_MERGE_PER_RADIUS", func(seconds float64, all map[string]float64) float64 {
				return 1000 * seconds * float64(count(all["playerMergeVersion"] == 0 && all["playerMergeTime"] > 0))
			}},
			{"playerMergeVersion", 0, "PLAYER_MERGE_INCREASE", func(isNew float64, all map[string]float64) float64 {
				return isNew * all["playerMergeTimeIncrease"] * mergeIncreasePerSecond
			}},
			{"playerDecayMult", 0.001, "STATIC_DECAY", times(ogarDecay)},
		},
		unused: map[string][]string{
			fixedLimits:  {"listenerMaxClientDormancy", "chatCooldown"},
			fixedMinions: {"minionName", "minionEnableERTPControls", "minionEnableQBasedControl"},
			noGrowth:     {"pelletMaxSize", "pelletGrowTicks"},
			noRoaming:    {"playerRoamSpeed", "playerRoamViewScale"},
			noSuchRule: {
				"worldSafeSpawnFromEjectedChance", "virusMaxCount", "playerSplitSizeDiv", "playerMinViewScale", "mothercellMaxSize", "mothercellPelletBoost",
			},

			"the map's centre is 0, 0":                    {"worldMapX", "worldMapY"},
			"bots have names of their own":                {"worldPlayerBotNames", "worldPlayerBotSkins"},
			"a full room opens a copy, and nobody queues": {"worldMinCount", "worldMaxCount", "matchmakerNeedsQueuing", "matchmakerBulkSize"},
			"a name may always ask for one of the skins":  {"playerAllowSkinInName"},
		},
	}
}

func (c *Config) readOgarIIAccess(_ string, given fields) error {
	var errs [5]error
	c.Banned, errs[0] = listOf("listenerForbiddenIPs", given.take("listenerForbiddenIPs"))
	c.Origins, errs[1] = listOf("listenerAcceptedOrigins", given.take("listenerAcceptedOrigins"))
	c.ChatFilter, errs[2] = listOf("chatFilteredPhrases", given.take("chatFilteredPhrases"))
	c.MaxConnections, errs[3] = wholeOf("listenerMaxConnections", given.take("listenerMaxConnections"), 0, 0, math.MaxInt32)
	c.MaxPerAddress, errs[4] = perAddress("listenerMaxConnectionsPerIP", given)
	return cmp.Or(errs[:]...)
}

// perAddress reads a limit that is off at 0 or below. Ours is the usual one at 0, and off at -1.
func perAddress(key string, given fields) (int, error) {
	value := given.take(key)
	most, err := wholeOf(key, value, 0, math.MinInt32, math.MaxInt32)
	if value != nil && most <= 0 {
		return -1, err
	}
	return most, err
}

// Reasons that hold for both servers.
const (
	fixedLimits  = "the server has a fixed limit of its own"
	fixedMinions = "minions have one set of rules and keys"
	noGrowth     = "pellets do not grow"
	noRoaming    = "spectators follow a player"
	noSuchRule   = "the cell game has no such rule"
)
