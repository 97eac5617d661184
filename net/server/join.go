package server

import (
	"cmp"
	"fmt"

	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/ticket"
	"github.com/morula-engine/morula/net/internal/ws"
)

// Ticket is what a newcomer must bring, against floods from many addresses. If both kinds are set, either will do.
type Ticket struct {
	// WorkBits asks for proof of work, which our clients give unseen: about two to this power hashes, up to 24.
	WorkBits int
	// PassKey asks for a JWT from the operator's site, with the audience "morula", a subject and an
	// expiry. It is a PEM public key, or a shared secret of at least 32 bytes.
	PassKey []byte
}

// playersPerAccount keeps one pass from seating a flood.
const playersPerAccount = 4

// tickets checks what newcomers bring.
type tickets struct {
	workBits int
	passes   *ticket.Passes // Nil if none is taken.
	accounts guard.Count[string]
}

func newTickets(asked Ticket) (t *tickets, err error) {
	if asked.WorkBits < 0 || asked.WorkBits > ticket.MaxBits {
		return nil, fmt.Errorf("proof of work has %d bits: it must have from 0 to %d", asked.WorkBits, ticket.MaxBits)
	}
	t = &tickets{workBits: asked.WorkBits}
	if asked.PassKey != nil {
		t.passes, err = ticket.NewPasses(asked.PassKey)
	}
	return t, err
}

// join is the one way to a seat, whatever the protocol. The cheapest checks come first.
func (s *Server) join(v *visitor, hello *control.Hello, l *link) (*room.Seat, *control.Problem) {
	if ban, banned := s.bans.Find(v.Address); banned {
		return nil, ban.Goodbye()
	}
	if problem := s.gate.AllowJoin(v.Address); problem != nil {
		return nil, problem
	}
	if problem := s.identify(v, hello, l); problem != nil {
		return nil, problem
	}
	// A token shows that its seat was paid for.
	resumes := hello.GetResume() != ""
	if !resumes && hello.GetVersion() == control.Version {
		if problem := s.tickets.check(v, cmp.Or(hello.GetPass(), v.pass), l); problem != nil {
			return nil, problem
		}
	}
	release, problem := s.gate.TakePlayer(v.Address, resumes)
	if problem != nil {
		return nil, problem
	}
	seat, problem := s.hub.Join(hello, l, v.Caller)
	if problem != nil {
		release()
		return nil, problem
	}
	v.held = append(v.held, release)
	v.socket.Keep()
	l.maxBacklog.Store(int64(seat.Backlog()))
	if problem := s.confirm(v, seat, resumes); problem != nil {
		l.Close(problem)
	}
	return seat, nil
}

// confirm checks what could not be known until the visitor was seated.
func (s *Server) confirm(v *visitor, seat *room.Seat, resumed bool) *control.Problem {
	if ban, banned := s.bans.Find(v.Address); banned { // It came meanwhile, too early to find them in a room.
		return ban.Goodbye()
	}
	if account := seat.Caller().Account; resumed && account != "" {
		return s.tickets.count(v, account, playersPerAccount+1) // Their dead connection may still be counted.
	}
	return nil
}

func (t *tickets) check(v *visitor, pass string, l *link) *control.Problem {
	refusal := control.Problemf(control.Reason_REASON_TICKET, "this server needs a pass: come in through its site")
	if t.passes != nil && pass != "" {
		account, err := t.passes.Check(pass)
		if err == nil {
			v.Account = account
			return t.count(v, account, playersPerAccount)
		}
		refusal.Text = fmt.Sprintf("the pass is no good: %.150s", err)
	}
	switch {
	case t.workBits > 0 && l.dialect.Load() != nil:
		return control.Problemf(control.Reason_REASON_TICKET, "this server asks for proof of work, which only its own client gives")
	case t.workBits > 0:
		return askForWork(l, ticket.NewChallenge(t.workBits))
	case t.passes != nil:
		return refusal
	}
	return nil
}

func (t *tickets) count(v *visitor, account string, most int) *control.Problem {
	release, ok := t.accounts.Take(account, most)
	if !ok {
		return control.Problemf(control.Reason_REASON_CROWDED, "%d players already have your pass", playersPerAccount)
	}
	v.held = append(v.held, release)
	return nil
}

func askForWork(l *link, challenge *control.Challenge) *control.Problem {
	if payload, err := l.form().Marshal(&control.ServerMessage{Body: &control.ServerMessage_Challenge{Challenge: challenge}}); err == nil {
		_ = l.conn.Send(ws.Message{Text: l.text.Load(), Data: payload}) // The read reports the end.
	}
	l.conn.SetIdleTimeout(room.WorkTimeout)
	message, err := l.conn.Read()
	var answer control.ClientMessage
	if err != nil || l.form().Unmarshal(message.Data, &answer) != nil || !ticket.Proves(challenge, answer.GetProof()) {
		return control.Problemf(control.Reason_REASON_TICKET, "the proof of work is missing or wrong")
	}
	return nil
}
