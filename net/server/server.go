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
	"os"
	"sync"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/admin"
	"github.com/morula-engine/morula/net/internal/console"
	"github.com/morula-engine/morula/net/internal/fleet"
	"github.com/morula-engine/morula/net/internal/lag"
	"github.com/morula-engine/morula/net/internal/records"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/udp"
)

// Config describes a server. All but Rooms may be left out.
type Config struct {
	// Rooms are always open. The first is where a client goes that names none.
	Rooms []Room
	// Reload reads Rooms again, for the command of that name.
	Reload func() ([]Room, error)

	Access Access
	Ticket Ticket
	Staff  Staff
	Ogar   OgarConfig

	// Threads is the most that one room uses at once. It does not change what happens in a world.
	Threads int
	// Seed starts every world, unless it is 0: then each gets a random one.
	Seed uint64
	// DataDir keeps leaderboards and bans, which otherwise last until the server stops.
	DataDir string
	// Fleet, if set, needs DataDir.
	Fleet *Fleet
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
	// Port and Endpoint say which room a client gets that names none: the one on the port and at the path that it dialled.
	Port     int
	Endpoint string
}

// Server serves the browser client and runs rooms.
type Server struct {
	*door
	tickets   *tickets
	console   *console.Console
	adminLock admin.Lock
	peers     *peers
	hub       *room.Hub
	games     []core.Definition
	skins     skins
	lag       lag.Profile
	registry  *prometheus.Registry
	traffic   traffic
	batches   batchPool
	udp       *udp.Server // Nil if there is no UDP play.

	records *records.Store
	results *prometheus.CounterVec
	fleet   *fleet.Member // Nil outside a fleet.

	// opened is closed once the rooms are open.
	opened chan struct{}

	// mu orders the start of each session against the wait for them all.
	mu       sync.Mutex
	sessions sync.WaitGroup
}

// New checks a config and returns its server. It opens DataDir and connects to a Fleet's NATS, which Serve closes.
func New(config Config) (*Server, error) {
	s := &Server{registry: newRegistry(), opened: make(chan struct{})}
	s.traffic = newTraffic(s.registry)
	var err error
	if s.door, err = newDoor(config.Access, cmp.Or(config.Logger, slog.Default()), s.registry); err != nil {
		return nil, err
	}
	if s.tickets, err = newTickets(config.Ticket); err != nil {
		return nil, err
	}
	if s.peers, err = newPeers(config); err != nil {
		return nil, err
	}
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
	for _, r := range config.Rooms {
		s.games = append(s.games, r.Game)
	}
	s.hub, err = room.NewHub(roomConfigs(config.Rooms), room.Options{
		Threads: config.Threads, Seed: config.Seed, Skins: s.skins.names(), RecordDir: config.RecordDir,
		Filter: config.Staff.ChatFilter, Report: s.report, Listing: s.fleetListing, Logger: s.log, Metrics: s.registry,
	})
	if err != nil {
		return nil, err
	}
	if err := s.openConsole(config); err != nil {
		return nil, err
	}
	if err := s.openData(config); err != nil {
		return nil, err
	}
	return s, nil
}

func roomConfigs(rooms []Room) (configs []room.Config) {
	for _, r := range rooms {
		configs = append(configs, room.Config{Name: r.Name, Game: r.Game, Mode: r.Mode, Values: r.Settings})
	}
	return configs
}

// Serve serves players on public and on the UDP port of the same address, and
// the admin page, its API, metrics and profiles on admin unless that is nil.
//
// When ctx ends it says goodbye to every client, finishes the input
// logs, closes the listeners and returns nil. If a listener fails it does the
// same and returns the error. Call it once.
func (s *Server) Serve(ctx context.Context, public, admin net.Listener) error {
	if s.records == nil {
		if err := s.openRecords(""); err != nil {
			return err
		}
	}
	defer s.closeData()
	if admin != nil {
		if err := s.adminLock.Suits(admin.Addr()); err != nil {
			return errors.Join(err, public.Close(), admin.Close())
		}
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s.hub.Open()
	close(s.opened)
	if s.fleet != nil {
		s.fleet.Start()
	}
	defer s.serveUDP(public.Addr())()

	var listening sync.WaitGroup
	var publicErr, adminErr error
	listening.Go(func() {
		defer stop()
		publicErr = s.serve(ctx, public, s.lag, s.publicRoutes(ctx))
	})
	if admin != nil {
		listening.Go(func() {
			defer stop()
			adminErr = s.serveAdmin(ctx, admin)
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
