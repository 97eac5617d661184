package config

import (
	"cmp"
	"math"

	"github.com/morula-engine/morula/core"
)

func multiOgarII() peer {
	const (
		// Its speed falls with the power −0.45 rather than −0.44. The two agree at radius 100.
		speed = ogarSpeed * 0.9536
		// Its split boost grows with the power 0.0122 of the radius. This is at radius 100 too.
		splitBoost = 1.058
		// A cell merges after 0.2 s for each unit of radius, if that is longer than the set time.
		mergeIncrease = 0.2 * mergeIncreasePerSecond
	)
	return peer{
		name: "MultiOgarII", nameKey: "serverName", modeKey: "serverGamemode", hostKey: "serverBind", portKey: "serverPort",
		modes: map[string]string{"0": baseMode, "1": "teams", "2": "experimental", "3": "rainbow"},
		fixed: ogarRules(core.Values{
			"PHYSICS_TPS": 1000 / ogarStepMs, "EAT_MULT": 1.15, "PLAYER_NO_COLLI_DELAY": 13 * ogarStepMs, "PLAYER_MERGE_INCREASE": mergeIncrease,
		}),
		rules: []rule{
			{"serverMaxConnections", 500, "MAX_PLAYERS", func(most float64, _ map[string]float64) float64 {
				const allSeats = 4000
				return min(cmp.Or(most, allSeats), allSeats) // 0 means no limit.
			}},
			{"serverBots", 0, "BOTS", nil},
			{"serverViewBaseX", 1920, "PLAYER_VIEW_MIN", func(width float64, _ map[string]float64) float64 { return (width + 100) / 2 }},
			{"serverChat", 1, "CHAT_ENABLED", nil},
			{"serverRestart", 0, "ROUND_MINUTES", nil},
			{"serverMinions", 0, "MINIONS", nil},
			{"minionStartSize", 31.6227766017, "MINION_SPAWN_SIZE", nil},
			{"borderWidth", 14142.135623730952, "MAP_HW", halfRounded},
			{"borderHeight", 14142.135623730952, "MAP_HH", halfRounded},
			{"foodMinSize", 10, "PELLET_SIZE", nil},
			{"foodAmount", 700, "PELLET_COUNT", nil},
			{"virusMinSize", 100, "VIRUS_SIZE", nil},
			{"virusMaxSize", 141.421356237, "VIRUS_FEED_TIMES", func(full float64, all map[string]float64) float64 {
				return max(1, math.Ceil((math.Pow(full, 2)-math.Pow(all["virusMinSize"], 2))/math.Pow(all["ejectSize"], 2)))
			}},
			{"virusEqualPopSize", 0, "VIRUS_MONOTONE_POP", nil},
			{"virusAmount", 50, "VIRUS_COUNT", nil},
			{"virusVelocity", 780, "VIRUS_SPLIT_BOOST", nil},
			{"ejectSize", 36.06, "EJECT_SIZE", nil},
			{"ejectSizeLoss", 42.43, "EJECT_LOSS", nil},
			{"ejectCooldown", 3, "EJECT_DELAY", func(ticks float64, _ map[string]float64) float64 {
				return ejectDelay(max(math.Ceil(ticks), 1) * ogarStepMs)
			}},
			{"ejectVelocity", 780, "EJECT_BOOST", nil},
			{"playerMinSize", 31.6227766017, "DECAY_MIN", nil},
			{"playerMaxSize", 1500, "PLAYER_AUTOSPLIT_SIZE", nil},
			{"playerMinSplitSize", 59.16079783, "PLAYER_MIN_SPLIT_SIZE", nil},
			{"playerMinEjectSize", 59.16079783, "PLAYER_MIN_EJECT_SIZE", nil},
			{"playerStartSize", 31.6227766017, "PLAYER_SPAWN_SIZE", nil},
			{"playerStartSize", 31.6227766017, "BOT_SPAWN_SIZE", nil},
			{"playerMaxCells", 16, "PLAYER_MAX_CELLS", nil},
			{"playerSpeed", 1, "PLAYER_SPEED", times(speed)},
			{"playerDecayRate", 0.002, "STATIC_DECAY", times(ogarDecay)},
			{"playerRecombineTime", 30, "PLAYER_MERGE_TIME", nil},
			{"playerMaxNickLength", 15, "PLAYER_NAME_MAX_LENGTH", nil},
			// Whatever its comments say, it keeps cells for ever at 0 and removes them at once at -1.
			{"playerDisconnectTime", -1, "SOCKET_RECONNECT", func(seconds float64, _ map[string]float64) float64 {
				return heldSeat(1000*seconds, seconds == 0)
			}},
			{"splitVelocity", 780, "PLAYER_SPLIT_BOOST", times(splitBoost)},
		},
		unused: map[string][]string{
			noOrigins:     {"clientBind"},
			noAddressCaps: {"serverIpLimit", "serverMinionIgnoreTime", "serverMinionThreshold", "serverMinionInterval"},
			noChatFilter:  {"badWordFilter", "serverChatAscii"},
			fixedLimits:   {"serverTimeout", "serverMaxLB"},
			noMinions:     {"minionMaxStartSize", "minionCollideTeam", "defaultName", "minionsOnLeaderboard"},
			noMotherCells: {"motherCellMaxMass"},
			noGrowth:      {"foodMaxSize", "foodMassGrow"},
			noRoaming:     {"serverSpectatorScale"},
			noSuchRule: {
				"mobilePhysics", "playerBotGrow", "playerDecayCap", "serverMinScale", "serverViewBaseY",
				"virusMaxPoppedSize", "virusMaxAmount", "virusMaxCells", "ejectSpawnPercent", "ejectVirus",
			},

			"logs go to standard error: see --log-level": {"logVerbosity", "logFileVerbosity"},
			"metrics are on the admin address":           {"serverStatsPort", "serverStatsUpdate"},
			"the server reports to no tracker":           {"serverTracker"},
			"the cell game has no teams":                 {"separateChatForTeams"},
			"there is no welcome message":                {"serverWelcome1", "serverWelcome2"},
			"coordinates are not scrambled":              {"serverScrambleLevel"},
		},
	}
}

func halfRounded(whole float64, _ map[string]float64) float64 { return math.Round(whole / 2) }
