package config

import "math"

// ogarII is the format of OgarII's settings.json.
func ogarII() format {
	return format{name: "OgarII", base: vanillaMode, read: readOgarII, unused: map[string][]string{
		noTimeout:    {"listenerMaxClientDormancy"},
		fixedLimit:   {"chatCooldown"},
		fixedMinions: {"minionName", "minionEnableERTPControls", "minionEnableQBasedControl"},
		noGrowth:     {"pelletMaxSize", "pelletGrowTicks"},
		noRoaming:    {"playerRoamSpeed", "playerRoamViewScale"},
		noSuchRule: {
			"worldSafeSpawnFromEjectedChance", "virusMaxCount", "playerSplitSizeDiv", "playerMinViewScale", "mothercellMaxSize", "mothercellPelletBoost",
		},

		"the map's centre is 0, 0":                    {"worldMapX", "worldMapY"},
		"bots wear the server's skins":                {"worldPlayerBotSkins"},
		"a full room opens a copy, and nobody queues": {"worldMinCount", "worldMaxCount", "matchmakerNeedsQueuing", "matchmakerBulkSize"},
		"a name may always ask for one of the skins":  {"playerAllowSkinInName"},
	}}
}

func readOgarII(im *importer) {
	im.setName()
	im.c.setBotNames(im.list("worldPlayerBotNames"))
	im.setListen("", "listeningPort", 0)
	im.setMaxPlayers("listenerMaxConnections", 100)
	im.setMaxPerAddress("listenerMaxConnectionsPerIP")
	im.setOrigins("listenerAcceptedOrigins", im.list("listenerAcceptedOrigins"))
	im.setChatFilter("chatFilteredPhrases", im.list("chatFilteredPhrases"))
	for _, address := range im.list("listenerForbiddenIPs") {
		im.c.addBan(im.where+": listenerForbiddenIPs", address)
	}
	im.vanillaRules()
	readOgarIIWorld(im)
	readOgarIIPlayers(im)
	readOgarIIMerging(im)
	im.setMode("serverGamemode", map[string]gameMode{"ffa": freeForAll(), "teams": threeTeams(), "last man standing": lastStanding()})
}

func readOgarIIWorld(im *importer) {
	im.copy("PHYSICS_TPS", "serverFrequency", 25)
	im.copy("CHAT_ENABLED", "chatEnabled", 1)
	im.copy("MAP_HW", "worldMapW", 7071)
	im.copy("MAP_HH", "worldMapH", 7071)
	im.copy("SAFE_SPAWN_TRIES", "worldSafeSpawnTries", 64)
	im.copy("QUADTREE_MAX_LEVEL", "worldFinderMaxLevel", 16)
	im.copy("QUADTREE_MAX_ITEMS", "worldFinderMaxItems", 16)
	im.copy("EAT_MULT", "worldEatMult", 1.140175425099138)
	im.copy("EAT_OVERLAP", "worldEatOverlapDiv", 3)
	im.copy("MAX_PLAYERS", "worldMaxPlayers", 50)
	im.setBots("worldPlayerBotsPerWorld")
	im.copy("MINIONS", "worldMinionsPerPlayer", 0)
	im.copy("PELLET_COUNT", "pelletCount", 1000)
	im.copy("PELLET_SIZE", "pelletMinSize", 10)

	im.copy("VIRUS_COUNT", "virusMinCount", 30)
	im.copy("VIRUS_SIZE", "virusSize", 100)
	im.copy("VIRUS_FEED_TIMES", "virusFeedTimes", 7)
	im.copy("VIRUS_PUSH", "virusPushing", 0)
	if im.number("virusPushing", 0) != 0 {
		im.differs("virusPushing", "a pushed virus also grows, and shoots another after virusFeedTimes feeds")
	}
	im.copy("VIRUS_SPLIT_BOOST", "virusSplitBoost", 780)
	im.copy("VIRUS_PUSH_BOOST", "virusPushBoost", 120)
	im.copy("VIRUS_MONOTONE_POP", "virusMonotonePops", 0)

	im.copy("MOTHER_COUNT", "mothercellCount", 0)
	im.copy("MOTHER_SIZE", "mothercellSize", 149)
	im.scale("MOTHER_SHED_RATE", "mothercellActiveSpawnSpeed", 1, 1000/ogarTickMs)
	im.scale("MOTHER_IDLE_RATE", "mothercellPassiveSpawnChance", 0.05, 1000.0/ogarTickMs/2)
	im.copy("MOTHER_MAX_PELLETS", "mothercellMaxPellets", 96)
}

func readOgarIIPlayers(im *importer) {
	// OgarII raises any cell below playerMinSize to it, a new one too.
	minSize := im.number("playerMinSize", 32)
	im.set("DECAY_MIN", "playerMinSize", minSize)
	im.setSpawnSize("playerSpawnSize", max(im.number("playerSpawnSize", 32), minSize))
	im.set("MINION_SIZE", "minionSpawnSize", max(im.number("minionSpawnSize", 32), minSize))
	if minSize > im.number("playerMinSplitSize", 60)/math.Sqrt2 {
		im.differs("playerMinSize", "a split can leave cells below it, which OgarII would enlarge")
	}
	im.scale("STATIC_DECAY", "playerDecayMult", 0.001, ogarDecay)
	im.copy("PLAYER_VIEW_SCALE", "playerViewScaleMult", 1)
	im.copy("PLAYER_NAME_MAX_LENGTH", "playerMaxNameLength", 16)
	im.scale("PLAYER_SPEED", "playerMoveMult", 1, speedAt100(88, -0.4396754))

	im.copy("PLAYER_MAX_CELLS", "playerMaxCells", 16)
	im.copy("PLAYER_AUTOSPLIT_SIZE", "playerMaxSize", 1500)
	im.copy("PLAYER_MIN_SPLIT_SIZE", "playerMinSplitSize", 60)
	im.copy("PLAYER_SPLIT_CAP", "playerSplitCap", 255)
	im.copy("PLAYER_SPLIT_DIST", "playerSplitDistance", 40)
	im.copy("PLAYER_SPLIT_BOOST", "playerSplitBoost", 780)

	im.copy("PLAYER_MIN_EJECT_SIZE", "playerMinEjectSize", 60)
	im.copy("EJECT_SIZE", "ejectedSize", 38)
	im.copy("EJECT_LOSS", "ejectingLoss", 43)
	im.copy("EJECT_DISPERSION", "ejectDispersion", 0.3)
	im.copy("EJECT_BOOST", "ejectedCellBoost", 780)

	// These two count the server's own ticks.
	tickMs := 1000 / max(im.number("serverFrequency", 25), 1)
	im.setFeedPeriod("playerEjectDelay", max(math.Ceil(im.number("playerEjectDelay", 2)), 1)*tickMs)
	seatTicks := im.number("worldPlayerDisposeDelay", 1500)
	im.setSeatTime("worldPlayerDisposeDelay", seatTicks*tickMs, seatTicks <= 0)
}

// readOgarIIMerging keeps the two delays as a floor under the merge time, which here would replace them.
func readOgarIIMerging(im *importer) {
	noPushMs := ogarTickMs * im.number("playerNoCollideDelay", 13)
	floorMs := max(ogarTickMs*im.number("playerNoMergeDelay", 15), noPushMs)
	im.set("PLAYER_NO_COLLI_DELAY", "playerNoCollideDelay", noPushMs)
	im.set("PLAYER_NO_MERGE_DELAY", "playerNoMergeDelay", floorMs)

	seconds, perRadius, version := im.number("playerMergeTime", 30), im.number("playerMergeTimeIncrease", 0.02), im.text("playerMergeVersion")
	if version != "old" && version != "new" {
		im.differs("playerMergeVersion", "only \"new\" is the new version, so %.80q is the old one, as in OgarII", version)
	}
	var added, increase float64
	switch floor := floorMs / 1000; {
	case seconds <= 0:
		seconds = 0
	case version == "new": // The longer of the time and the time for the cell's size.
		seconds, increase = max(seconds, floor), perRadius*mergeIncreasePerSecond
	default: // The sum of the two.
		added = 1000 * perRadius
		if short := floor - seconds - perRadius*im.number("playerMinSize", 32); short > 0 {
			if seconds += short; perRadius > 0 {
				im.differs("playerMergeTime", "so that small cells wait out the delays, big ones wait up to %.2g s longer", short)
			}
		}
	}
	im.set("PLAYER_MERGE_TIME", "playerMergeTime", seconds)
	im.set("PLAYER_MERGE_PER_RADIUS", "playerMergeTimeIncrease", added)
	im.set("PLAYER_MERGE_INCREASE", "playerMergeTimeIncrease", increase)
}
