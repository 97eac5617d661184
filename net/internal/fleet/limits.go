package fleet

import "time"

// docs/fleet.md lists these too.
const (
	// A server tells of a change within lookEvery, and that it is alive every heartbeatEvery.
	lookEvery      = 250 * time.Millisecond
	heartbeatEvery = time.Second
	// serverExpiry, plus a pulse, is how long a dead server stays listed.
	serverExpiry = 3500 * time.Millisecond
	pulseEvery   = 500 * time.Millisecond
	// deafAfter is a gap between a gateway's own pulses that shows that NATS was away.
	deafAfter = 1500 * time.Millisecond

	ticketLife = 15 * time.Second
	// clockSkew is how far a game server's clock may be ahead of a gateway's.
	clockSkew = 5 * time.Second

	retryEvery     = 250 * time.Millisecond
	requestTimeout = 2 * time.Second
	pingEvery      = 2 * time.Second

	// maxBatchBytes of results share a message. NATS takes 1 MiB by default.
	maxBatchBytes = 256 << 10
	// readAhead bounds the messages that a reader of a stream holds.
	readAhead = 64

	// roomsPerPage bounds one answer's list of rooms, which is at most listingAge old.
	roomsPerPage = 500
	listingAge   = 250 * time.Millisecond
	// rankingAge is how long a server that became the better choice may be passed over.
	rankingAge = 250 * time.Millisecond
)
