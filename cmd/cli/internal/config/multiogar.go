package config

import (
	"fmt"
	"maps"
	"math"
	"strings"

	"github.com/morula-engine/morula/core"
)

// multiOgarVersion holds what differs between MultiOgar and its successors, whose keys are mostly the same.
type multiOgarVersion struct {
	name  string
	modes map[string]gameMode
	// keysFolder holds key.pem and cert.pem.
	keysFolder string
	// ejectBoostKey is the name that tells MultiOgar's file from the others.
	ejectBoostKey string
	speed         float64
	// splitBoost scales splitVelocity, for a half of radius 100.
	splitBoost  float64
	noPushTicks float64
	// zeroKeepsCells says that a playerDisconnectTime of 0 never removes them. A negative one removes them at once.
	zeroKeepsCells bool
	// wordEdge is a space if badwords.txt matches whole words only.
	wordEdge string
	// leastMinSize is a floor under playerMinSize.
	leastMinSize float64

	// The defaults of keys that a file may lack.
	port                                            int
	seats, pellets, seatSeconds                     float64
	minSize, startSize, minSplit, virusMax, popSize float64
	ejectSize, ejectLoss                            float64
}

// multiOgarII is the format of MultiOgarII's config.js.
func multiOgarII() multiOgarVersion {
	return multiOgarVersion{
		name: "MultiOgarII", modes: map[string]gameMode{"0": freeForAll(), "1": threeTeams(), "2": experimental(), "3": rainbow()},
		keysFolder: "../keys", ejectBoostKey: "ejectVelocity",
		speed: speedAt100(88, -0.45), splitBoost: 1.058, noPushTicks: 13, zeroKeepsCells: true, wordEdge: " ",
		port: 8080, seats: 500, pellets: 700, seatSeconds: -1,
		minSize: 31.6227766017, startSize: 31.6227766017, minSplit: 59.16079783, virusMax: 141.421356237, popSize: 60,
		ejectSize: 36.06, ejectLoss: 42.43,
	}
}

// multiOgarEdited is the format of gameserver.ini in MultiOgar-Edited, which became MultiOgarII.
func multiOgarEdited() multiOgarVersion {
	v := multiOgarII()
	v.name, v.keysFolder, v.port = "MultiOgar-Edited", "../ssl", 443
	v.modes["4"], v.modes["5"] = lastStanding(), lastStanding()
	return v
}

// multiOgar is the format of MultiOgar's gameserver.ini.
func multiOgar() multiOgarVersion {
	return multiOgarVersion{
		name: "MultiOgar", modes: ogarModes(), keysFolder: "../ssl", ejectBoostKey: "ejectDistance",
		speed: speedAt100(2.1106*ogarTickMs, -0.449), splitBoost: 1, noPushTicks: 15, leastMinSize: 32,
		port: 443, seats: 64, pellets: 1000, seatSeconds: 60,
		minSize: 32, startSize: 64, minSplit: 60, virusMax: 140, ejectSize: 38, ejectLoss: 43,
	}
}

func experimental() gameMode {
	return gameMode{core.Mode{Name: "experimental", Values: core.Values{
		"MOTHER_COUNT": 10, "MOTHER_IDLE_RATE": 0, "VIRUS_PUSH": true, "VIRUS_PUSH_BOOST": 220, "VIRUS_FEED_TIMES": never,
	}}, "there are ten mother cells, and a virus that is pushed also grows"}
}

func rainbow() gameMode {
	return gameMode{Mode: core.Mode{Name: "rainbow", Values: core.Values{"RAINBOW": true}}}
}

func (v multiOgarVersion) format() format {
	unused := map[string][]string{
		noTimeout: {"serverTimeout"},
		fixedMinions: {
			"minionMaxStartSize", "minionCollideTeam", "defaultName", "minionsOnLeaderboard", "disableERTP", "disableQ", "collectPellets",
		},
		noRoaming: {"serverSpectatorScale"},
		noSuchRule: {
			"mobilePhysics", "playerBotGrow", "playerDecayCap", "serverMinScale", "motherCellMaxMass",
			"virusMaxAmount", "ejectSpawnPercent", "ejectSpawnPlayer", "ejectVirus", "foodMaxAmount",
		},

		"a view is 16:9": {"serverViewBaseY"},
		"logs go to standard error: see --log-level": {"logVerbosity", "logFileVerbosity"},
		"the server has its own WebSocket code":      {"serverWsModule"},
		"the server reports to no tracker":           {"serverTracker"},
		"against floods, see --joins-per-minute":     {"serverMinionIgnoreTime", "serverMinionThreshold", "serverMinionInterval"},
		"chat may be in any script: see FORCE_UTF8":  {"serverChatAscii"},
		"a room has one chat":                        {"separateChatForTeams"},
		"coordinates are not scrambled":              {"serverScrambleLevel"},
	}
	maps.Copy(unused, unusedSinceOgar())
	return format{name: v.name, base: vanillaMode, read: v.read, unused: unused}
}

func (v multiOgarVersion) read(im *importer) {
	im.setName()
	im.setWelcome("serverWelcome1", "serverWelcome2")
	im.readBotNames()
	v.readAccess(im)
	im.vanillaRules()
	v.readWorld(im)
	v.readPlayers(im)
	v.readMerging(im)
	im.setRestart("serverRestart")
	im.setOgarMode(v.modes, "playerDecayRate")
}

func (v multiOgarVersion) readAccess(im *importer) {
	im.setListen(im.text("serverBind"), "serverPort", v.port)
	im.setSeats(v.seats)
	im.setMaxPerAddress("serverIpLimit")
	im.findKeys(v.keysFolder)
	if sites := im.text("clientBind"); sites != "" {
		im.setOrigins("clientBind", strings.Split(sites, " - "))
	}
	bans := im.beside("ipbanlist.txt")
	for i, line := range im.c.readLines(bans) {
		if line != "" {
			im.c.addBan(fmt.Sprint(bans, ":", i+1), line)
		}
	}
	if im.number("badWordFilter", 1) != 0 {
		var words []string
		for _, word := range im.c.readLines(im.beside("badwords.txt")) {
			if word != "" {
				words = append(words, v.wordEdge+word+v.wordEdge)
			}
		}
		im.setChatFilter("badwords.txt", words)
	}
	for _, roles := range []string{"enum/userRoles.json", "userRoles.json"} {
		if exists(im.beside(roles)) {
			im.noEffect(roles, "see --moderators")
		}
	}
}

// either returns key, or else older if the file has that name for it.
func (im *importer) either(key, older string) string {
	if !im.has(key) && im.has(older) {
		return older
	}
	return key
}

func (v multiOgarVersion) readWorld(im *importer) {
	im.room.Settings["EAT_MULT"] = 1.15
	im.copy("CHAT_ENABLED", "serverChat", 1)
	im.setBots("serverBots")
	im.copy("MINIONS", "serverMinions", 0)
	im.copy("MINION_SIZE", "minionStartSize", v.minSize)
	im.set("MAP_HW", "borderWidth", math.Round(im.number("borderWidth", 14142)/2))
	im.set("MAP_HH", "borderHeight", math.Round(im.number("borderHeight", 14142)/2))

	im.copy("PELLET_COUNT", im.either("foodAmount", "foodMinAmount"), v.pellets)
	size, most := im.number("foodMinSize", 10), im.number("foodMaxSize", 20)
	if im.number("foodMassGrow", 1) != 0 && most != size { // Each pellet has a random radius between the two.
		size = math.Sqrt((size*size + size*most + most*most) / 3)
		im.differs("foodMaxSize", "every pellet has the average mass, with a radius of %.1f", size)
	}
	im.set("PELLET_SIZE", "foodMinSize", size)

	im.copy("VIRUS_COUNT", im.either("virusAmount", "virusMinAmount"), 50)
	im.copy("VIRUS_SIZE", "virusMinSize", 100)
	empty, full, feed := im.number("virusMinSize", 100), im.number("virusMaxSize", v.virusMax), im.number("ejectSize", v.ejectSize)
	im.set("VIRUS_FEED_TIMES", "virusMaxSize", max(1, math.Ceil((full*full-empty*empty)/(feed*feed))))
	im.copy("VIRUS_SPLIT_BOOST", "virusVelocity", 780)
	im.copy("VIRUS_MONOTONE_POP", "virusEqualPopSize", 0)
	im.copy("VIRUS_POP_MAX_CELLS", "virusMaxCells", 0)
	im.copy("VIRUS_POP_MIN_SIZE", "virusMaxPoppedSize", v.popSize)
}

func (v multiOgarVersion) readPlayers(im *importer) {
	im.setSpawnSize("playerStartSize", im.number("playerStartSize", v.startSize))
	im.copy("PLAYER_MAX_CELLS", "playerMaxCells", 16)
	im.copy("PLAYER_AUTOSPLIT_SIZE", "playerMaxSize", 1500)
	im.copy("PLAYER_NAME_MAX_LENGTH", "playerMaxNickLength", 15)
	im.set("PLAYER_VIEW_MIN", "serverViewBaseX", (im.number("serverViewBaseX", 1920)+100)/2)
	im.scale("PLAYER_SPEED", "playerSpeed", 1, v.speed)
	im.differs("playerSpeed", "speeds match at a radius of 100, and within 3%% from 10 to 1,500")
	im.scale("PLAYER_SPLIT_BOOST", "splitVelocity", 780, v.splitBoost)

	// A split or a feed is refused if it would leave a cell below playerMinSize.
	minSize := max(im.number("playerMinSize", v.minSize), v.leastMinSize)
	minSplit, loss := im.number("playerMinSplitSize", v.minSplit), im.number("ejectSizeLoss", v.ejectLoss)
	im.set("DECAY_MIN", "playerMinSize", minSize)
	im.set("PLAYER_MIN_SPLIT_SIZE", "playerMinSplitSize", max(minSplit, minSize*math.Sqrt2))
	im.set("PLAYER_MIN_EJECT_SIZE", "playerMinEjectSize", max(im.number("playerMinEjectSize", minSplit), math.Hypot(minSize, loss)))
	im.set("EJECT_LOSS", "ejectSizeLoss", loss)
	im.copy("EJECT_SIZE", "ejectSize", v.ejectSize)
	im.copy("EJECT_BOOST", v.ejectBoostKey, 780)
	im.setFeedPeriod("ejectCooldown", max(math.Ceil(im.number("ejectCooldown", 3)), 1)*ogarTickMs)

	seconds := im.number("playerDisconnectTime", v.seatSeconds)
	im.setSeatTime("playerDisconnectTime", 1000*seconds, seconds == 0 && v.zeroKeepsCells)
}

func (v multiOgarVersion) readMerging(im *importer) {
	// A cell waits 0.2 s for each unit of radius, if that is longer than the set time.
	maps.Copy(im.room.Settings, core.Values{
		"PLAYER_MERGE_INCREASE": 0.2 * mergeIncreasePerSecond, "PLAYER_MERGE_PER_RADIUS": 0, "PLAYER_NO_COLLI_DELAY": v.noPushTicks * ogarTickMs,
	})
	seconds := im.number("playerRecombineTime", 30)
	if seconds != 0 {
		seconds = max(seconds, v.noPushTicks*ogarTickMs/1000)
	}
	im.set("PLAYER_MERGE_TIME", "playerRecombineTime", seconds)
	// With no set time, a half merges once its boost, which loses a ninth in each tick, is below 100.
	boost := max(v.splitBoost*im.number("splitVelocity", 780), 100)
	ticks := max(math.Ceil(math.Log(boost/100)/math.Log(9.0/8)), v.noPushTicks)
	im.set("PLAYER_NO_MERGE_DELAY", "splitVelocity", ticks*ogarTickMs)
}
