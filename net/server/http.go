package server

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/session"
)

// serveHTTP returns nil once ctx has ended, and requests have finished or had stopTimeout to. A requestTimeout of 0 is none.
func serveHTTP(ctx context.Context, listener net.Listener, logger *slog.Logger, requestTimeout, stopTimeout time.Duration, routes http.Handler) error {
	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			guard.SocketOf(r.Context()).Asked()
			routes.ServeHTTP(w, r)
		}),
		BaseContext: func(net.Listener) context.Context { return ctx }, // So that streams end with the server.
		ConnContext: guard.WithSocket, ErrorLog: log.New(httpLog{logger}, "", 0), MaxHeaderBytes: session.MaxHeaderBytes,
		ReadHeaderTimeout: session.HelloTimeout, ReadTimeout: requestTimeout, WriteTimeout: requestTimeout, IdleTimeout: session.IdleTimeout,
	}
	defer func() { _ = server.Close() }() // Shutdown has closed the listener; this cuts what outstayed it.
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return fmt.Errorf("serve %s: %w", listener.Addr(), err)
	case <-ctx.Done():
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
		defer cancel()
		_ = server.Shutdown(grace)
		<-failed
		return nil
	}
}

// httpLog takes the complaints of net/http.
type httpLog struct{ *slog.Logger }

func (l httpLog) Write(line []byte) (int, error) {
	level, complaint := slog.LevelWarn, strings.TrimSpace(string(line))
	if strings.Contains(complaint, "TLS handshake error") { // Anyone could fill the disk with these.
		level = slog.LevelDebug
	}
	l.Log(context.Background(), level, "http", "complaint", complaint)
	return len(line), nil
}

// browserSafe has browsers hold every answer to a policy, and to its stated type.
func browserSafe(policy string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		setBrowserHeaders(w, policy)
		next.ServeHTTP(w, r)
	})
}

func setBrowserHeaders(w http.ResponseWriter, policy string) {
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-cache")
}

// addHealth adds /healthz, which answers while the process does, and /readyz, which fails while notReady gives a cause.
func addHealth(routes *http.ServeMux, notReady func() string) {
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	routes.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if cause := notReady(); cause != "" {
			http.Error(w, cause, http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
}
