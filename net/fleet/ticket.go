package fleet

import (
	"crypto/rand"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"google.golang.org/protobuf/proto"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/store"
)

// seatTicket lets one guest into one room of one running server, once and soon.
type seatTicket struct {
	store.GuestClaims
	// To is a hello with only its destination, in protobuf's binary form.
	To []byte `json:"to"`
}

// ticketAudience takes a server's instance, which names one run of it, or its socket, which names them all.
func ticketAudience(name string) string { return "morula/seat/1/" + name }

func issueTicket(key store.Key, server status, guest store.GuestIdentity, to *control.Hello) (string, error) {
	destination, err := proto.Marshal(&control.Hello{Destination: to.GetDestination()})
	claims := guest.Claims(ticketAudience(server.Instance), ticketAudience(server.Socket))
	claims.ID, claims.ExpiresAt = rand.Text(), jwt.NewNumericDate(time.Now().Add(ticketLife))
	return key.Sign(seatTicket{GuestClaims: claims, To: destination}), err
}

var errEarlierRun = errors.New("an earlier run of this server may have taken it")

// ticketChecker redeems the tickets of one running server.
type ticketChecker struct {
	instance, socket string
	startedAt        time.Time

	mu sync.Mutex
	// used has the time at which each ticket would be refused anyway.
	used    map[string]time.Time
	sweptAt time.Time
}

func newTicketChecker(socket string) *ticketChecker {
	return &ticketChecker{instance: rand.Text(), socket: socket, startedAt: time.Now(), used: map[string]time.Time{}}
}

// verify also accepts a ticket for an earlier run, if it was issued after this run began.
// A gateway issues those when the server restarts while NATS is down.
func (t *ticketChecker) verify(key store.Key, token string) (ticket seatTicket, _ error) {
	verifyFor := func(name string) error {
		return key.Verify(token, ticketAudience(name), &ticket, jwt.WithExpirationRequired(), jwt.WithLeeway(clockSkew))
	}
	if err := verifyFor(t.instance); err == nil || verifyFor(t.socket) != nil {
		return ticket, err
	}
	if issuedAt := ticket.ExpiresAt.Add(-ticketLife); issuedAt.Before(t.startedAt.Add(clockSkew)) {
		return ticket, errEarlierRun
	}
	return ticket, nil
}

func (t *ticketChecker) redeem(key store.Key, token string) (guest store.GuestIdentity, to *control.Hello, _ error) {
	ticket, err := t.verify(key, token)
	if err != nil {
		return guest, nil, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if _, used := t.used[ticket.ID]; used {
		return guest, nil, errors.New("it has been used")
	}
	t.used[ticket.ID] = ticket.ExpiresAt.Add(clockSkew + ticketLife) // The margin covers a sweep between the check above and the lock.
	if now := time.Now(); now.Sub(t.sweptAt) > ticketLife {
		t.sweptAt = now
		maps.DeleteFunc(t.used, func(_ string, over time.Time) bool { return now.After(over) })
	}
	to = new(control.Hello)
	return ticket.Guest(), to, proto.Unmarshal(ticket.To, to)
}
