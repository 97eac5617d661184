package room

import (
	"math"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/pace"
	"github.com/morula-engine/morula/net/internal/wire"
)

// Seat is one connection's hold on a place in a room. Its methods are for the
// goroutine that reads the connection, and do nothing once the seat is lost.
type Seat struct {
	room   *Room
	member *member
	link   Link
	caller Caller
	// unhook stops the room's end from closing the link.
	unhook      func() bool
	roundTripMs atomic.Uint32
}

// member is a person in a room. They outlast a dropped connection for a while.
type member struct {
	standby
	id uint32
	// number names the member in commands, whatever the room.
	number uint64
	caller Caller
	// moderator is the name under which the member has logged in, or nil.
	moderator atomic.Pointer[string]
	token     string
	profile   *control.Profile
	// nextProfile waits for a spawn.
	nextProfile         atomic.Pointer[control.Profile]
	chatRate, spawnRate *rate.Limiter
	heldUntil           time.Duration
	// favoured is set once a command has helped the member.
	favoured bool

	// player is 0 while there is no world.
	player    core.PlayerID
	lastInput core.Input
	ack       wire.Ack

	// mu guards what follows. Only the room changes seat and inputs, so it reads those two freely.
	mu sync.Mutex
	// seat is nil while the member is away.
	seat    *Seat
	inputs  *pace.Queue
	refused bool
}

// Backlog is the most bytes that the link may keep for a client that is not reading.
func (s *Seat) Backlog() int { return s.room.plan.rules().BacklogBytes }

// Offer queues a batch of inputs for the next step. It neither blocks nor allocates.
func (s *Seat) Offer(batch *wire.Batch, arrived time.Time) {
	m := s.member
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.seat != s || m.inputs == nil {
		return
	}
	if m.inputs.Offer(toMs(arrived.Sub(s.room.hub.epoch)), uint16(batch.First), uint16(batch.StampMs), batch.Inputs).Refused() {
		m.refused = true
		s.room.plan.meters.refusedBatches.Inc()
	}
}

// takeInputs appends the inputs that wait, and acknowledges them.
func (m *member) takeInputs(inputs []core.Input) []core.Input {
	m.mu.Lock()
	defer m.mu.Unlock()
	for in, ok := m.inputs.Take(); ok; in, ok = m.inputs.Take() {
		inputs = append(inputs, in)
	}
	m.ack = wire.Ack{Sequence: uint32(m.inputs.Acked()), Refused: m.ack.Refused || m.refused}
	m.refused = false
	return inputs
}

// allowSpawn limits spawns, each of which can send a new name to the whole room.
func (r *Room) allowSpawn(m *member) bool {
	allowed := m.spawnRate.Allow()
	if !allowed {
		r.plan.meters.refusedSpawns.Inc()
	}
	return allowed
}

// rewire gives the member another seat or queue, and forgets the old numbering.
func (m *member) rewire(seat *Seat, inputs *pace.Queue) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if inputs != nil {
		inputs.Reconnect()
	}
	m.seat, m.inputs, m.refused, m.ack = seat, inputs, false, wire.Ack{}
	m.away = seat == nil
}

// SetRoundTrip notes the client's latency, as the server measured it.
func (s *Seat) SetRoundTrip(d time.Duration) {
	s.roundTripMs.Store(uint32(min(d.Milliseconds(), math.MaxUint16)))
}

// Request passes on any message but a hello. It waits while the room's queue is full.
func (s *Seat) Request(request *control.ClientMessage) {
	if profile := request.GetProfile(); profile != nil {
		// This skips the queue, as inputs do, so that the spawn behind it cannot overtake it.
		s.member.nextProfile.Store(s.room.cleanProfile(profile))
	}
	s.post(func() { s.room.request(s.member, request) })
}

// End tells the room that the connection is over. It must be called once for
// every seat. If it was the network's fault, the place is held for a resume.
func (s *Seat) End(reason control.Reason) {
	s.unhook()
	s.post(func() { s.room.disconnect(s.member, reason) })
}

func (s *Seat) post(do func()) {
	s.room.post(func() {
		if s.member.seat == s {
			do()
		}
	})
}
