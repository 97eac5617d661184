package tanks

type settings struct {
	HalfWidth  float32 `setting:"MAP_HW" default:"1620" range:"360 16000" help:"Half the map's width"`
	HalfHeight float32 `setting:"MAP_HH" default:"1620" range:"360 16000" help:"Half the map's height"`
	Walls      float32 `setting:"WALL_SHARE" default:"0.85" range:"0 1" help:"The share of the map's plots, 360 units square, that have a wall"`
	Seats      int     `setting:"PLAYER_LIMIT" default:"40" range:"1 1000" help:"Most people at once"`
	Teams      int     `setting:"TEAMS" default:"0" range:"0 4" help:"Teams, whose members cannot hit each other; 0 is off"`
	Bots       int     `setting:"BOTS" default:"18" range:"0 1000" help:"Tanks that the server drives"`
	ViewWidth  float32 `setting:"VIEW_MAX_WIDTH" default:"1600" range:"320 4000" help:"The widest screen that a player is shown, in units"`
	ViewHeight float32 `setting:"VIEW_MAX_HEIGHT" default:"1200" range:"320 4000" help:"The tallest screen that a player is shown, in units"`

	Speed         float32 `setting:"TANK_SPEED" default:"200" range:"20 500" help:"A tank's speed, in units a second"`
	Health        float32 `setting:"TANK_HEALTH" default:"100" range:"1 10000" help:"A new tank's health"`
	Repair        float32 `setting:"TANK_REPAIR" default:"8" range:"0 10000" help:"Health regained a second, from four seconds after a hit"`
	RespawnMs     float64 `setting:"RESPAWN_DELAY" default:"3000" range:"0 600000" help:"Real ms for which a destroyed tank stays away"`
	ShieldMs      float64 `setting:"SHIELD_TIME" default:"2500" range:"0 60000" help:"Real ms for which nothing hurts a new tank, unless it fires"`
	Boost         float32 `setting:"BOOST_SPEED" default:"1.8" range:"1 2.5" help:"How many times faster a boost is"`
	BoostMs       float32 `setting:"BOOST_TIME" default:"1400" range:"100 60000" help:"Real ms of boost in a full tank"`
	BoostRefillMs float32 `setting:"BOOST_REFILL" default:"4000" range:"100 60000" help:"Real ms in which an empty boost fills"`

	Ammo        int     `setting:"AMMO_LIMIT" default:"6" range:"1 100" help:"Most bullets that a tank carries"`
	AmmoMs      float32 `setting:"AMMO_REFILL" default:"900" range:"10 60000" help:"Real ms in which a tank gains a bullet"`
	ReloadMs    float64 `setting:"BULLET_RELOAD" default:"280" range:"0 10000" help:"Real ms between a tank's shots"`
	BulletSpeed float32 `setting:"BULLET_SPEED" default:"720" range:"100 100000" help:"A bullet's speed, in units a second"`
	BulletRange float32 `setting:"BULLET_RANGE" default:"760" range:"50 4000" help:"How far a bullet flies"`
	Damage      float32 `setting:"BULLET_DAMAGE" default:"25" range:"0 10000" help:"The health that a bullet takes"`
	KillScore   int     `setting:"KILL_SCORE" default:"1" range:"0 10000" help:"Points for a kill"`
	TrackMs     float64 `setting:"TRACK_TIME" default:"4000" range:"0 60000" help:"Real ms in which a track fades"`
}
