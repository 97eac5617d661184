package server_test

import (
	"context"
	"net"
	"net/http"
	"testing"

	"github.com/morula-engine/morula/net/server"
)

func TestWithoutTheTokenOnlyMetricsHealthAndProfilesAnswer(t *testing.T) {
	s := start(t, dots(nil))
	if other := must(server.New(dots(nil))).AdminToken(); len(other) < 20 || other == s.host.AdminToken() {
		t.Errorf("two servers made the tokens %q and %q", s.host.AdminToken(), other)
	}
	for _, what := range []string{`{"command": "stats"}`, "/api/players", "/api/status", "/debug/pprof/goroutine?debug=2", "/debug/pprof/goroutine?debug=%2B3"} {
		s.expectAdmin(http.StatusUnauthorized, "token", what, "Authorization", "")
		s.expectAdmin(http.StatusOK, "", what, "Host", "admin.example")
	}
	for _, path := range []string{"/metrics", "/debug/pprof/heap", "/debug/pprof/goroutine?debug=1"} {
		s.expectAdmin(http.StatusOK, "", path, "Authorization", "")
		for _, header := range [][2]string{{"Host", "rebound.example"}, {"Host", "127.0.0.1.rebound.example"}, {"X-Forwarded-For", "192.0.2.1"}} {
			s.expectAdmin(http.StatusForbidden, "localhost", path, "Authorization", "", header[0], header[1])
		}
	}
	s.expectAdmin(http.StatusOK, "ok", "/readyz", "Authorization", "")
	s.expectAdmin(http.StatusNotFound, "", "/debug/pprof/cmdline", "Authorization", "")
}

// everywhere is a loopback listener that claims to be open to all.
type everywhere struct{ net.Listener }

func (everywhere) Addr() net.Addr { return &net.TCPAddr{Port: 6060} }

func TestBeyondLoopbackMetricsNeedTheTokenToo(t *testing.T) {
	public, admin := must(net.Listen("tcp", "127.0.0.1:0")), must(net.Listen("tcp", "127.0.0.1:0"))
	ctx, stop := context.WithTimeout(t.Context(), patience)
	s, served := &site{t: t, ctx: ctx, admin: "http://" + admin.Addr().String(), host: must(server.New(dots(nil)))}, make(chan error)
	go func() { served <- s.host.Serve(ctx, public, everywhere{admin}) }()
	s.expectAdmin(http.StatusUnauthorized, "token", "/metrics", "Authorization", "")
	s.expectAdmin(http.StatusOK, "morula_", "/metrics")
	stop()
	s.check(<-served)
}

func TestGuessesAreLimitedButNeverLockOutTheLocalOperator(t *testing.T) {
	config := dots(nil)
	config.Staff.AdminToken = "twelve characters"
	s := start(t, config)
	for range 20 {
		s.expectAdmin(http.StatusUnauthorized, "token", "/api/status", "Authorization", "Bearer guess")
		s.askAdmin("/api/status", "Authorization", "Bearer guess", "X-Forwarded-For", "192.0.2.1")
	}
	s.expectAdmin(http.StatusTooManyRequests, "guessed", "/api/status", "X-Forwarded-For", "192.0.2.1")
	s.expectAdmin(http.StatusOK, "rooms", "/api/status", "Authorization", "Bearer "+config.Staff.AdminToken)
}
