package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/internal/jsonread"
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
		modes: map[string]core.Mode{
			"0": {Name: peerBase},
			"1": {Name: "teams", Values: core.Values{"TEAMS": 3}},
			"2": {Name: "experimental", Values: core.Values{
				"MOTHER_COUNT": 10, "MOTHER_IDLE_RATE": 0, "VIRUS_PUSH": true, "VIRUS_PUSH_BOOST": 220, "VIRUS_FEED_TIMES": 1e6,
			}},
			"3": {Name: "rainbow", Values: core.Values{"RAINBOW": true}},
		},
		fixed:      core.Values{"WORLD_RESTART_MULT": noOversize, "EAT_MULT": 1.15, "PLAYER_MERGE_INCREASE": mergeIncrease, "PLAYER_MERGE_PER_RADIUS": 0},
		accessKeys: []string{"clientBind", "serverIpLimit", "badWordFilter"},
		readAccess: (*Config).readMultiOgarIIAccess,
		rules: []rule{
			{"serverMaxConnections", 500, "MAX_PLAYERS", func(most float64, _ map[string]float64) float64 {
				const allSeats = 4000
				return min(cmp.Or(most, allSeats), allSeats) // 0 means no limit.
			}},
			{"serverBots", 0, "BOTS", nil},
			{"serverBots", 0, "HUNTING_BOTS", atMost(mostHunters)},
			{"serverViewBaseX", 1920, "PLAYER_VIEW_MIN", func(width float64, _ map[string]float64) float64 { return (width + 100) / 2 }},
			{"serverChat", 1, "CHAT_ENABLED", nil},
			{"serverRestart", 0, "ROUND_TIME", func(minutes float64, _ map[string]float64) float64 {
				const longestRound = 18 * 60
				return 60 * min(minutes, longestRound)
			}},
			{"serverMinions", 0, "MINIONS", nil},
			{"minionStartSize", 31.6227766017, "MINION_SIZE", nil},
			{"borderWidth", 14142.135623730952, "MAP_HW", halfRounded},
			{"borderHeight", 14142.135623730952, "MAP_HH", halfRounded},
			{"foodMinSize", 10, "PELLET_SIZE", nil},
			{"foodAmount", 700, "PELLET_COUNT", nil},
			{"virusMinSize", 100, "VIRUS_SIZE", nil},
			{"virusMaxSize", 141.421356237, "VIRUS_FEED_TIMES", func(full float64, all map[string]float64) float64 {
				empty, feed := all["virusMinSize"], all["ejectSize"]
				return max(1, math.Ceil((full*full-empty*empty)/(feed*feed)))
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
			fixedLimits:  {"serverTimeout", "serverMaxLB"},
			fixedMinions: {"minionMaxStartSize", "minionCollideTeam", "defaultName", "minionsOnLeaderboard"},
			noGrowth:     {"foodMaxSize", "foodMassGrow"},
			noRoaming:    {"serverSpectatorScale"},
			noSuchRule: {
				"mobilePhysics", "playerBotGrow", "playerDecayCap", "serverMinScale", "serverViewBaseY", "motherCellMaxMass",
				"virusMaxPoppedSize", "virusMaxAmount", "virusMaxCells", "ejectSpawnPercent", "ejectVirus",
			},

			"logs go to standard error: see --log-level": {"logVerbosity", "logFileVerbosity"},
			"metrics are on the admin address":           {"serverStatsPort", "serverStatsUpdate"},
			"the server reports to no tracker":           {"serverTracker"},
			"against floods, see --joins-per-minute":     {"serverMinionIgnoreTime", "serverMinionThreshold", "serverMinionInterval"},
			"chat may be in any script: see FORCE_UTF8":  {"serverChatAscii"},
			"a room has one chat":                        {"separateChatForTeams"},
			"there is no welcome message":                {"serverWelcome1", "serverWelcome2"},
			"coordinates are not scrambled":              {"serverScrambleLevel"},
		},
	}
}

func halfRounded(whole float64, _ map[string]float64) float64 { return math.Round(whole / 2) }

func (c *Config) readMultiOgarIIAccess(path string, given fields) error {
	dir := filepath.Dir(path)
	if sites := textOf(given.take("clientBind")); sites != "" {
		c.Origins = strings.Split(sites, " - ")
	}
	var limitErr error
	c.MaxPerAddress, limitErr = perAddress("serverIpLimit", given)
	// A rule takes this key, for the room's seats.
	c.MaxConnections, _ = wholeOf("", given[fold("serverMaxConnections")].value, 0, 0, math.MaxInt32)

	bans, bansErr := readList(filepath.Join(dir, "ipbanlist.txt"))
	for _, ban := range bans {
		if wild := strings.Count(ban, "*"); wild > 0 {
			ban = fmt.Sprint(strings.ReplaceAll(ban, "*", "0"), "/", 32-8*wild)
		}
		c.Banned = append(c.Banned, ban)
	}
	filters, filterErr := numberOf("badWordFilter", given.take("badWordFilter"), 1)
	if filters != 0 {
		var words []string
		words, filterErr = readList(filepath.Join(dir, "badwords.txt"))
		for _, word := range words {
			c.ChatFilter = append(c.ChatFilter, " "+word+" ") // Only a whole word counts.
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "enum", "userRoles.json")); err == nil {
		c.noEffect(path, "enum/userRoles.json", "see --moderators")
	}
	return cmp.Or(limitErr, bansErr, filterErr)
}

// readList returns the lines of a file that need not exist.
func readList(path string) (items []string, _ error) {
	text, err := jsonread.Text(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for line := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == '\r' || r == '\n' }) {
		if item := strings.TrimSpace(line); item != "" {
			items = append(items, item)
		}
	}
	return items, err
}
