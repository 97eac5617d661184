// Package server runs games for browsers and Go clients, over WebSocket and UDP.
//
// New takes the rooms, and Serve runs them. A program can add its own routes with Handle, mount
// Handler in its own HTTP server, follow what happens through Hooks, and open and close rooms.
// Storage, other protocols and clustering are plug-ins: see Config. This package links none of
// them, and no game.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"sync"
	"time"

	"github.com/morula-engine/morula/net/internal/admin"
	"github.com/morula-engine/morula/net/internal/console"
	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/hub"
	"github.com/morula-engine/morula/net/internal/metric"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/saves"
	"github.com/morula-engine/morula/net/internal/session"
	"github.com/morula-engine/morula/net/internal/transport/lag"
	"github.com/morula-engine/morula/net/internal/transport/udp"
	"github.com/morula-engine/morula/net/internal/webhook"
	"github.com/morula-engine/morula/net/store"
)

// Server serves the browser client and runs rooms. Its methods may be called from any goroutine.
type Server struct {
	site      *site
	log       *slog.Logger
	lag       lag.Profile
	hub       *hub.Hub
	sessions  *session.Manager
	console   *console.Console
	adminLock admin.Lock
	store     store.Store
	cluster   Cluster // Nil for a server on its own.
	hooks     *hookRunner
	webhooks  *webhook.Sender
	results   *metric.Vector[metric.Counter]
	rooms     roomList
	udp       net.PacketConn
	moves     *moves // Nil unless rooms can move.
	saveDir   string
	saver     *saves.Writer // Nil if rooms are not saved.

	// started is closed once the rooms are open, and life is set. It ends when Serve stops.
	started chan struct{}
	life    context.Context
}

// New checks a config and returns its server, which does nothing until Serve.
func New(config Config) (_ *Server, err error) {
	s := &Server{log: cmp.Or(config.Logger, slog.Default()), store: config.Store, cluster: config.Cluster, udp: config.UDP, saveDir: config.SaveDir, started: make(chan struct{})}
	if s.rooms.opened = map[string]bool{}; s.store == nil {
		s.store = store.NewMemory()
	}
	if s.site, err = newSite(config.Access, config.Site, config.SkinDir, s.log); err != nil {
		return nil, err
	}
	if config.Lag != "" {
		if s.lag, err = lag.Parse(config.Lag); err != nil {
			return nil, err
		}
	}
	s.hooks, s.results = newHookRunner(config.Hooks, s.log, s.site.registry), newResultsMetric(s.site.registry)
	for _, setUp := range []func(Config) error{s.newWebhooks, s.newHub, s.newConsole, s.newSessions} {
		if err := setUp(config); err != nil {
			return nil, err
		}
	}
	s.addRoutes()
	for _, p := range config.Protocols {
		if err := p.Attach(s); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *Server) newWebhooks(config Config) error {
	targets, err := webhookTargets(config.Webhooks)
	s.webhooks = webhook.NewSender(s.log, s.site.registry)
	s.webhooks.SetTargets(targets)
	return err
}

func (s *Server) newHub(config Config) (err error) {
	if config.RecordDir != "" {
		if err := os.MkdirAll(config.RecordDir, 0o750); err != nil {
			return fmt.Errorf("the folder for input logs: %w", err)
		}
	}
	options := hub.Options{LoadPlayer: s.store.LoadPlayer, Options: room.Options{
		Threads: config.Threads, Seed: config.Seed, Skins: s.site.skins.Load().names(), Filter: config.Staff.ChatFilter,
		RecordDir: config.RecordDir, RecordMaxBytes: config.RecordMaxBytes, ReserveFile: s.site.Gate.ReserveFile, Logger: s.log, Metrics: s.site.registry,
		HoldPlace: s.holdPlace, Muted: s.muted, Report: s.report, SavePlayer: s.store.SavePlayer, Joined: s.hooks.joined, Left: s.hooks.left,
	}}
	if config.SaveDir != "" {
		if err := os.MkdirAll(config.SaveDir, 0o700); err != nil {
			return fmt.Errorf("the folder for saved rooms: %w", err)
		}
		s.saver = &saves.Writer{
			Barrier: boundedWait(s.store.Flush, resultsWait), Overrides: func() []hub.Overrides { return s.hub.Overrides() }, Log: s.log,
			Failures: s.site.registry.Counters("morula_save_failures_total", "Saves of rooms that could not be written.").WithLabelValues(),
		}
		options.Checkpoint, s.site.stopTimeout = s.saver.Queue, session.RestartTimeout
	}
	if s.cluster != nil {
		options.Listing = s.cluster.Listing
	}
	if s.hub, err = hub.New(roomConfigs(config.Rooms), options); err != nil {
		return err
	}
	for _, r := range config.Rooms {
		if err := s.rooms.add(r, func() error { return nil }); err != nil {
			return err
		}
	}
	shared, err := config.PlayerRooms.forRooms(config.Rooms, s.site.branding.Load())
	s.hub.SetSite(shared)
	return err
}

func (s *Server) newConsole(config Config) error {
	moderators, err := guard.NewSecrets(config.Staff.Moderators)
	if err != nil {
		return fmt.Errorf("moderators: %w", err)
	}
	if s.adminLock, err = admin.NewLock(config.Staff.AdminToken, s.site.Refused); err != nil {
		return fmt.Errorf("the admin token: %w", err)
	}
	s.console = &console.Console{
		Hub: s.hub, Store: s.store, Bans: s.site.Bans, Proxies: s.site.Proxies, InFleet: s.cluster != nil, Moderators: moderators,
		Sockets: s.site.Gate.Open, Started: time.Now(), Log: s.log, Refused: s.site.Refused, Moderated: s.postModeration,
	}
	if config.Reload != nil {
		s.console.Reload = func(ctx context.Context) (hub.Reloaded, error) { return s.reload(ctx, config.Reload) }
	}
	return nil
}

func (s *Server) newSessions(config Config) error {
	tickets, err := session.NewTickets(config.Ticket.WorkBits, config.Ticket.PassKey)
	s.sessions = &session.Manager{
		Frontend: s.site.Frontend, Hub: s.hub, Console: s.console, Tickets: tickets, Guests: localGuests{s.store},
		Metrics: session.NewMetrics(s.site.registry), RoomAt: s.rooms.at,
	}
	if s.cluster != nil {
		s.sessions.Guests, s.sessions.Clustered = s.cluster, true
	}
	if mover, canMove := s.cluster.(Mover); canMove && s.saver != nil {
		s.moves = &moves{Mover: mover, server: s}
		s.sessions.Guests = movingGuests{s.cluster, s.moves}
	}
	for _, p := range config.Protocols {
		s.sessions.Protocols = append(s.sessions.Protocols, p)
	}
	if config.Hooks.Admit != nil {
		s.sessions.Admit = s.admit
	}
	if config.Hooks.Chat != nil {
		s.sessions.Chat = s.hooks.chat
	}
	return err
}

// Serve runs the rooms. It serves players on public and on the UDP port of the same address, and the admin page,
// its API, metrics and profiles on admin. Either may be nil: with no public listener, players come through Handler.
//
// When ctx ends it saves the rooms, says goodbye to every client, stores their scores, finishes the input logs, closes the
// listeners and the Cluster, and returns nil. If a listener fails it does the same and returns the error. Call it once.
func (s *Server) Serve(ctx context.Context, public, admin net.Listener) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if s.cluster != nil {
		defer s.cluster.Close()
	}
	defer s.store.Flush() // After the rooms have reported the lives that were cut short.
	defer s.hooks.start()()
	defer s.webhooks.Start()()
	stopRooms, err := s.startRooms(ctx)
	if err != nil {
		for _, unused := range []io.Closer{public, admin, s.udp} {
			if unused != nil {
				_ = unused.Close()
			}
		}
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	defer s.followBans(ctx)()
	defer s.serveUDP(public)()
	// Connections outlast ctx until their rooms have been saved.
	var disconnect context.CancelCauseFunc
	s.life, disconnect = context.WithCancelCause(context.Background())
	close(s.started)
	if s.cluster != nil {
		s.cluster.Start(s.clusterState)
	}

	var listening sync.WaitGroup
	var publicErr, adminErr error
	if public != nil {
		listening.Go(func() {
			defer stop()
			publicErr = s.site.serve(ctx, public, s.lag, s.Handler())
		})
	}
	if admin != nil {
		listening.Go(func() {
			defer stop()
			adminErr = s.serveAdmin(ctx, admin)
		})
	}
	<-ctx.Done()
	if stopRooms(); s.saver != nil {
		disconnect(restarting())
	}
	disconnect(nil)
	listening.Wait()
	s.sessions.Wait()
	return errors.Join(publicErr, adminErr)
}

// awaitStart waits for Serve to open the rooms.
func (s *Server) awaitStart(ctx context.Context) error {
	select {
	case <-s.started:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// serveUDP returns the way to stop.
func (s *Server) serveUDP(public net.Listener) (stop func()) {
	datagrams := s.openUDP(public)
	if datagrams == nil {
		return func() {}
	}
	s.sessions.UDP = datagrams
	var serving sync.WaitGroup
	serving.Go(func() { datagrams.Serve(s.sessions.Metrics.ReceivedBytes.Add) })
	return func() {
		_ = datagrams.Close()
		serving.Wait()
	}
}

// openUDP opens the public address for datagrams too, on another port if need be. If it returns nil, everyone plays over TCP.
func (s *Server) openUDP(public net.Listener) *udp.Server {
	if s.udp != nil {
		return udp.NewServer(s.udp, s.lag)
	}
	if public == nil {
		return nil
	}
	tcp, ok := public.Addr().(*net.TCPAddr)
	if !ok {
		return nil
	}
	datagrams, taken := udp.Listen(&net.UDPAddr{IP: tcp.IP, Port: tcp.Port, Zone: tcp.Zone}, s.lag)
	if taken == nil {
		return datagrams
	}
	datagrams, err := udp.Listen(&net.UDPAddr{IP: tcp.IP, Zone: tcp.Zone}, s.lag)
	if err != nil {
		s.log.Warn("UDP play is off", "error", err)
		return nil
	}
	s.log.Warn("UDP play is on another port", "port", datagrams.Port(), "error", taken)
	return datagrams
}

// Logger returns the server's logger.
func (s *Server) Logger() *slog.Logger { return s.log }
