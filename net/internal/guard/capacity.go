package guard

import (
	"net/netip"
	"sync"

	"github.com/morula-engine/morula/net/control"
)

// One socket in spareShare, up to maxSpareSockets, is never given to a new player. With those a
// full server still serves its page, answers health checks and tells newcomers that it is full.
const spareShare, maxSpareSockets = 16, 128

// fits reports whether one more player or file leaves the spare sockets free. Those who are
// already playing come before newcomers: a resume or a room's file may use half of the spare.
// The caller holds mu.
func (g *Gate) fits(players, files int, newcomer bool) bool {
	spare := min(max(g.limits.Sockets/spareShare, 2), maxSpareSockets, g.limits.Sockets-1)
	if !newcomer {
		spare = (spare + 1) / 2
	}
	return players+spare <= g.limits.Sockets && players+files+spare <= g.descriptors
}

// TakePlayer counts a player against the limits of the server and of their address. Both limits are
// doubled for a player who resumes a seat, since their dead connection may still be counted.
func (g *Gate) TakePlayer(address netip.Addr, resumes bool) (release func(), _ *control.Problem) {
	perAddress, inAll := g.limits.Players, g.limits.MaxPlayers
	if resumes {
		perAddress, inAll = 2*perAddress, 2*inAll
	}
	releaseAddress, ok := g.take(&g.players, address, perAddress)
	if !ok {
		return nil, control.Problemf(control.Reason_REASON_CROWDED, "%d players already have your address", g.limits.Players)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if inAll > 0 && g.seated >= inAll || !g.fits(g.seated+1, g.files, !resumes) {
		releaseAddress()
		return nil, control.Problemf(control.Reason_REASON_FULL, "the server is full: try again later")
	}
	g.seated++
	return sync.OnceFunc(func() {
		releaseAddress()
		g.mu.Lock()
		defer g.mu.Unlock()
		g.seated--
	}), nil
}

// ReserveFile counts a file that stays open, such as an input log, against the limit on file
// descriptors. To make space it may close a socket that has no player, but never a player's.
func (g *Gate) ReserveFile() (release func(), ok bool) {
	g.mu.Lock()
	if !g.fits(0, g.seated+g.files+1, false) {
		g.mu.Unlock()
		return nil, false
	}
	g.files++
	oldest := g.overflow()
	g.mu.Unlock()
	g.evict(oldest)
	return sync.OnceFunc(func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.files--
	}), true
}
