package config

import (
	"maps"
	"math"

	"github.com/morula-engine/morula/core"
)

// ogar is the format of Ogar's gameserver.ini, which gives masses where its successors give radii.
func ogar() format {
	unused := map[string][]string{
		noGrowth:   {"foodMassGrow", "foodMassGrowPossibility", "foodMassLimit", "foodMassTimeout"},
		noSuchRule: {"serverTeamingAllowed", "virusMaxAmount", "ejectSpawnPlayer", "playerBotGrowEnabled", "playerMassAbsorbed"},

		"a view is 16:9, and grows as in OgarII":     {"serverViewBase", "serverViewBaseX", "serverViewBaseY"},
		"logs go to standard error: see --log-level": {"serverLogLevel"},
		"nothing is scrambled": {
			"scrambleCoords", "scrambleMinimaps", "scrambleIDs", "scrambleColors", "serverScrambleCoords", "serverScrambleMinimaps",
		},
	}
	maps.Copy(unused, unusedSinceOgar())
	return format{name: "Ogar", base: vanillaMode, read: readOgar, unused: unused}
}

// unusedSinceOgar lists the keys that MultiOgar inherited, and that have no effect.
func unusedSinceOgar() map[string][]string {
	return map[string][]string{
		fixedLimit:                         {"serverMaxLB"},
		"metrics are on the admin address": {"serverStatsPort", "serverStatsUpdate"},
		"pellets are replaced at once":     {"spawnInterval", "foodSpawnAmount", "foodStartAmount"},
		"only a tournament has rounds, and they start with whoever is there": {
			"tourneyMaxPlayers", "tourneyPrepTime", "tourneyEndTime", "tourneyTimeLimit", "tourneyAutoFill", "tourneyAutoFillPlayers",
			"tourneyLeaderboardToggleTime",
		},
	}
}

// ogarModes are the modes of Ogar and MultiOgar that the cell game has.
func ogarModes() map[string]gameMode {
	both := experimental()
	maps.Copy(both.Values, threeTeams().Values)
	return map[string]gameMode{
		"0": freeForAll(), "1": threeTeams(), "2": experimental(), "10": lastStanding(), "11": lastStanding(), "14": both, "20": rainbow(),
	}
}

func readOgar(im *importer) {
	im.note("read as the last version of Ogar: speeds match at a radius of 100, and those of older versions may not")
	im.setName()
	im.readBotNames()
	im.setListen("", "serverPort", 0)
	im.setSeats(64)
	if im.number("serverDiscardForeignClients", 0) >= 1 {
		for _, host := range []string{"agar.io", "localhost", "127.0.0.1"} {
			im.c.Origins = append(im.c.Origins, "http://"+host, "https://"+host)
		}
	}
	im.vanillaRules()
	im.setBots("serverBots")
	im.set("MAP_HW", "borderRight", math.Round((im.number("borderRight", 6000)-im.number("borderLeft", 0))/2))
	im.set("MAP_HH", "borderBottom", math.Round((im.number("borderBottom", 6000)-im.number("borderTop", 0))/2))
	im.copy("PELLET_COUNT", "foodMaxAmount", 500)
	im.copy("VIRUS_COUNT", "virusMinAmount", 10)
	im.copy("VIRUS_FEED_TIMES", "virusFeedAmount", 7)
	im.copy("PLAYER_MAX_CELLS", "playerMaxCells", 16)
	im.copy("PLAYER_NAME_MAX_LENGTH", "playerMaxNickLength", 15)
	seconds := im.number("playerDisconnectTime", 60)
	im.setSeatTime("playerDisconnectTime", 1000*seconds, seconds < 0)
	readOgarMasses(im)
	readOgarMotion(im)
	im.setRestart("serverRestartInterval")
	im.setOgarMode(ogarModes(), "playerMassDecayRate")
}

func readOgarMasses(im *importer) {
	mass := func(setting, key string, fallback float64) { im.set(setting, key, radiusOf(im.number(key, fallback))) }
	mass("PELLET_SIZE", "foodMass", 1)
	mass("VIRUS_SIZE", "virusStartMass", 100)
	mass("EJECT_SIZE", "ejectMass", 13)
	mass("EJECT_LOSS", "ejectMassLoss", 15)
	mass("PLAYER_SPAWN_SIZE", "playerStartMass", 10)
	mass("BOT_SPAWN_SIZE", "playerStartMass", 10)
	mass("PLAYER_AUTOSPLIT_SIZE", "playerMaxMass", 22500)
	mass("PLAYER_MIN_EJECT_SIZE", "playerMinMassEject", 32)
	mass("PLAYER_MIN_SPLIT_SIZE", "playerMinMassSplit", 36)
	mass("DECAY_MIN", "playerMinMassDecay", 9)
}

func readOgarMotion(im *importer) {
	const (
		// A boost keeps 0.89 of its speed in each tick, so this is its distance for a speed of 1.
		boostTicks = 1 / 0.11
		// A half of radius 100 starts at this multiple of playerSpeed.
		splitSpeed = 2.6 * 1.058
		noPushMs   = 15 * ogarTickMs
		// Ogar adds 0.02 s for each unit of mass. This is the same at a radius of 300.
		mergeMsPerRadius = 60
	)
	im.scale("PLAYER_SPEED", "playerSpeed", 30, speedAt100(30*1.6, -0.32)/30)
	im.scale("PLAYER_SPLIT_BOOST", "playerSpeed", 30, splitSpeed*boostTicks)
	im.scale("EJECT_BOOST", "ejectSpeed", 100, boostTicks)
	im.setFeedPeriod("ejectMassCooldown", max(im.number("ejectMassCooldown", 100), ogarTickMs))

	maps.Copy(im.room.Settings, core.Values{"PLAYER_NO_COLLI_DELAY": noPushMs, "PLAYER_NO_MERGE_DELAY": noPushMs, "PLAYER_MERGE_PER_RADIUS": 0})
	if im.copy("PLAYER_MERGE_TIME", "playerRecombineTime", 30); im.number("playerRecombineTime", 30) > 0 {
		im.room.Settings["PLAYER_MERGE_PER_RADIUS"] = mergeMsPerRadius
		im.differs("playerRecombineTime", "the added wait grows with the radius, not the mass, and matches at a mass of 900")
	}
}

// setSeats reads serverMaxConnections, of which 0 means no limit. These servers have one world.
func (im *importer) setSeats(fallback float64) {
	const key = "serverMaxConnections"
	im.setMaxPlayers(key, fallback)
	seats := im.number(key, fallback)
	if seats <= 0 {
		seats = im.settings["MAX_PLAYERS"].Max
	}
	im.set("MAX_PLAYERS", key, seats)
}

// setRestart turns a restart every so many minutes into rounds.
func (im *importer) setRestart(key string) {
	if minutes := im.number(key, 0); minutes > 0 {
		im.set("ROUND_TIME", key, 60*minutes)
		im.differs(key, "a round ends with a winner and a countdown, and players stay connected")
	}
}

// setOgarMode reads serverGamemode, and the keys whose effect depends on it.
func (im *importer) setOgarMode(modes map[string]gameMode, decayKey string) {
	im.setMode("serverGamemode", modes)
	decay := float64(ogarDecay)
	switch im.room.Mode {
	case threeTeams().Name:
		decay *= 1.5
	case lastStanding().Name:
		im.scale("ROUND_TIME", "tourneyTimeLimit", 20, 60)
		im.copy("ROUND_COUNTDOWN", "tourneyEndTime", 30)
	}
	im.scale("STATIC_DECAY", decayKey, 0.002, decay)
}
