package guard

import (
	"container/list"
	"net/netip"
	"sync"

	"github.com/morula-engine/morula/net/control"
)

const (
	// socketsPerPlayer leaves room for the six that a browser loads a page with, and for a resume.
	socketsPerPlayer = 8
	// An address may make so many HTTP requests a minute for each player, and never too few to load every skin.
	requestsPerPlayer, leastRequests = 100, 6000
	// spareFiles are left for the database, listeners, skins and the admin address.
	spareFiles = 128
	// maxWaiting bounds the sockets that have no seat, which anyone can open by the thousand for nothing.
	// A newcomer has until so many more have come.
	maxWaiting = 8192
)

// Limits configures a Gate. Only MaxPlayers may be 0.
type Limits struct {
	// Sockets bounds all TCP connections. It is lowered to what the process may open.
	Sockets int
	// MaxPlayers bounds the people on the whole server, unless it is 0.
	MaxPlayers int
	// Players and JoinsPerMinute bound each Network, unless they are negative.
	Players, JoinsPerMinute int
	// Loopback applies the limits on each Network to this machine's own addresses too.
	Loopback bool
	Proxies  Proxies
}

// Gate enforces a server's limits on connections, over all its ports.
type Gate struct {
	limits Limits
	// descriptors is how many sockets and reserved files may be open together.
	descriptors int
	// refused is called with the reason when the gate closes a socket that has no session yet.
	refused          func(reason string)
	sockets, players Count[netip.Prefix]
	joins, requests  *Rate[netip.Prefix]

	mu sync.Mutex
	// open counts sockets, seated the players, and files those that are reserved.
	open, seated, files int
	// waiting holds each *Socket that has no seat, oldest first.
	waiting list.List
}

// NewGate returns a gate. It calls refused, with the reason, for each socket that it closes.
func NewGate(limits Limits, refused func(reason string)) *Gate {
	files := openFileLimit()
	descriptors := max(files-spareFiles, files/2)
	limits.Sockets = min(limits.Sockets, descriptors)
	// More players than sockets mean nothing, and their multiples could overflow.
	limits.Players, limits.MaxPlayers = min(limits.Players, limits.Sockets), min(limits.MaxPlayers, limits.Sockets)
	return &Gate{
		limits: limits, descriptors: descriptors, refused: refused, joins: NewRate[netip.Prefix](max(limits.JoinsPerMinute, 1)),
		requests: NewRate[netip.Prefix](max(limits.Players*requestsPerPlayer, leastRequests)),
	}
}

// Open returns the number of open sockets.
func (g *Gate) Open() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.open
}

// exempt also covers a listener that has no addresses, such as a Unix socket.
func (g *Gate) exempt(address netip.Addr) bool {
	return !address.IsValid() || address.IsLoopback() && !g.limits.Loopback
}

// Limits reports whether the limits on each address apply to this one.
func (g *Gate) Limits(address netip.Addr) bool { return g.limits.Players >= 0 && !g.exempt(address) }

func (g *Gate) take(count *Count[netip.Prefix], address netip.Addr, limit int) (release func(), ok bool) {
	if limit < 0 || g.exempt(address) {
		return func() {}, true
	}
	return count.Take(Network(address), limit)
}

// TakeSocket counts a connection against its address. Call it for connections that a proxy forwards: the listener counts the others.
func (g *Gate) TakeSocket(address netip.Addr) (release func(), ok bool) {
	if release, ok = g.take(&g.sockets, address, g.limits.Players*socketsPerPlayer); !ok {
		g.refused("address_sockets")
	}
	return release, ok
}

// AllowRequest counts an HTTP request, and reports whether the address is within its rate limit.
func (g *Gate) AllowRequest(address netip.Addr) bool {
	allowed := !g.Limits(address) || g.requests.Allow(Network(address))
	if !allowed {
		g.refused("requests_too_fast")
	}
	return allowed
}

// AllowJoin counts a join, and returns an error if the address is over its rate limit.
func (g *Gate) AllowJoin(address netip.Addr) *control.Problem {
	if g.limits.JoinsPerMinute < 0 || g.exempt(address) || g.joins.Allow(Network(address)) {
		return nil
	}
	return control.Problemf(control.Reason_REASON_JOINS_TOO_FAST, "your address joins too often: wait a moment")
}
