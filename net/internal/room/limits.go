package room

import "time"

// Every limit that is not a setting. docs/operating.md lists them too.

// One connection, whatever its transport.
const (
	// HelloTimeout is the time allowed for a request's head, and then for the hello.
	HelloTimeout = 10 * time.Second
	// WorkTimeout is the time allowed for a proof of work.
	WorkTimeout = 30 * time.Second
	// IdleTimeout ends a connection on which nothing arrives, not even a pong.
	IdleTimeout = 60 * time.Second
	// StallTimeout ends a connection that has read nothing for so long.
	StallTimeout = 30 * time.Second
	// PingEvery is the time between measurements of the round trip.
	PingEvery = time.Second
	// MaxMessageBytes bounds one message from a client.
	MaxMessageBytes = 4096
	// MessagesPerSecond bounds all messages.
	MessagesPerSecond = 250
	// MessageBurst lets an honest client's inputs through after a stall of half a minute.
	MessageBurst = 2000
	// RequestsPerSecond bounds the messages that are not inputs or pongs.
	RequestsPerSecond = 10
	// RequestBurst is how many of those may come at once.
	RequestBurst = 60
	// CloseTimeout is the time that a client gets to answer a goodbye, and a request to finish when the server stops.
	CloseTimeout = time.Second
	// MaxHeaderBytes bounds the head of an HTTP request.
	MaxHeaderBytes = 32 << 10
)

// Skins are held in memory.
const (
	MaxSkins     = 500
	MaxSkinBytes = 512 << 10
)

// Text.
const (
	maxChatLength  = 200
	maxTitleLength = 32
	maxMarksInARow = 3

	chatPerSecond, chatBurst = 1, 4
	// Each line goes to everyone, so a room has limits of its own.
	roomChatPerSecond, roomChatBurst = 20, 40
	comingsPerSecond, comingsBurst   = 2, 10
)

// spawnsPerSecond is more than anyone can die.
const spawnsPerSecond, spawnBurst = 4, 10

// Rooms.
const (
	maxRooms = 2000
	// maxListedCopies bounds the directory beyond the operator's own rooms. Those with a seat come first.
	maxListedCopies = 100
	// maxOwnedWorlds bounds the open worlds that players make, each of which can cost as much as the biggest room.
	maxOwnedWorlds, maxOwnedWorldsPerAddress = 16, 4

	waitingRoomSeats = 1000
	// maxApplicants bounds those who wait for rooms to answer, since a flood can come faster than a room seats it.
	maxApplicants = 4096
	commandQueue  = 256
	// commandTime is how long commands may keep a due tick waiting.
	commandTime = 2 * time.Millisecond
	// busyDelay is how long after its time a tick must start for the core to count as saturated.
	busyDelay = 3 * time.Millisecond
	// choresEvery is how often a room with anyone in it looks at its deadlines.
	choresEvery        = 250 * time.Millisecond
	latenciesEvery     = time.Second
	directoryEvery     = time.Second
	readyTimeout       = 30 * time.Second
	leaderboardTimeout = 30 * time.Second
	// With fewer viewers than viewersForThreads, waking a thread costs more than it saves.
	viewersForThreads, viewersPerTask = 24, 4
)

// Operating.
const (
	// drainWarning is how long people have, once a draining server has no match left to finish.
	drainWarning = 3 * time.Second
	// historySeconds is how far back the tick times go that Status reports.
	historySeconds = 120
)

// Supervision.
const (
	firstBackOff = 100 * time.Millisecond
	// A room is closed at its maxFailures-th panic, unless it ran for
	// failuresForgotten between two of them.
	maxFailures       = 5
	failuresForgotten = time.Minute
	// A room is reported after stuckAfter in one tick, and given up after stuckLooks times that.
	stuckAfter = 2 * time.Second
	stuckLooks = 15
)
