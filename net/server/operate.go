package server

import (
	"context"
	"net"
	"net/http"

	"github.com/morula-engine/morula/net/internal/admin"
	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/web"
)

// Command runs one of the operator's commands, such as "kick 12" or "help", while the server
// serves. Its answer and its error are both for a person to read.
func (s *Server) Command(ctx context.Context, line string) (string, error) {
	if err := s.awaitStart(ctx); err != nil {
		return "", err
	}
	answer, err := s.console.Run(ctx, line)
	if err != nil {
		return "", err
	}
	return answer, nil
}

// Drain prepares for the end of Serve. From now on nobody new is seated, no match starts and /readyz
// fails. It returns when ctx ends, when all have left, or a few seconds after the last match. With a
// SaveDir it waits only for worlds that cannot be saved, and a Cluster that is a Mover first moves the rest.
func (s *Server) Drain(ctx context.Context) {
	if s.awaitStart(ctx) == nil {
		s.log.Info("draining")
		if s.hub.StopAdmitting(); s.moves != nil {
			s.moves.giveAll(ctx)
		}
		s.hub.Drain(ctx)
	}
}

func (s *Server) notReady() string {
	switch {
	case s.hub.Draining():
		return "draining"
	case !s.hub.Working():
		return "no room is working"
	case s.store.Ready() != nil: // Its error names a file, and this text is public.
		return "scores and bans cannot be saved: the server's log says why"
	}
	return ""
}

// AdminToken returns what the admin address asks for, as "Authorization: Bearer TOKEN". It is Staff.AdminToken or,
// if that was empty, a random one. The admin page opens at the address with "/#token=TOKEN" after it.
func (s *Server) AdminToken() string { return s.adminLock.Token() }

// serveAdmin uses the public certificate where the token would otherwise cross a network in the clear.
func (s *Server) serveAdmin(ctx context.Context, listener net.Listener) error {
	const adminSockets = 64
	listener = guard.NewGate(guard.Limits{Sockets: adminSockets, Players: -1, JoinsPerMinute: -1}, s.site.Refused).Listen(listener)
	lock := s.adminLock
	address, isTCP := listener.Addr().(*net.TCPAddr)
	lock.Loopback, lock.Proxies = !isTCP || address.IP.IsLoopback(), s.site.Proxies
	if !lock.Loopback {
		listener = s.site.secure(listener)
	}
	routes := http.NewServeMux()
	addHealth(routes, s.notReady)
	admin.Site{
		Console: s.console, Page: web.Admin(), Metrics: s.site.registry, Lock: lock,
	}.AddTo(routes)
	// A profile takes as long as was asked.
	return serveHTTP(ctx, listener, s.log, 0, s.site.stopTimeout, browserSafe(web.ContentSecurityPolicy+"; frame-ancestors 'none'", routes))
}
