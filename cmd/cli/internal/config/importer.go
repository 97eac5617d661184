package config

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/morula-engine/morula/core"
	cellgame "github.com/morula-engine/morula/core/cells"
)

const (
	// vanillaMode has the rules that Ogar, MultiOgar and OgarII share, and OgarX does not.
	vanillaMode = "vanilla"
	// Those servers count ages in ticks of 40 ms.
	ogarTickMs = 40
	// Their decay rate of 1 takes half the radius a second, and STATIC_DECAY 1 a thousandth.
	ogarDecay = 500
	// PLAYER_MERGE_INCREASE 1 is 25 ms for each unit of radius.
	mergeIncreasePerSecond = 1000 / 25
	// never is a VIRUS_FEED_TIMES that no virus reaches.
	never = 1e6
)

// format is one server's file of settings for one room of the cell game.
type format struct {
	name string
	// base is the mode that the imported settings are laid over.
	base string
	read func(*importer)
	// unused lists, for each reason, the keys that have no effect.
	unused map[string][]string
}

// Reasons that hold for several formats.
const (
	fixedLimit   = "the server has a fixed limit of its own"
	noTimeout    = "a client stays for as long as it answers pings"
	fixedMinions = "minions have one set of rules and keys"
	noGrowth     = "pellets do not grow"
	noRoaming    = "a spectator's camera has one speed, and the view of whom it followed"
	noSuchRule   = "the cell game has no such rule"
)

func (f format) whyUnused(key string) string {
	for reason, keys := range f.unused {
		if slices.ContainsFunc(keys, func(k string) bool { return fold(k) == fold(key) }) {
			return reason
		}
	}
	return ""
}

// importer builds a room from a source, and sets the config's port and access rules.
type importer struct {
	*source
	room     Room
	settings map[string]core.Setting
}

// importRoom reads keys as a file of format f, and counts the keys that the format knows.
// The room has a value for every setting, so that nothing of our own mode of its name shows through.
func (c *Config) importRoom(path string, keys map[string]any, f format, cells core.Definition) (_ Room, known int) {
	im := importer{c.newSource(path, keys), Room{Game: cells.Name, Mode: f.base, Settings: core.Values{}}, map[string]core.Setting{}}
	for _, setting := range cells.AllSettings() {
		// More would make a big world, which the other server's clients could not join.
		switch setting.Name {
		case "MAX_PLAYERS":
			setting.Max = cellgame.MaxNarrowSeats
		case "PELLET_COUNT":
			setting.Max = cellgame.MaxNarrowPellets
		}
		im.settings[setting.Name] = setting
	}
	f.read(&im)
	known = len(keys)
	for _, key := range im.unreadKeys() {
		reason := f.whyUnused(key)
		if reason == "" {
			known--
		}
		im.noEffect(key, cmp.Or(reason, "it is not a setting of "+f.name))
	}
	var err error
	if im.room.Settings, err = cells.Resolve(f.base, im.room.Settings); err != nil {
		c.fail(fmt.Errorf("%s: %w", path, err))
	}
	return im.room, known
}

// set gives a setting a value that follows from key, or the nearest value that is allowed.
func (im *importer) set(setting, key string, value float64) {
	s := im.settings[setting]
	if _, isSwitch := s.Default.(bool); isSwitch {
		im.room.Settings[setting] = value != 0
		return
	}
	allowed := min(max(value, s.Min), s.Max)
	if math.IsNaN(value) {
		allowed = s.Min
	}
	if s.Whole {
		allowed = math.Ceil(allowed) // Their loops run while a count is below the value.
	}
	if im.room.Settings[setting] = allowed; allowed != value {
		im.note("%s is %s: %s is set to %s, the nearest that is allowed", key, cmp.Or(im.text(key), "not given"), setting, formatNumber(allowed))
	}
}

// copy sets a setting that means the same as key, whose default on its own server is fallback.
func (im *importer) copy(setting, key string, fallback float64) { im.scale(setting, key, fallback, 1) }

func (im *importer) scale(setting, key string, fallback, factor float64) {
	im.set(setting, key, factor*im.number(key, fallback))
}

// differs notes how the effect of key differs here, if the file has the key.
func (im *importer) differs(key, format string, args ...any) {
	if im.has(key) {
		im.note("%s differs: %s", key, fmt.Sprintf(format, args...))
	}
}

// vanillaRules sets what Ogar, MultiOgar and OgarII all do, with no setting for it.
func (im *importer) vanillaRules() {
	im.room.Settings["WORLD_RESTART_MULT"] = im.settings["WORLD_RESTART_MULT"].Max
	im.room.Settings["PLAYER_AUTOSPLIT_CAPPED"] = true
}

// gameMode is our nearest to one of another server's modes.
type gameMode struct {
	core.Mode
	// difference says how it differs, if it does.
	difference string
}

func freeForAll() gameMode { return gameMode{Mode: core.Mode{Name: vanillaMode}} }

func threeTeams() gameMode {
	return gameMode{Mode: core.Mode{Name: "teams", Values: core.Values{"TEAMS": 3}}}
}

func lastStanding() gameMode {
	return gameMode{
		core.Mode{Name: "last-man-standing", Values: core.Values{"LAST_MAN_STANDING": true}},
		"everyone has one life a round, the last one alive wins, and a new round follows",
	}
}

// setMode overrides settings, so it comes after them. modes has its keys in lower case.
func (im *importer) setMode(key string, modes map[string]gameMode) {
	given := im.text(key)
	mode, ok := modes[fold(given)]
	if !ok {
		if given != "" {
			im.note("%s is %.80q, which is not one of %q: the room is free for all", key, given, slices.Sorted(maps.Keys(modes)))
		}
		return
	}
	if mode.difference != "" {
		im.differs(key, "%s", mode.difference)
	}
	im.room.Mode = mode.Name
	maps.Copy(im.room.Settings, mode.Values)
}

// setBots makes as many as possible hunt, as all of theirs do.
func (im *importer) setBots(key string) {
	im.copy("BOTS", key, 0)
	im.set("HUNTING_BOTS", key, max(im.number(key, 0), 0))
}

func (im *importer) setSpawnSize(key string, radius float64) {
	im.set("PLAYER_SPAWN_SIZE", key, radius)
	im.set("BOT_SPAWN_SIZE", key, radius)
}

// setFeedPeriod picks the EJECT_DELAY whose rate is nearest to one volley in periodMs.
// The cell game feeds once in a whole number of beats, or a whole number of times in each.
func (im *importer) setFeedPeriod(key string, periodMs float64) {
	const beatMs = 50
	ourMs := beatMs * max(math.Round(periodMs/beatMs), 1)
	delayMs := ourMs + beatMs
	if volleys := math.Round(beatMs / periodMs); volleys > 1 {
		ourMs = beatMs / volleys
		delayMs = math.Ceil(ourMs)
	}
	im.set("EJECT_DELAY", key, delayMs)
	if math.Abs(ourMs-periodMs) > 1 {
		im.differs(key, "a player feeds %.3g times a second, not %.3g", 1000/ourMs, 1000/periodMs)
	}
}

// setSeatTime sets how long a dropped player's cells stay.
func (im *importer) setSeatTime(key string, ms float64, forever bool) {
	if forever {
		ms = math.Inf(1)
	}
	im.set("SOCKET_RECONNECT", key, max(ms, 0))
}

// speedAt100 returns the PLAYER_SPEED at which a cell of radius 100 is as fast as
// one that moves perTick × radius^power in each 40 ms.
func speedAt100(perTick, power float64) float64 {
	const ourPerTick, ourPower = 1.76 * ogarTickMs, -0.4396754
	return math.Round(1000*perTick/ourPerTick*math.Pow(100, power-ourPower)) / 1000
}
