// Package pace queues a player's inputs until the next tick. It keeps them in order and drops
// duplicates. In games where each input moves the player, it also limits inputs by the
// server's clock, so that a client cannot move faster by sending more.
//
// It reads no clock, takes no lock and allocates nothing after New.
package pace

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/internal/prefetch"
)

const (
	// Capacity is the most inputs that wait for a tick.
	Capacity = 64
	// maxCarried is the most actions from refused batches that are kept to be applied later.
	maxCarried = 8
)

// Verdict is the result of offering a batch. No verdict is a reason to close the connection.
type Verdict uint8

const (
	// Granted means that the batch's new inputs were queued.
	Granted Verdict = iota
	// Repeated means that the batch held nothing new.
	Repeated
	// TooMany means that the batch held more movement than the player's budget allows.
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
	budget          moveBudget
	clock           clientClock
	gated, received bool
	// newest is the last sequence number received, and settled the last one applied or refused.
	newest, settled          uint16
	first, count, carriedLen int

	waiting [Capacity]numbered
	carried [maxCarried]core.Input
}

// Prefetch asks the CPU for the part of the queue that an ordinary tick uses. The queue may be nil.
func (q *Queue) Prefetch() {
	if q != nil {
		prefetch.Four(&q.budget, &q.clock, &q.count, &q.waiting[1])
	}
}

// New returns the queue of a player who joins at nowMs. Every nowMs must come from the same monotonic clock.
func New(spec core.Spec, nowMs float64) *Queue {
	return &Queue{gated: spec.InputMoves, budget: newMoveBudget(spec, nowMs)}
}

// Reconnect drops the old connection's inputs, sequence numbers and clock offset. It keeps
// the movement budget, so that reconnecting does not refill it.
func (q *Queue) Reconnect() { *q = Queue{gated: q.gated, budget: q.budget} }

// Offer takes a batch that arrived at nowMs. Its inputs are numbered from first,
// and stampMs is the client's clock when it was sent. Both wrap round.
func (q *Queue) Offer(nowMs float64, first, stampMs uint16, inputs []core.Input) Verdict {
	if known := int(int16(q.newest-first)) + 1; q.received && known > 0 {
		known = min(known, len(inputs))
		first, inputs = first+uint16(known), inputs[known:]
	}
	if len(inputs) == 0 {
		return Repeated
	}
	q.received, q.newest = true, first+uint16(len(inputs)-1)
	verdict := q.check(nowMs, stampMs, len(inputs))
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
		q.settled, q.first = q.newest, 0 // So that every tick uses the same cache line.
		return core.Input{}, false
	}
	next := q.waiting[q.first]
	q.first, q.count = (q.first+1)%Capacity, q.count-1
	q.settled = next.sequence
	return next.Input, true
}

// Acked returns the sequence number of the last input that was applied or refused, or 0 before
// the first. Acknowledging a refused input makes the client drop it from its prediction.
func (q *Queue) Acked() uint16 { return q.settled }

func (q *Queue) check(nowMs float64, stampMs uint16, steps int) Verdict {
	switch {
	case !q.gated:
		return Granted
	case q.clock.ahead(nowMs, stampMs):
		return FromTheFuture
	case steps > Capacity-q.count:
		return Full
	case !q.budget.spend(nowMs, steps):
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
		// An input that only steers, and has not been applied yet, is replaced by the newer one.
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

// carry keeps the actions of refused inputs, which push attaches to the next accepted ones.
func (q *Queue) carry(inputs []core.Input) {
	for _, in := range inputs {
		if in.Action != core.ActionNone && q.carriedLen < maxCarried {
			q.carried[q.carriedLen] = in
			q.carriedLen++
		}
	}
}
