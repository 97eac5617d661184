package hub

import "time"

// docs/operating.md lists these limits too.
const (
	// MaxRooms bounds the rooms of a server, copies and players' own included.
	MaxRooms = 2000
	// maxListedCopies bounds the directory beyond the operator's own rooms, and maxListedPerAddress one maker's share of it.
	maxListedCopies, maxListedPerAddress = 100, 4
	// defaultOwnedWorlds bounds the open worlds that players make, each of which can cost as much as the biggest room.
	defaultOwnedWorlds, maxOwnedWorldsPerAddress = 16, 4
	// maxEmptyPerAddress bounds one maker's private rooms that wait with nobody in them.
	maxEmptyPerAddress = 4
	// partySeats is how many seats a room should have free for the first of a party.
	partySeats = 4
	// wrongPasswordsPerMinute bounds one address's guesses.
	wrongPasswordsPerMinute = 10
	maxTitleLength          = 32
	// maxJoining bounds those who wait for rooms to answer, since a flood can come faster than a room seats it.
	maxJoining = 4096
	// loadTimeout is how long a join waits for the data that a game keeps for the player.
	loadTimeout = 3 * time.Second

	// drainWarning is how long people have, once a draining server has no match left to finish.
	drainWarning    = 3 * time.Second
	drainCheckEvery = 250 * time.Millisecond
)

// Supervision.
const (
	firstBackOff = 100 * time.Millisecond
	// A room is closed at its maxFailures-th panic, unless it ran for failuresForgotten between two of them.
	maxFailures       = 5
	failuresForgotten = time.Minute
	// One of the operator's rooms then reopens, after a delay that doubles each time that it fails again soon.
	firstReopenDelay, maxReopenDelay = 5 * time.Second, 5 * time.Minute
	// maxHung bounds how often a room reopens after a tick that never ended, since each one holds a thread for good.
	maxHung = 3
)
