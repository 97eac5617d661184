package server

import (
	"cmp"

	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/fleet"
	"github.com/morula-engine/morula/net/internal/records"
)

// NATS says how to reach the nats-server, with JetStream, that a fleet shares. All but URL may be left out.
type NATS struct {
	// URL is one or more, with commas between. It may hold a token, or a user and password.
	URL string
	// CredsFile holds a user's JWT and seed.
	CredsFile string
	// CAFile is trusted in place of the system's authorities. CertFile and KeyFile are for a server that asks who is calling.
	CAFile, CertFile, KeyFile string
}

func (n NATS) access() fleet.Access {
	return fleet.Access{URL: n.URL, Credentials: n.CredsFile, CA: n.CAFile, Cert: n.CertFile, Key: n.KeyFile}
}

// Fleet makes a server one of many, to which a Gateway sends players.
type Fleet struct {
	NATS NATS
	// Address is where players reach this very server, such as "https://eu1.example.com".
	Address string
	// Region is a name, such as "eu-west", by which players and gateways choose a near server.
	Region string
	// Capacity is the most players that the server takes: 1,000 if it is 0.
	Capacity int
}

const usualCapacity = 1000

func (s *Server) joinFleet(f Fleet) (err error) {
	s.fleet, err = fleet.NewMember(fleet.MemberConfig{
		Access: f.NATS.access(), Address: f.Address, Region: f.Region, Capacity: cmp.Or(f.Capacity, usualCapacity), Store: s.records, Logger: s.log,
		State: func() fleet.State {
			return fleet.State{Directory: s.hub.Directory(), Waiting: s.hub.WaitingRoom(), Draining: s.notReady() != ""}
		},
		OnBan: func(ban records.Ban) { s.console.Adopt(banOf(ban), ban.Lifted) },
	})
	return err
}

func (s *Server) fleetListing() *control.Directory {
	if s.fleet == nil {
		return nil
	}
	return s.fleet.Listing()
}

// identify finds out which guest a visitor is: by their token or, in a fleet, their seat ticket.
// An Ogar client can bring neither, so it stays nameless, and no gateway has checked its origin.
func (s *Server) identify(v *visitor, hello *control.Hello, l *link) (problem *control.Problem) {
	key := s.records.Key()
	switch isOgar := l.dialect.Load() != nil; {
	case isOgar && v.foreign:
		return control.Problemf(control.Reason_REASON_NOT_ALLOWED, "pages of that site may not connect")
	case isOgar:
		return nil
	case s.fleet != nil:
		v.Guest, problem = s.fleet.Admit(hello)
		key = s.fleet.Key()
	case hello.GetResume() == "":
		v.Guest = key.Guest(hello.GetGuest())
	}
	if v.Guest != "" && key != nil { // With its key damaged, a server must not replace the tokens that players have.
		l.guestToken = key.GuestToken(v.Guest)
	}
	return problem
}

// personalise adds to a welcome what its room does not know.
func (l *link) personalise(welcome *control.Welcome) {
	if welcome == nil || l.dialect.Load() != nil {
		return
	}
	welcome.Guest = l.guestToken
	if member := l.server.fleet; member != nil {
		member.Rename(welcome.GetRoom())
		welcome.Token = member.Qualify(welcome.GetToken())
	}
}
