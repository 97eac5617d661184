// Package server runs games: for browsers and Go clients over WebSocket or, as
// a Headless, with no socket at all.
//
// It imports net/http/pprof, so a program that uses it should not serve
// http.DefaultServeMux to the public.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/lag"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/udp"
)

// Config describes a server. All but Rooms may be left out.
type Config struct {
	// Rooms are always open. The first is where a client goes that names none.
	Rooms []Room
	// Threads is the most that one room uses at once. It does not change what happens in a world.
	Threads int
	// Seed starts every world, unless it is 0: then each gets a random one.
	Seed uint64
	// SkinDir holds pictures that players may wear, beside the built-in ones.
	SkinDir string
	// RecordDir gets an input log of each world, which package replay reads.
	RecordDir string
	// Lag makes the network worse, to try out netcode: a round trip such as
	// "150ms", or a list such as "delay=150ms,jitter=20ms,stall=1s,every=10s".
	Lag string
	// Logger is slog.Default() if nil.
	Logger *slog.Logger
}

// Room is an open world or, for a game with matches, a lobby. When it is full,
// players overflow into copies of it.
type Room struct {
	Name string
	Game core.Definition
	// Mode is empty for the game's first.
	Mode string
	// Settings are changes to the mode's.
	Settings core.Values
}

// Server serves the browser client and runs rooms.
type Server struct {
	hub      *room.Hub
	games    []core.Definition
	skins    skins
	lag      lag.Profile
	log      *slog.Logger
	registry *prometheus.Registry
	traffic  traffic
	batches  batchPool
	udp      *udp.Server // Nil if there is no UDP play.

	// mu orders the start of each session against the wait for them all.
	mu       sync.Mutex
	sessions sync.WaitGroup
}

// New checks a config and returns its server. It starts nothing.
func New(config Config) (*Server, error) {
	s := &Server{log: cmp.Or(config.Logger, slog.Default()), registry: newRegistry()}
	s.traffic = newTraffic(s.registry)
	var err error
	if config.Lag != "" {
		if s.lag, err = lag.Parse(config.Lag); err != nil {
			return nil, err
		}
	}
	if s.skins, err = loadSkins(config.SkinDir, s.log); err != nil {
		return nil, err
	}
	if config.RecordDir != "" {
		if err := os.MkdirAll(config.RecordDir, 0o750); err != nil {
			return nil, fmt.Errorf("the folder for input logs: %w", err)
		}
	}
	var rooms []room.Config
	for _, r := range config.Rooms {
		rooms = append(rooms, room.Config{Name: r.Name, Game: r.Game, Mode: r.Mode, Values: r.Settings})
		s.games = append(s.games, r.Game)
	}
	s.hub, err = room.NewHub(rooms, room.Options{
		Threads: config.Threads, Seed: config.Seed, Skins: s.skins.names(), RecordDir: config.RecordDir,
		Logger: s.log, Metrics: s.registry,
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Serve serves players on public and on the UDP port of the same address, and
// metrics and profiles on admin unless that is nil.
//
// When ctx ends it says goodbye to every client, finishes the input
// logs, closes the listeners and returns nil. If a listener fails it does the
// same and returns the error. Call it once.
func (s *Server) Serve(ctx context.Context, public, admin net.Listener) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s.hub.Open()
	defer s.serveUDP(public.Addr())()

	var listening sync.WaitGroup
	var publicErr, adminErr error
	listening.Go(func() {
		defer stop()
		publicErr = s.serveHTTP(ctx, lag.Listener(public, s.lag), s.publicRoutes(ctx), room.IdleTimeout)
	})
	if admin != nil {
		listening.Go(func() {
			defer stop()
			adminErr = s.serveHTTP(ctx, admin, s.adminRoutes(), 0) // A profile takes as long as was asked.
		})
	}
	<-ctx.Done()
	s.hub.Close()
	listening.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sessions.Wait()
	return errors.Join(publicErr, adminErr)
}

func (s *Server) serveHTTP(ctx context.Context, listener net.Listener, routes http.Handler, requestTimeout time.Duration) error {
	server := &http.Server{
		Handler: routes, ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelWarn), MaxHeaderBytes: room.MaxHeaderBytes,
		ReadHeaderTimeout: room.HelloTimeout, ReadTimeout: requestTimeout, WriteTimeout: requestTimeout, IdleTimeout: room.IdleTimeout,
	}
	defer func() { _ = server.Close() }() // Shutdown has closed the listener; this cuts what outstayed it.
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return fmt.Errorf("serve %s: %w", listener.Addr(), err)
	case <-ctx.Done():
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), room.CloseTimeout)
		defer cancel()
		_ = server.Shutdown(grace)
		<-failed
		return nil
	}
}
