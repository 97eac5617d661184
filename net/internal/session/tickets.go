package session

import (
	"fmt"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/ticket"
)

// playersPerAccount keeps one pass from seating a flood.
const playersPerAccount = 4

// Tickets checks the proof of work or the pass that a newcomer brings.
type Tickets struct {
	workBits int
	passes   *ticket.Passes // Nil if none is taken.
	accounts guard.Count[string]
}

// NewTickets asks for no work if workBits is 0, and takes no pass if passKey is nil.
func NewTickets(workBits int, passKey []byte) (t *Tickets, err error) {
	if workBits < 0 || workBits > ticket.MaxBits {
		return nil, fmt.Errorf("proof of work has %d bits: it must have from 0 to %d", workBits, ticket.MaxBits)
	}
	t = &Tickets{workBits: workBits}
	if passKey != nil {
		t.passes, err = ticket.NewPasses(passKey)
	}
	return t, err
}

// check sets the client's account if the pass is good. The link is nil for a client of another protocol.
func (t *Tickets) check(who *Client, pass string, native *nativeLink) *control.Problem {
	refusal := control.Problemf(control.Reason_REASON_TICKET, "this server needs a pass: come in through its site")
	if t.passes != nil && pass != "" {
		account, err := t.passes.Check(pass)
		if err == nil {
			who.Account = account
			return nil
		}
		refusal.Text = fmt.Sprintf("the pass is no good: %.150s", err)
	}
	switch {
	case t.workBits > 0 && native == nil:
		return control.Problemf(control.Reason_REASON_TICKET, "this server asks for proof of work, which only its own client gives")
	case t.workBits > 0:
		return askForWork(native, ticket.NewChallenge(t.workBits))
	case t.passes != nil:
		return refusal
	}
	return nil
}

func (t *Tickets) countAccount(who *Client, limit int) *control.Problem {
	if who.Account == "" {
		return nil
	}
	var ok bool
	if who.releaseAccount, ok = t.accounts.Take(who.Account, limit); !ok {
		return control.Problemf(control.Reason_REASON_CROWDED, "%d players already have your pass", playersPerAccount)
	}
	return nil
}

func askForWork(l *nativeLink, challenge *control.Challenge) *control.Problem {
	l.sendNow(&control.ServerMessage{Body: &control.ServerMessage_Challenge{Challenge: challenge}})
	l.conn.SetIdleTimeout(WorkTimeout)
	message, err := l.conn.Read()
	var answer control.ClientMessage
	if err != nil || l.form.Unmarshal(message.Data, &answer) != nil || !ticket.Proves(challenge, answer.GetProof()) {
		return control.Problemf(control.Reason_REASON_TICKET, "the proof of work is missing or wrong")
	}
	return nil
}
