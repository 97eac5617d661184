package cells

// settings keeps OgarX's names, so that an operator's own carry over.
type settings struct {
	// The world
	TimeScale       float64 `setting:"TIME_SCALE" default:"1" range:"0.05 10" help:"Game ms to a real ms"`
	TickRate        float64 `setting:"PHYSICS_TPS" default:"20" range:"5 200" help:"Ticks a second"`
	Seats           int     `setting:"MAX_PLAYERS" default:"1000" range:"1 16000" help:"Most people in one world"`
	BigWorld        bool    `setting:"BIG_WORLD" default:"false" help:"Hold up to 1,048,576 cells rather than 65,536. More than 4,000 people or 60,000 pellets turn it on too."`
	HalfWidth       float32 `setting:"MAP_HW" default:"20000" range:"100 1000000" help:"Half of the map's width"`
	HalfHeight      float32 `setting:"MAP_HH" default:"20000" range:"100 1000000" help:"Half of the map's height"`
	OversizeShare   float64 `setting:"WORLD_RESTART_MULT" default:"0.75" range:"0.0001 1000000000000" help:"A score above this × MAP_HW × MAP_HH / 100 restarts the world"`
	KillOversize    bool    `setting:"WORLD_KILL_OVERSIZE" default:"false" help:"Kill an oversize player rather than restart"`
	OversizeMessage string  `setting:"WORLD_OVERSIZE_MESSAGE" default:"${c.name} outgrew the world" range:"0 200" help:"What all are told then; ${c.name} is the player's name"`
	LeafSize        int     `setting:"QUADTREE_MAX_ITEMS" default:"24" range:"1 4096" help:"Most items in a leaf of the quadtree"`
	TreeDepth       int     `setting:"QUADTREE_MAX_LEVEL" default:"16" range:"1 24" help:"Most levels of the quadtree"`
	EatOverlap      float32 `setting:"EAT_OVERLAP" default:"3" range:"0.1 1000" help:"An eater's rim must pass its food's centre by the food's radius over this"`
	EatRatio        float32 `setting:"EAT_MULT" default:"1.140175425099138" range:"1 100" help:"How many times its food's radius an eater needs"`
	NormalMass      float32 `setting:"NORMALIZE_THRESH_MASS" default:"0" range:"0 1000000000" help:"Mass above which splits, feed and merge times scale; 0 is off"`

	// Spawning
	SpawnsPerTick  int     `setting:"MAX_CELL_PER_TICK" default:"50" range:"0 65536" help:"Most new pellets, and most new viruses, in a tick"`
	SpawnTries     int     `setting:"SAFE_SPAWN_TRIES" default:"128" range:"1 1024" help:"Places tried in a tick for each spawn"`
	IgnoreType     int     `setting:"IGNORE_TYPE" default:"253" range:"250 255" help:"What blocks a spawn: players, from 251 dead cells too, from 253 viruses too"`
	PelletCount    int     `setting:"PELLET_COUNT" default:"1000" range:"0 500000" help:"Pellets kept on the map"`
	PelletSize     float32 `setting:"PELLET_SIZE" default:"10" range:"1 10000" help:"A pellet's radius"`
	SpawnSize      float32 `setting:"PLAYER_SPAWN_SIZE" default:"32" range:"1 100000" help:"A new player's radius"`
	SpawnDelayMs   float64 `setting:"PLAYER_SPAWN_DELAY" default:"3000" range:"0 600000" help:"Real ms from a death to the next spawn"`
	SpawnClearance float32 `setting:"PLAYER_SAFE_SPAWN_RADIUS" default:"1.5" range:"0 100" help:"Free room that a new player needs, in radii"`
	Bots           int     `setting:"BOTS" default:"1" range:"0 2000" help:"Bots in the world"`
	BotSize        float32 `setting:"BOT_SPAWN_SIZE" default:"1000" range:"1 100000" help:"A new bot's radius"`
	Hunters        int     `setting:"HUNTING_BOTS" default:"0" range:"0 2000" help:"How many of the bots look around, flee and split to kill"`
	Minions        int     `setting:"MINIONS" default:"0" range:"0 100" help:"Minions that follow each person's aim"`
	MinionSize     float32 `setting:"MINION_SIZE" default:"32" range:"1 100000" help:"A new minion's radius"`

	// Teams and rounds
	Teams            int     `setting:"TEAMS" default:"0" range:"0 4" help:"Teams, whose members push rather than eat each other; 0 is off"`
	Rainbow          bool    `setting:"RAINBOW" default:"false" help:"Cells keep changing colour"`
	LastStanding     bool    `setting:"LAST_MAN_STANDING" default:"false" help:"One life a round, which the last one alive wins"`
	RoundSeconds     float64 `setting:"ROUND_TIME" default:"0" range:"0 64800" help:"Real seconds after which the leader wins the round; 0 is off"`
	RoundMass        float32 `setting:"ROUND_MASS" default:"0" range:"0 1000000000" help:"The score that wins the round; 0 is off"`
	CountdownSeconds float64 `setting:"ROUND_COUNTDOWN" default:"10" range:"0 600" help:"Real seconds from a win to the next round"`
	RoundMessage     string  `setting:"ROUND_MESSAGE" default:"${c.name} wins the round" range:"0 200" help:"What all are told of a win; ${c.name} is the winner's name"`
	ShrinkSeconds    float64 `setting:"BORDER_SHRINK_TIME" default:"0" range:"0 64800" help:"Real seconds of a round over which the walls close in; 0 is off"`
	LeastBorder      float64 `setting:"BORDER_MIN" default:"0.1" range:"0.01 1" help:"The share of the map's width and height at which they stop"`

	// Mother cells
	MotherCount    int     `setting:"MOTHER_COUNT" default:"0" range:"0 500" help:"Mother cells kept on the map"`
	MotherSize     float32 `setting:"MOTHER_SIZE" default:"149" range:"1 10000" help:"The radius to which one shrinks back"`
	MotherShedRate float32 `setting:"MOTHER_SHED_RATE" default:"25" range:"0 1000" help:"Pellets that one sheds in a game second while it is bigger"`
	MotherIdleRate float32 `setting:"MOTHER_IDLE_RATE" default:"0.6" range:"0 1000" help:"Pellets that it sheds in a game second otherwise"`
	MotherPellets  int     `setting:"MOTHER_MAX_PELLETS" default:"96" range:"0 8192" help:"Uneaten pellets for each mother cell at which that idle shedding stops"`

	// Viruses
	VirusCount     int     `setting:"VIRUS_COUNT" default:"30" range:"0 20000" help:"Viruses kept on the map"`
	VirusSize      float32 `setting:"VIRUS_SIZE" default:"100" range:"1 10000" help:"A virus's radius"`
	VirusClearance float32 `setting:"VIRUS_SAFE_SPAWN_RADIUS" default:"3" range:"0 100" help:"Free room that a new virus needs, in radii"`
	VirusFeeds     float32 `setting:"VIRUS_FEED_TIMES" default:"20" range:"0 1000000" help:"Feeds that make a virus shoot another"`
	VirusShotBoost float32 `setting:"VIRUS_SPLIT_BOOST" default:"120" range:"0 100000" help:"How far that one flies"`
	VirusPush      bool    `setting:"VIRUS_PUSH" default:"false" help:"Feeding pushes a virus"`
	VirusPushBoost float32 `setting:"VIRUS_PUSH_BOOST" default:"780" range:"0 100000" help:"How far each feed pushes it"`
	VirusMaxBoost  float32 `setting:"VIRUS_MAX_BOOST" default:"1000" range:"0 100000" help:"The most that pushes add up to"`
	EvenPop        bool    `setting:"VIRUS_MONOTONE_POP" default:"false" help:"A pop gives equal pieces"`
	PopMaxCells    int     `setting:"VIRUS_POP_MAX_CELLS" default:"0" range:"0 4096" help:"Most cells that a pop gives a player; 0 means PLAYER_MAX_CELLS"`
	PopMinSize     float32 `setting:"VIRUS_POP_MIN_SIZE" default:"0" range:"0 100000" help:"The radius that a pop's small pieces aim for; 0 means PLAYER_MIN_SPLIT_SIZE"`

	// Players
	Speed        float32 `setting:"PLAYER_SPEED" default:"1.5" range:"0 1000" help:"Multiplies every cell's speed"`
	Dual         bool    `setting:"DUAL_ENABLED" default:"false" help:"One person may steer two players in turn"`
	ViewMin      float32 `setting:"PLAYER_VIEW_MIN" default:"4000" range:"1 2000000" help:"The least half-extent of a view, before scaling"`
	ViewScale    float32 `setting:"PLAYER_VIEW_SCALE" default:"1" range:"0.01 100" help:"Multiplies a view's extent"`
	ClassicView  bool    `setting:"PLAYER_VIEW_CLASSIC" default:"false" help:"A 16:9 view that grows with the sum of the radii, as in OgarII"`
	DeadMs       float32 `setting:"PLAYER_DEAD_DELAY" default:"5000" range:"0 10000000" help:"Game ms for which a leaver's cells stay"`
	DecayAbove   float32 `setting:"DECAY_MIN" default:"1000" range:"0 1000000" help:"Cells above this radius shrink"`
	StaticDecay  float32 `setting:"STATIC_DECAY" default:"1" range:"0 1000" help:"Thousandths of its radius that a cell loses in a game second"`
	DynamicDecay float32 `setting:"DYNAMIC_DECAY" default:"1" range:"0 1000" help:"How much faster a high score decays"`

	// Splitting and merging
	MaxCells      int     `setting:"PLAYER_MAX_CELLS" default:"16" range:"1 4096" help:"Most cells that splits and pops give a player"`
	MinSplitSize  float32 `setting:"PLAYER_MIN_SPLIT_SIZE" default:"60" range:"1 100000" help:"The least radius that can split"`
	SplitsPerTick int     `setting:"PLAYER_SPLIT_CAP" default:"4" range:"0 255" help:"Most split presses used in a tick"`
	SplitBoost    float32 `setting:"PLAYER_SPLIT_BOOST" default:"800" range:"0 100000" help:"How far a new half flies"`
	SplitDistance float32 `setting:"PLAYER_SPLIT_DIST" default:"40" range:"0 10000" help:"How far out a new half starts"`
	BurstSize     float32 `setting:"PLAYER_AUTOSPLIT_SIZE" default:"1500" range:"0 1000000" help:"A cell above this radius bursts; 0 is off"`
	BurstDelayMs  float32 `setting:"PLAYER_AUTOSPLIT_DELAY" default:"100" range:"0 600000" help:"Game ms before it does"`
	BurstCapped   bool    `setting:"PLAYER_AUTOSPLIT_CAPPED" default:"false" help:"A burst stops at PLAYER_MAX_CELLS and loses the mass that does not fit. Its delay counts from the cell's birth."`
	NoPushMs      float32 `setting:"PLAYER_NO_COLLI_DELAY" default:"600" range:"0 600000" help:"Game ms before a new cell pushes its siblings"`
	NoMergeMs     float32 `setting:"PLAYER_NO_MERGE_DELAY" default:"650" range:"0 600000" help:"Game ms before merging, when PLAYER_MERGE_TIME is 0"`
	MergeSeconds  float32 `setting:"PLAYER_MERGE_TIME" default:"1" range:"0 100000" help:"Game seconds before merging"`
	MergeIncrease float32 `setting:"PLAYER_MERGE_INCREASE" default:"1" range:"0 100000" help:"With PLAYER_MERGE_NEW_VER, the wait is at least 25 × this ms for each unit of radius; without, this many ms more"`
	MergeAddedMs  float32 `setting:"PLAYER_MERGE_PER_RADIUS" default:"0" range:"0 100000" help:"Game ms added to the wait for each unit of radius"`
	MergeBySize   bool    `setting:"PLAYER_MERGE_NEW_VER" default:"true" help:"Bigger cells wait longer to merge"`

	// Feeding
	MinFeedSize      float32 `setting:"PLAYER_MIN_EJECT_SIZE" default:"60" range:"0 100000" help:"The least radius that can feed"`
	NoFeedMs         float32 `setting:"PLAYER_NO_EJECT_DELAY" default:"200" range:"0 600000" help:"Game ms before a new cell can feed"`
	NoFeedAfterPopMs float64 `setting:"PLAYER_NO_EJECT_POP_DEALY" default:"500" range:"0 600000" help:"Real ms without feeding after a pop"`
	FeedSize         float32 `setting:"EJECT_SIZE" default:"38" range:"1 10000" help:"An ejected cell's radius"`
	FeedLoss         float32 `setting:"EJECT_LOSS" default:"43" range:"0 10000" help:"The radius whose area feeding costs"`
	FeedBoost        float32 `setting:"EJECT_BOOST" default:"780" range:"0 100000" help:"How far an ejected cell flies"`
	FeedSpread       float32 `setting:"EJECT_DISPERSION" default:"0.3" range:"0 7" help:"Radians by which it may stray to either side"`
	FeedDelayMs      float64 `setting:"EJECT_DELAY" default:"100" range:"1 600000" help:"Sets the feed rate: about one volley in this many game ms"`
	FeedLifeMs       float32 `setting:"EJECT_MAX_AGE" default:"10000" range:"0 100000000" help:"Game ms for which an ejected cell stays; 0 is for ever"`
}
