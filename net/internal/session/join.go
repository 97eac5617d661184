package session

import (
	"cmp"
	"time"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/console"
	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/transport/ws"
	"github.com/morula-engine/morula/net/protocol"
)

// joinRequest is what a handshake asks for.
type joinRequest struct {
	hello *control.Hello
	// native is the link of a client that speaks our own protocol, and nil for any other.
	native *nativeLink
	// resumeHint is a token to try before the hello.
	resumeHint string
}

// handshake reads the first message, and gives the connection the link of its protocol.
func (c *connection) handshake(first ws.Message) (joinRequest, *control.Problem) {
	m := c.manager
	dialled := m.RoomAt(c.request)
	for _, p := range m.Protocols {
		if accepted := p.Accept(protocol.Handshake{Request: c.request, Room: dialled, Message: first.Data, Text: first.Text}); accepted != nil {
			c.link, c.cannotResume = c.newCodecLink(accepted), !accepted.CanResume
			hello := cmp.Or(accepted.Hello, new(control.Hello))
			query := c.request.URL.Query() // These protocols have no other place for them.
			hello.Version, hello.Password, hello.Party = control.Version, cmp.Or(hello.GetPassword(), query.Get("password")), cmp.Or(hello.GetParty(), query.Get("party"))
			return joinRequest{hello: withDestination(hello, dialled), resumeHint: accepted.Resume}, accepted.Refusal
		}
	}
	native := c.newNativeLink(FormOf(first))
	c.link = native
	hello, problem := ReadHello(first)
	if problem != nil {
		return joinRequest{}, problem
	}
	native.wide, native.skipUnchanged = hello.GetWideStates(), hello.GetSkipUnchanged()
	if hello.GetUdp() && m.UDP != nil {
		c.link = newUDPLink(native)
	}
	return joinRequest{hello: withDestination(hello, dialled), native: native}, nil
}

func withDestination(hello *control.Hello, dialled string) *control.Hello {
	if hello.GetDestination() == nil {
		hello.Destination = &control.Hello_Room{Room: dialled}
	}
	return hello
}

// FormOf returns the form of control messages that a frame's type stands for.
func FormOf(message ws.Message) control.Form {
	if message.Text {
		return control.JSON
	}
	return control.Binary
}

// ReadHello reads the first message of a client of our own protocol.
func ReadHello(first ws.Message) (*control.Hello, *control.Problem) {
	var request control.ClientMessage
	if FormOf(first).Unmarshal(first.Data, &request) != nil || request.GetHello() == nil {
		return nil, control.Problemf(control.Reason_REASON_MALFORMED, "the first message must be a hello")
	}
	return request.GetHello(), nil
}

// join is the one way to a seat, whatever the protocol. The cheapest checks come first.
func (c *connection) join(request joinRequest) *control.Problem {
	m, who := c.manager, c.client
	if bans := m.Bans.Naming(console.SubjectOf(who.Identity), false); len(bans) > 0 && bans[0].Prefix.IsValid() { // Only the address is known so far.
		return guard.Refusal(bans[0])
	}
	if problem := m.Gate.AllowJoin(who.Address); problem != nil {
		return problem
	}
	if problem := control.CheckHello(request.hello); problem != nil {
		return problem
	}
	if problem := c.identify(request); problem != nil {
		return problem
	}
	if request.resumeHint != "" {
		resume := &control.Hello{Version: control.Version, Destination: &control.Hello_Resume{Resume: request.resumeHint}}
		if problem := c.takeSeat(resume, true); problem.GetReason() != control.Reason_REASON_BAD_TOKEN {
			return problem
		}
	}
	if request.hello.GetResume() == "" { // A token shows that its seat was admitted.
		if problem := c.admitNewcomer(request); problem != nil {
			return problem
		}
	}
	return c.takeSeat(request.hello, false)
}

// identify finds out which guest a client is. One of another protocol brings no token and no ticket, so no gateway has checked its origin.
func (c *connection) identify(request joinRequest) *control.Problem {
	who, guests := c.client, c.manager.Guests
	if request.native == nil {
		if who.GuestSince = time.Now(); who.foreignOrigin {
			return control.Problemf(control.Reason_REASON_NOT_ALLOWED, "pages of that site may not connect")
		}
		return nil
	}
	guest, problem := guests.Admit(request.hello)
	who.Guest, who.GuestSince = guest.ID, guest.Since
	if key := guests.Key(); guest.ID != "" && key != nil { // With its key damaged, a server must not replace the tokens that players have.
		request.native.guestToken = key.GuestToken(guest)
	}
	return problem
}

func (c *connection) admitNewcomer(request joinRequest) *control.Problem {
	m, who := c.manager, c.client
	if problem := m.Tickets.check(who, cmp.Or(request.hello.GetPass(), c.request.URL.Query().Get("pass")), request.native); problem != nil {
		return problem
	}
	if m.Admit != nil {
		if problem := m.Admit(c.life, c.request, request.hello, &who.Identity); problem != nil {
			return problem
		}
	}
	if problem := m.Bans.Banned(console.SubjectOf(who.Identity)); problem != nil {
		return problem
	}
	return m.Tickets.countAccount(who, playersPerAccount)
}

// takeSeat sets c.seat, unless it returns a problem.
func (c *connection) takeSeat(hello *control.Hello, onlyIfAway bool) *control.Problem {
	m, who, resumes := c.manager, c.client, hello.GetResume() != ""
	release, problem := m.Gate.TakePlayer(who.Address, resumes)
	if problem != nil && !resumes && m.Hub.FreeHeldSeats(who.Identity) { // Nobody is kept out by their own held seat.
		release, problem = m.Gate.TakePlayer(who.Address, false)
	}
	if problem != nil {
		return problem
	}
	_, foreign := c.link.(*codecLink)
	c.seat, problem = m.Hub.Join(room.JoinRequest{Hello: hello, Link: c.link, Identity: who.Identity, OnlyIfAway: onlyIfAway, CannotResume: c.cannotResume, Foreign: foreign, Release: release})
	if problem != nil {
		release()
		return problem
	}
	who.socket.Keep()
	c.link.base().maxBacklog.Store(int64(c.seat.Backlog()))

	// Who resumes is known only now. And a ban may have come meanwhile, too early to find them in a room.
	who.Identity = c.seat.Identity()
	if problem = m.Bans.Banned(console.SubjectOf(who.Identity)); problem == nil && resumes {
		problem = m.Tickets.countAccount(who, playersPerAccount+1) // Their dead connection may still be counted.
	}
	if problem != nil {
		c.link.Close(problem)
	}
	return nil
}
