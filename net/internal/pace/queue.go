// Package pace stands between a player's messages and the world. It puts their
// numbered inputs in order, drops repeats and, where an input is a step of
// movement, grants steps by the server's clock, so that sending more gains nothing.
//
// It reads no clock, takes no lock and allocates nothing after New.
package pace

import "github.com/morula-engine/morula/core"

const (
	// Capacity is the most inputs that wait for a tick.
	Capacity = 64
	// maxCarried is the most presses kept from refused batches.
	maxCarried = 8
)

// Verdict says what became of a batch. None is a reason to close a connection.
type Verdict uint8

const (
	// Granted means that the batch's new inputs were queued.
	Granted Verdict = iota
	// Repeated means that the batch held nothing new.
	Repeated
	// TooMany means that the batch held more steps than time has passed for.
	TooMany
	// FromTheFuture means that the batch's stamp has run ahead of the server's clock.
	FromTheFuture
	// Full means that the queue had no room for some or all of the batch.
	Full
)

// Refused reports whether inputs were dropped.
func (v Verdict) Refused() bool { return v >= TooMany }

type numbered struct {
	core.Input
	sequence uint16
}

// Queue holds one player's inputs until the next tick.
type Queue struct {
	gated bool
	bank  bank
	clock clientClock

	waiting      [Capacity]numbered
	first, count int
	// newest is the last sequence number heard of, and settled the last one dealt with.
	newest, settled uint16
	heard           bool

	carried    [maxCarried]core.Input
	carriedLen int
}

// New returns the queue of a player who joins at nowMs. Every nowMs is from one
// clock that never goes back.
func New(spec core.Spec, nowMs float64) *Queue {
	return &Queue{gated: spec.InputMoves, bank: newBank(spec, nowMs)}
}

// Reconnect forgets the old connection's inputs, numbering and clock. Spent
// steps stay spent, so that reconnecting gains nothing either.
func (q *Queue) Reconnect() { *q = Queue{gated: q.gated, bank: q.bank} }

// Offer takes a batch that arrived at nowMs. Its inputs are numbered from first,
// and stampMs is the client's clock when it was sent. Both wrap round.
func (q *Queue) Offer(nowMs float64, first, stampMs uint16, inputs []core.Input) Verdict {
	if known := int(int16(q.newest-first)) + 1; q.heard && known > 0 {
		known = min(known, len(inputs))
		first, inputs = first+uint16(known), inputs[known:]
	}
	if len(inputs) == 0 {
		return Repeated
	}
	q.heard, q.newest = true, first+uint16(len(inputs)-1)
	verdict := q.judge(nowMs, stampMs, len(inputs))
	if verdict.Refused() {
		q.carry(inputs)
		return verdict
	}
	for i, in := range inputs {
		if !q.push(numbered{in, first + uint16(i)}) {
			verdict = Full
		}
	}
	return verdict
}

// Take returns the next input to apply, if there is one. Drain the queue at each tick.
func (q *Queue) Take() (core.Input, bool) {
	if q.count == 0 {
		q.settled = q.newest
		return core.Input{}, false
	}
	next := q.waiting[q.first]
	q.first, q.count = (q.first+1)%Capacity, q.count-1
	q.settled = next.sequence
	return next.Input, true
}

// Acked is the number of the last input dealt with, or 0 before the first. It
// passes over refused inputs, which is what puts their sender back.
func (q *Queue) Acked() uint16 { return q.settled }

func (q *Queue) judge(nowMs float64, stampMs uint16, steps int) Verdict {
	switch {
	case !q.gated:
		return Granted
	case q.clock.ahead(nowMs, stampMs):
		return FromTheFuture
	case steps > Capacity-q.count:
		return Full
	case !q.bank.spend(nowMs, steps):
		return TooMany
	}
	return Granted
}

func (q *Queue) push(in numbered) bool {
	if in.Action == core.ActionNone && q.carriedLen > 0 {
		in.Action, in.Arg = q.carried[0].Action, q.carried[0].Arg
		q.carriedLen = copy(q.carried[:], q.carried[1:q.carriedLen])
	}
	if !q.gated && q.count > 0 {
		// A course that no step has used yet says nothing once there is a newer one.
		if last := &q.waiting[(q.first+q.count-1)%Capacity]; last.Action == core.ActionNone && last.Held == in.Held {
			*last = in
			return true
		}
	}
	if q.count == Capacity {
		return false
	}
	q.waiting[(q.first+q.count)%Capacity] = in
	q.count++
	return true
}

// carry keeps the presses of refused inputs, to ride on the next granted ones.
func (q *Queue) carry(inputs []core.Input) {
	for _, in := range inputs {
		if in.Action != core.ActionNone && q.carriedLen < maxCarried {
			q.carried[q.carriedLen] = in
			q.carriedLen++
		}
	}
}
