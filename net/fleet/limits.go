package fleet

import "time"

// docs/fleet.md lists these too.
const (
	// A server tells of a change within pollEvery, and that it is alive every heartbeatEvery.
	pollEvery      = 250 * time.Millisecond
	heartbeatEvery = time.Second
	// serverExpiry, plus a pulse, is how long a dead server stays listed.
	serverExpiry = 3500 * time.Millisecond
	pulseEvery   = 500 * time.Millisecond
	// outageAfter is a gap between a gateway's own pulses that shows that NATS was away.
	outageAfter = 1500 * time.Millisecond
	// While NATS is away, a gateway probes each server, maxProbes at a time.
	probeEvery, probeTimeout = time.Second, 2 * time.Second
	maxProbes                = 128

	ticketLife = 15 * time.Second
	// clockSkew is how far a game server's clock may be ahead of a gateway's.
	clockSkew = 5 * time.Second

	retryEvery     = 250 * time.Millisecond
	requestTimeout = 2 * time.Second
	// A node that misses two pings is given up for another.
	pingEvery = time.Second
	// auditEvery is how often a process checks that NATS still has what it should.
	auditEvery = 2 * time.Second
	// wantedReplicas lets a stream outlive any one node.
	wantedReplicas = 3

	// maxBatchBytes of results share a message. NATS takes 1 MiB by default.
	maxBatchBytes = 256 << 10
	// A reader asks for readAhead messages at once, and hands them over when it has maxReadBytes.
	readAhead, maxReadBytes = 16, 1 << 20
	// behindAfter is how old a gateway's leaderboards may be before they say so.
	behindAfter = 5 * time.Second
	// A server keeps maxReceipts, at least receiptSpacing apart. They reach back well past
	// the two minutes of writes that NATS may not have synced.
	maxReceipts, receiptSpacing = 16, 30 * time.Second

	// maxSaveBytes is the largest room that can move.
	maxSaveBytes = 64 << 20
	// moveTimeout bounds each of storing a room and having it taken.
	moveTimeout = 5 * time.Second
	// takersAge is how long a draining server goes by one list of the others.
	takersAge = 30 * time.Second
	// A server takes maxTaking rooms at once, while maxInvitations wait.
	maxTaking, maxInvitations = 8, 1024
	// claimLife is how long a server that died during a move has to come back and learn who has the room.
	claimLife = 30 * 24 * time.Hour
	// objectLife removes the saves that a fault left behind.
	objectLife = 10 * time.Minute
	// seatForwardLife is how long after a move a gateway knows where its seats went.
	seatForwardLife = time.Hour

	// roomsPerPage bounds one answer's list of rooms, which is at most listingAge old.
	roomsPerPage = 500
	listingAge   = 250 * time.Millisecond
	// rankingAge is how long a server that became the better choice may be passed over.
	rankingAge = 250 * time.Millisecond
)
