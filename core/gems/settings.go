package gems

import (
	"fmt"

	"github.com/morula-engine/morula/core"
)

type settings struct {
	HalfWidth  float32 `setting:"MAP_HW" default:"1600" range:"100 16000" help:"Half the map's width"`
	HalfHeight float32 `setting:"MAP_HH" default:"1600" range:"100 16000" help:"Half the map's height"`
	Seats      int     `setting:"PLAYER_LIMIT" default:"50" range:"1 1000" help:"Most people at once"`
	Teams      int     `setting:"TEAMS" default:"0" range:"0 4" help:"Teams, whose members cannot eat each other; 0 is off"`

	StartSize float32 `setting:"PLAYER_SPAWN_SIZE" default:"20" range:"4 1000" help:"A new player's radius"`
	MinSize   float32 `setting:"PLAYER_MIN_SIZE" default:"14" range:"4 1000" help:"The radius below which no trap shrinks a player"`
	MaxSize   float32 `setting:"PLAYER_MAX_SIZE" default:"200" range:"4 1000" help:"The radius at which a player stops growing"`
	Speed     float32 `setting:"PLAYER_SPEED" default:"260" range:"1 2000" help:"A new player's speed, in units a second"`
	Slowdown  float32 `setting:"PLAYER_SLOWDOWN" default:"0.12" range:"0 1" help:"Speed falls as the radius to this power"`
	ViewSize  float32 `setting:"PLAYER_VIEW_SIZE" default:"600" range:"100 4000" help:"Half the width that a new player sees"`
	MealShare float32 `setting:"EAT_SHARE" default:"0.5" range:"0 1" help:"The share of a victim's area and score that the eater gains"`
	MealScore int     `setting:"EAT_SCORE" default:"10" range:"0 10000" help:"Points for eating a player, besides that share"`

	Gems       int     `setting:"GEM_COUNT" default:"900" range:"0 40000" help:"Gems on a full map"`
	GemSize    float32 `setting:"GEM_SIZE" default:"9" range:"1 100" help:"A gem's radius"`
	GemGrowth  float32 `setting:"GEM_GROWTH" default:"12" range:"0 10000" help:"What a gem adds to the square of a player's radius"`
	GemScore   int     `setting:"GEM_SCORE" default:"1" range:"0 10000" help:"Points for a gem"`
	GemRefill  float32 `setting:"GEM_REFILL" default:"60" range:"0 100000" help:"Most gems put back a second"`
	Traps      int     `setting:"TRAP_COUNT" default:"70" range:"0 10000" help:"Traps on a full map"`
	TrapSize   float32 `setting:"TRAP_SIZE" default:"17" range:"1 100" help:"A trap's radius"`
	TrapShare  float32 `setting:"TRAP_SHARE" default:"0.2" range:"0 1" help:"The share of a player's area and score that a trap takes"`
	TrapRefill float32 `setting:"TRAP_REFILL" default:"2" range:"0 100000" help:"Most traps put back a second"`

	Bots         int     `setting:"BOTS" default:"14" range:"0 1000" help:"Players that the server plays"`
	BotSpeed     float32 `setting:"BOT_SPEED" default:"0.95" range:"0 1" help:"A bot's top speed, as a share of a person's"`
	BotRespawnMs float64 `setting:"BOT_RESPAWN_DELAY" default:"3000" range:"0 600000" help:"Real ms for which an eaten bot stays away"`
}

func check(values core.Values) error {
	s := core.Read[settings](values)
	if s.MinSize > s.StartSize || s.StartSize > s.MaxSize {
		return fmt.Errorf("setting PLAYER_SPAWN_SIZE is %v: it must be from PLAYER_MIN_SIZE (%v) to PLAYER_MAX_SIZE (%v)",
			s.StartSize, s.MinSize, s.MaxSize)
	}
	if limit := min(s.HalfWidth, s.HalfHeight); s.MaxSize > limit {
		return fmt.Errorf("setting PLAYER_MAX_SIZE is %v: to fit the map it must be at most MAP_HW and MAP_HH (%v)", s.MaxSize, limit)
	}
	return nil
}
