package room

import "time"

// docs/operating.md lists these limits too.
const (
	// SpawnBurst is how many spawns may come at once. spawnsPerSecond is more than anyone can die.
	SpawnBurst      = 10
	spawnsPerSecond = 4
	// A new name or skin goes to everyone in the room.
	renamesPerSecond, renameBurst = 0.5, 4

	// maxTeamLead is by how many people a public team may lead the smallest, and still be chosen.
	maxTeamLead = 1

	// EmptyFor is how long a private room lasts with nobody in it.
	EmptyFor        = 10 * time.Minute
	maxPrivateSeats = 100
	// maxRemoved bounds those whom a host keeps out.
	maxRemoved                      = 100
	rebuildsPerSecond, rebuildBurst = 0.5, 8
	maxDefaultMatchSeconds          = 3600
	// defaultMatchSeconds ends the matches of a game that has no end of its own.
	defaultMatchSeconds = 300
	maxListedTitle      = 64
	maxPasswordBytes    = 256

	waitingRoomSeats = 1000
	// maxDeparted bounds the recent leavers who have chatted, and again those who have not.
	maxDeparted = 500
	departedFor = time.Hour

	// ReadyTimeout is how long a public lobby waits for the rest, once enough are ready.
	ReadyTimeout = 30 * time.Second
	// LeaderboardTimeout is how long a match's results wait for those who have not chosen to play again.
	LeaderboardTimeout = 30 * time.Second

	// RestoredHold is the least time for which a restored room holds its seats, and the most for which it stands still meanwhile.
	RestoredHold = 15 * time.Second
	// maxAwaitedAge is the age of a save past which nobody is expected back.
	maxAwaitedAge = 10 * time.Minute
	// checkpointEvery leaves time to write a save before it is 2 s old.
	checkpointEvery = 1500 * time.Millisecond
	// A room that panics again within rollbackForgotten of a rollback starts afresh.
	rollbackForgotten = time.Minute

	// StuckAfter is how long one tick may take before it is reported. After StuckChecks times that, the room is given up.
	StuckAfter = 2 * time.Second
	// StuckChecks is the number of checks in a row that a room may fail.
	StuckChecks = 15
	// HistorySeconds is how far back tick times are kept.
	HistorySeconds = 120
)

// Scheduling.
const (
	commandQueue = 256
	// commandTime is how long commands may keep a due tick waiting, on top of half as long as the last tick took.
	commandTime = 2 * time.Millisecond
	// busyDelay is how long after its time a tick must start for the core to count as saturated.
	busyDelay = 3 * time.Millisecond
	// housekeepingEvery is how often a room with anyone in it checks its deadlines.
	housekeepingEvery = 250 * time.Millisecond
	latenciesEvery    = time.Second
	directoryEvery    = time.Second
	// For fewViewers, a room saves memory rather than time on its fixed entities.
	fewViewers = 2
	// maxPolledStepMs bounds the delay that polling adds to an input's arrival, as package pace sees it.
	maxPolledStepMs = 100
)
