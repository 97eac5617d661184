package guard

import (
	"container/list"
	"net/netip"
	"sync"

	"github.com/morula-engine/morula/net/internal/control"
)

const (
	// socketsPerPlayer leaves room for the six that a browser loads a page with, and for a resume.
	socketsPerPlayer = 8
	// An address may make so many HTTP requests a minute for each player, and never too few to load every skin.
	requestsPerPlayer, leastRequests = 100, 2000
	// spareFiles are left for logs, databases and the admin address.
	spareFiles = 128
	// maxWaiting bounds the sockets that have no seat, which anyone can open by the thousand for nothing.
	// A newcomer has until so many more have come.
	maxWaiting = 8192
)

// Limits are a gate's. None may be 0.
type Limits struct {
	// Sockets bounds all TCP connections. It is lowered to what the process may open.
	Sockets int
	// Players and JoinsPerMinute bound each Network, unless they are negative.
	Players, JoinsPerMinute int
	// Loopback holds this machine's own addresses to those too.
	Loopback bool
	Proxies  Proxies
}

// Gate holds a server's limits on connections, over all its ports.
type Gate struct {
	limits Limits
	// refused hears why a socket was closed before it had a session to count it.
	refused          func(reason string)
	sockets, players Count[netip.Prefix]
	joins, requests  *Rate[netip.Prefix]

	mu   sync.Mutex
	open int
	// waiting holds each *Socket that has no seat, oldest first.
	waiting list.List
}

// NewGate returns a gate that tells refused of each socket that it closes.
func NewGate(limits Limits, refused func(reason string)) *Gate {
	files := openFileLimit()
	limits.Players = min(limits.Players, limits.Sockets) // More means nothing, and its multiples could overflow.
	limits.Sockets = min(limits.Sockets, max(files-spareFiles, files/2))
	return &Gate{
		limits: limits, refused: refused, joins: NewRate[netip.Prefix](max(limits.JoinsPerMinute, 1)),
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

// Limits reports whether an address may have only so many players, and so only its share of anything else.
func (g *Gate) Limits(address netip.Addr) bool { return g.limits.Players >= 0 && !g.exempt(address) }

func (g *Gate) take(count *Count[netip.Prefix], address netip.Addr, most int) (release func(), ok bool) {
	if most < 0 || g.exempt(address) {
		return func() {}, true
	}
	return count.Take(Network(address), most)
}

// TakeSocket counts a connection against its address. The listener does so itself, but for those that proxies forward.
func (g *Gate) TakeSocket(address netip.Addr) (release func(), ok bool) {
	if release, ok = g.take(&g.sockets, address, g.limits.Players*socketsPerPlayer); !ok {
		g.refused("address_sockets")
	}
	return release, ok
}

// AllowRequest spends one of an address's HTTP requests.
func (g *Gate) AllowRequest(address netip.Addr) bool {
	allowed := !g.Limits(address) || g.requests.Allow(Network(address))
	if !allowed {
		g.refused("requests_too_fast")
	}
	return allowed
}

// AllowJoin spends one of an address's joins.
func (g *Gate) AllowJoin(address netip.Addr) *control.Problem {
	if g.limits.JoinsPerMinute < 0 || g.exempt(address) || g.joins.Allow(Network(address)) {
		return nil
	}
	return control.Problemf(control.Reason_REASON_JOINS_TOO_FAST, "your address joins too often: wait a moment")
}

// TakePlayer counts a player against their address. Those who resume a seat
// may double the limit, since the dead connection of each may still be counted.
func (g *Gate) TakePlayer(address netip.Addr, resumes bool) (release func(), _ *control.Problem) {
	most := g.limits.Players
	if resumes {
		most *= 2
	}
	release, ok := g.take(&g.players, address, most)
	if !ok {
		return nil, control.Problemf(control.Reason_REASON_CROWDED, "%d players already have your address", g.limits.Players)
	}
	return release, nil
}
