package fleet

import (
	"crypto/rand"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"google.golang.org/protobuf/proto"

	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/records"
)

// seatTicket lets one guest into one room of one running server, once and soon.
type seatTicket struct {
	jwt.RegisteredClaims
	// To is a hello with only its destination, in protobuf's binary form.
	To []byte `json:"to"`
}

func ticketAudience(instance string) string { return "morula/seat/1/" + instance }

func issueTicket(key records.Key, instance, guest string, to *control.Hello) (string, error) {
	destination, err := proto.Marshal(&control.Hello{Destination: to.GetDestination()})
	return key.Sign(seatTicket{To: destination, RegisteredClaims: jwt.RegisteredClaims{
		ID: rand.Text(), Subject: guest, Audience: jwt.ClaimStrings{ticketAudience(instance)}, ExpiresAt: jwt.NewNumericDate(time.Now().Add(ticketLife)),
	}}), err
}

// turnstile redeems the tickets of one running server.
type turnstile struct {
	instance string

	mu sync.Mutex
	// used has the time at which each ticket would be refused anyway.
	used    map[string]time.Time
	sweptAt time.Time
}

func newTurnstile() *turnstile {
	return &turnstile{instance: rand.Text(), used: map[string]time.Time{}}
}

func (t *turnstile) redeem(key records.Key, token string) (guest string, to *control.Hello, _ error) {
	var ticket seatTicket
	if err := key.Verify(token, ticketAudience(t.instance), &ticket, jwt.WithExpirationRequired(), jwt.WithLeeway(clockSkew)); err != nil {
		return "", nil, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if _, used := t.used[ticket.ID]; used {
		return "", nil, errors.New("it has been used")
	}
	t.used[ticket.ID] = ticket.ExpiresAt.Add(clockSkew + ticketLife) // The margin covers a sweep between the check above and the lock.
	if now := time.Now(); now.Sub(t.sweptAt) > ticketLife {
		t.sweptAt = now
		maps.DeleteFunc(t.used, func(_ string, over time.Time) bool { return now.After(over) })
	}
	to = new(control.Hello)
	return ticket.Subject, to, proto.Unmarshal(ticket.To, to)
}
