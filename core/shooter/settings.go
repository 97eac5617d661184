package shooter

type settings struct {
	HalfWidth  float32 `setting:"MAP_HW" default:"640" range:"300 2000" help:"Half the field's width"`
	HalfHeight float32 `setting:"MAP_HH" default:"360" range:"150 2000" help:"Half the field's height"`
	Seats      int     `setting:"PLAYER_LIMIT" default:"6" range:"2 6" help:"Most people in a match"`
	Teams      int     `setting:"TEAMS" default:"0" range:"0 4" help:"Teams, whose members cannot hit each other; 0 is off"`
	Fill       int     `setting:"BOT_FILL" default:"3" range:"2 6" help:"Bots fill a match up to this many ships"`
	UpdateRate float64 `setting:"UPDATE_RATE" default:"25" range:"5 50" help:"State updates a second"`

	CountdownMs float64 `setting:"COUNTDOWN" default:"3000" range:"0 60000" help:"Real ms before a match in which nobody fires"`
	WinScore    int     `setting:"WIN_SCORE" default:"5" range:"1 10000" help:"The score that ends a match"`

	ShipSpeed  float32 `setting:"SHIP_SPEED" default:"380" range:"50 2000" help:"A ship's speed, in units a second"`
	RespawnMs  float64 `setting:"RESPAWN_DELAY" default:"2000" range:"0 60000" help:"Real ms for which a ship that an enemy wrecked stays away"`
	ShieldMs   float64 `setting:"SHIELD_TIME" default:"2000" range:"0 60000" help:"Real ms for which nothing hurts a ship that was shot, or has come back"`
	LaserSpeed float32 `setting:"LASER_SPEED" default:"1100" range:"200 100000" help:"A laser's speed, in units a second"`
	ReloadMs   float64 `setting:"LASER_RELOAD" default:"550" range:"0 10000" help:"Real ms between a ship's lasers"`

	EnemyRate  float32 `setting:"ENEMY_RATE" default:"0.6" range:"0 20" help:"New enemies a second"`
	EnemySpeed float32 `setting:"ENEMY_SPEED" default:"210" range:"20 1000" help:"A drone's speed, in units a second"`
	Hunters    float32 `setting:"ENEMY_HUNTERS" default:"0.3" range:"0 1" help:"The share of enemies that steer toward players"`
	Gunners    float32 `setting:"ENEMY_GUNNERS" default:"0.4" range:"0 1" help:"The share of the other enemies that shoot"`
	BoltSpeed  float32 `setting:"ENEMY_SHOT_SPEED" default:"300" range:"50 100000" help:"The speed of an enemy's shot, in units a second"`
	MeteorRate float32 `setting:"METEOR_RATE" default:"0.8" range:"0 20" help:"New meteors a second. They stop lasers and wreck ships, and give no points"`
}
