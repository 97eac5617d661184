package asteroids

type settings struct {
	HalfWidth   float32 `setting:"MAP_HW" default:"1200" range:"300 8000" help:"Half the field's width"`
	HalfHeight  float32 `setting:"MAP_HH" default:"800" range:"300 8000" help:"Half the field's height"`
	Seats       int     `setting:"PLAYER_LIMIT" default:"8" range:"1 64" help:"Most people in a match"`
	Teams       int     `setting:"TEAMS" default:"0" range:"0 4" help:"Teams, whose members add their scores up; 0 is off"`
	Fill        int     `setting:"BOT_FILL" default:"4" range:"1 64" help:"Bots fill a match up to this many ships"`
	CountdownMs float64 `setting:"COUNTDOWN" default:"6000" range:"0 60000" help:"Real ms before a match in which players choose their ships"`

	Shields   int     `setting:"SHIP_SHIELDS" default:"1" range:"0 100" help:"Hits that a ship survives; the Bulwark survives one more"`
	ShipSpeed float32 `setting:"SHIP_SPEED" default:"340" range:"50 600" help:"The Arrow's top speed, in units a second"`
	ShotSpeed float32 `setting:"SHOT_SPEED" default:"900" range:"100 20000" help:"A shot's speed, in units a second"`
	ShotRange float32 `setting:"SHOT_RANGE" default:"560" range:"50 4000" help:"How far a shot flies"`
	ReloadMs  float64 `setting:"SHOT_RELOAD" default:"240" range:"0 10000" help:"Real ms between the Arrow's shots"`

	Rocks      int     `setting:"ROCK_COUNT" default:"20" range:"0 2000" help:"Asteroids at the start"`
	RockGrowth float32 `setting:"ROCK_GROWTH" default:"0.8" range:"0 100" help:"How many more asteroids the field holds each second"`
	RockLimit  int     `setting:"ROCK_LIMIT" default:"240" range:"1 2000" help:"Most asteroids at once, fragments included"`
	RockSpeed  float32 `setting:"ROCK_SPEED" default:"55" range:"0 500" help:"A new asteroid's mean speed at the start, in units a second"`
	RockHaste  float32 `setting:"ROCK_HASTE" default:"0.8" range:"0 100" help:"What each second adds to that speed"`
	RockGap    float32 `setting:"ROCK_GAP" default:"15" range:"0 1000" help:"The least room between a new asteroid and any other"`
	RockTries  int     `setting:"ROCK_TRIES" default:"50" range:"1 1000" help:"Places tried for a new asteroid before giving up for that tick"`

	RockScore     int    `setting:"ROCK_SCORE" default:"10" range:"0 10000" help:"Points for a whole asteroid; fragments give twice and three times as many"`
	SurvivalScore int    `setting:"SURVIVAL_SCORE" default:"5" range:"0 10000" help:"Points for each second survived"`
	DeathMessage  string `setting:"DEATH_MESSAGE" default:"${c.name} was hit by an asteroid." range:"0 200" help:"Said in the chat when a ship is wrecked"`
}
