package server

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/morula-engine/morula/net/internal/admin"
	"github.com/morula-engine/morula/net/internal/console"
	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/web"
)

// Staff says who runs the server, and keeps its chat in order. A secret has at least 12 characters.
type Staff struct {
	// AdminToken is asked of every request to the admin address. Without one, that must be on loopback.
	AdminToken string
	// Moderators has each one's password, by name. They log in from the chat.
	Moderators map[string]string
	// ChatFilter holds phrases that no chat line, name or title may have.
	ChatFilter []string
}

func (s *Server) openConsole(config Config) error {
	moderators, err := guard.NewSecrets(config.Staff.Moderators)
	if err != nil {
		return fmt.Errorf("moderators: %w", err)
	}
	if s.adminLock, err = admin.NewLock(config.Staff.AdminToken, s.refused); err != nil {
		return fmt.Errorf("the admin token: %w", err)
	}
	s.console = &console.Console{
		Hub: s.hub, Bans: s.bans, Moderators: moderators, Sockets: s.gate.Open, Started: time.Now(), Log: s.log, Refused: s.refused,
	}
	if config.Reload != nil {
		s.console.Reload = func() ([]room.Config, error) {
			rooms, err := config.Reload()
			return roomConfigs(rooms), err
		}
	}
	return nil
}

// Command runs one of the operator's commands, such as "kick 12" or "help", while the server
// serves. Its answer and its error are both for a person to read.
func (s *Server) Command(ctx context.Context, line string) (string, error) {
	select {
	case <-s.opened:
	case <-ctx.Done():
		return "", ctx.Err()
	}
	answer, err := s.console.Run(ctx, line)
	if err != nil {
		return "", err
	}
	return answer, nil
}

// Drain prepares for the end of Serve. From now on nobody new is seated, no match starts and /readyz
// fails. It returns when ctx ends, when all have left, or a few seconds after the last match.
func (s *Server) Drain(ctx context.Context) {
	select {
	case <-s.opened:
		s.log.Info("draining")
		s.hub.Drain(ctx)
	case <-ctx.Done():
	}
}

func (s *Server) notReady() string {
	switch {
	case s.hub.Draining():
		return "draining"
	case !s.hub.Working():
		return "no room is working"
	}
	return ""
}

// serveAdmin uses the public certificate where the token would otherwise cross a network in the clear.
func (s *Server) serveAdmin(ctx context.Context, listener net.Listener) error {
	const adminSockets = 64
	listener = guard.NewGate(guard.Limits{Sockets: adminSockets, Players: -1, JoinsPerMinute: -1}, s.refused).Listen(listener)
	if address, ok := listener.Addr().(*net.TCPAddr); ok && !address.IP.IsLoopback() {
		listener = s.secure(listener)
	}
	routes := http.NewServeMux()
	addHealth(routes, s.notReady)
	admin.Site{
		Console: s.console, Page: web.Admin(), Metrics: promhttp.HandlerFor(s.registry, promhttp.HandlerOpts{}), Lock: s.adminLock,
	}.AddTo(routes)
	// A profile takes as long as was asked.
	return serveHTTP(ctx, listener, s.log, 0, browserSafe(web.ContentSecurityPolicy+"; frame-ancestors 'none'", routes))
}
