package room

import (
	"math"
	"sync/atomic"
	"time"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/chat"
	"github.com/morula-engine/morula/net/internal/wire"
)

// Session is one connection's hold on a seat in a room. Its methods are for the
// goroutine that reads the connection, and do nothing once the seat is lost.
type Session struct {
	room       *Room
	member     *member
	link       Link
	prefetcher Prefetcher // Nil unless the link is one.
	identity   Identity
	loginNonce string
	// unhook stops the room's end from closing the link.
	unhook      func() bool
	roundTripMs atomic.Uint32
}

// Identity returns who has the seat. After a resume it has the account and guest that first took it.
func (s *Session) Identity() Identity { return s.identity }

// Room returns the name of the session's room.
func (s *Session) Room() string { return s.room.Name }

// Game returns the name of the room's game.
func (s *Session) Game() string { return s.room.Template.Game.Name }

// ID returns the member's Person.ID.
func (s *Session) ID() uint64 { return s.member.number }

// Name returns the member's name as others see it.
func (s *Session) Name() string {
	s.member.mu.Lock()
	defer s.member.mu.Unlock()
	return s.member.name
}

// Backlog is the most bytes that the link may keep for a client that is not reading.
func (s *Session) Backlog() int { return s.room.Rules().BacklogBytes }

// Offer queues a batch of inputs for the next step. It neither blocks nor allocates.
func (s *Session) Offer(batch *wire.Batch, arrived time.Time) {
	m := s.member
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.session != s || m.inputs == nil {
		return
	}
	m.priorToken = ""
	if m.inputs.Offer(toMs(arrived.Sub(s.room.shared.Epoch)), uint16(batch.First), uint16(batch.StampMs), batch.Inputs).Refused() {
		m.refused = true
		s.room.metrics.refusedBatches.Inc()
	}
}

// SetRoundTrip notes the client's latency, as the server measured it.
func (s *Session) SetRoundTrip(d time.Duration) {
	s.roundTripMs.Store(uint32(min(d.Milliseconds(), math.MaxUint16)))
}

// Request passes on any message but a hello. It waits while the room's queue is full.
func (s *Session) Request(request *control.ClientMessage) {
	r, m := s.room, s.member
	if profile := request.GetProfile(); profile != nil {
		// This skips the queue, as inputs do, so that the spawn behind it cannot overtake it.
		m.nextProfile.Store(r.cleanProfile(profile))
	}
	s.handle(func() (problem *control.Problem) {
		switch body := request.GetBody().(type) {
		case *control.ClientMessage_Chat:
			problem = r.handleChat(m, body.Chat, false)
		case *control.ClientMessage_Party:
			problem = r.handleParty(m, body.Party)
		case *control.ClientMessage_Side:
			problem = r.handleSide(m, body.Side)
		case *control.ClientMessage_Host:
			problem = r.handleHost(m, body.Host)
		case *control.ClientMessage_Game:
			problem = r.handleGameMessage(m, body.Game)
		case *control.ClientMessage_Leave:
			r.remove(m, control.Problemf(control.Reason_REASON_LEFT, "you left"))
		case *control.ClientMessage_Ready, *control.ClientMessage_Start, *control.ClientMessage_End:
			problem = r.driver.request(m, request)
		}
		return problem
	})
}

// Say passes on a line of chat, for the whole room or for the member's party.
func (s *Session) Say(line string, toParty bool) {
	s.handle(func() *control.Problem { return s.room.handleChat(s.member, line, toParty) })
}

func (s *Session) handle(request func() *control.Problem) {
	s.post(func() {
		m := s.member
		m.mu.Lock()
		m.priorToken = ""
		m.mu.Unlock()
		if problem := request(); problem != nil {
			s.room.refuse(m, problem)
		}
	})
}

// Refuse tells the client that a request was not carried out.
func (s *Session) Refuse(problem *control.Problem) {
	s.post(func() { s.room.refuse(s.member, problem) })
}

// Whisper shows lines in this member's chat alone.
func (s *Session) Whisper(lines ...string) {
	s.post(func() {
		for _, line := range lines {
			s.member.send(chatMessage(&control.Chat{Notice: control.Notice_NOTICE_TEXT, Text: chat.Clean(line, chat.MaxLineLength, false)}))
		}
	})
}

// LoginNonce is what a moderator's login on this connection signs.
func (s *Session) LoginNonce() string { return s.loginNonce }

// Moderator returns the name under which the member has logged in, if any.
func (s *Session) Moderator() string {
	if name := s.member.moderator.Load(); name != nil {
		return *name
	}
	return ""
}

// SetModerator gives the member the badge for as long as this connection lasts, or takes it away if name is empty.
func (s *Session) SetModerator(name string) {
	m, badge := s.member, &name
	if name == "" {
		badge = nil
	}
	m.mu.Lock()
	if m.session == s {
		m.moderator.Store(badge)
	}
	m.mu.Unlock()
	s.post(func() { s.room.showMember(m) })
}

// End tells the room that the connection is over. It must be called once for
// every session. If the network was at fault, the seat is held for a resume.
func (s *Session) End(reason control.Reason) {
	s.unhook()
	s.post(func() { s.room.disconnect(s.member, reason) })
}

func (s *Session) post(do func()) {
	s.room.post(func() {
		if s.member.session == s {
			do()
		}
	})
}
