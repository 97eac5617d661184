package server_test

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/fleet"
	"github.com/morula-engine/morula/net/internal/testgame"
	"github.com/morula-engine/morula/net/server"
	"github.com/morula-engine/morula/net/sqlite"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience is far longer than anything here takes on a busy machine.
const patience = time.Minute

// site is a running server.
type site struct {
	t             *testing.T
	ctx           context.Context
	public, admin string
	host          *server.Server
	// stop returns once the server has.
	stop func()
}

func dots(settings core.Values) server.Config {
	return server.Config{Rooms: []server.Room{{Name: "field", Game: testgame.Open(), Settings: settings}}}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(t *testing.T, config server.Config) *site {
	t.Helper()
	return startIn(t, nil, config)
}

// joinFleet does nothing if membership is nil.
func joinFleet(config *server.Config, membership *fleet.Config, public net.Listener) {
	if membership != nil {
		membership.Address, membership.Store, membership.Logger = "http://"+public.Addr().String(), config.Store.(*sqlite.Store), config.Logger
		config.Cluster = must(fleet.Join(*membership))
	}
}

func startIn(t *testing.T, membership *fleet.Config, config server.Config) *site {
	t.Helper()
	config.Logger = slog.New(slog.NewTextHandler(t.Output(), nil))
	public, admin := must(net.Listen("tcp", "127.0.0.1:0")), must(net.Listen("tcp", "127.0.0.1:0"))
	joinFleet(&config, membership, public)
	s := must(server.New(config))
	serving, stopServing := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- s.Serve(serving, public, admin) }()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	stop := sync.OnceFunc(func() {
		stopServing()
		if err := <-served; err != nil {
			t.Errorf("Serve: %v", err)
		}
	})
	t.Cleanup(stop)
	return &site{t: t, ctx: ctx, public: "http://" + public.Addr().String(), admin: "http://" + admin.Addr().String(), host: s, stop: stop}
}

func (s *site) dial(options client.Options) *client.Client {
	s.t.Helper()
	c, err := client.Dial(s.ctx, s.public, options)
	if err != nil {
		s.t.Fatalf("join as %+v: %v", options, err)
	}
	s.t.Cleanup(func() { _ = c.Close() })
	return c
}

func (s *site) receiveUntil(c *client.Client, what string, done func(client.Update) bool) {
	s.t.Helper()
	if err := c.Receive(s.ctx, func(u client.Update) bool { return !done(u) }); err != nil {
		s.t.Fatalf("waiting for %s: %v", what, err)
	}
}

// spawnAt has one client appear at a place, and waits until another sees it there.
func (s *site) spawnAt(x float32, mover, viewer *client.Client) {
	s.t.Helper()
	s.check(mover.Send(core.Input{X: x, Action: core.ActionSpawn}))
	s.receiveUntil(viewer, "a dot to arrive", func(client.Update) bool {
		for e := range viewer.World().Moving() {
			if e.Owner == mover.World().Self && e.X == x {
				return true
			}
		}
		return false
	})
}

func (s *site) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

type page struct {
	status int
	header http.Header
	body   string
}

func (s *site) get(url string) page {
	request := must(http.NewRequestWithContext(s.ctx, http.MethodGet, url, nil))
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	s.check(err)
	defer func() { _ = response.Body.Close() }()
	return page{response.StatusCode, response.Header, string(must(io.ReadAll(response.Body)))}
}

// metric returns the value of a series, which is 0 until it exists.
func (s *site) metric(series string) float64 {
	for line := range strings.Lines(s.get(s.admin + "/metrics").body) {
		if value, found := strings.CutPrefix(line, series+" "); found {
			return must(strconv.ParseFloat(strings.TrimSpace(value), 64))
		}
	}
	return 0
}

func (s *site) waitFor(what string, done func() bool) {
	s.t.Helper()
	for !done() {
		select {
		case <-time.After(5 * time.Millisecond):
		case <-s.ctx.Done():
			s.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (s *site) waitForCloses(reason string, count int) {
	s.t.Helper()
	series := `morula_closed_connections_total{reason="` + reason + `"}`
	s.waitFor(series, func() bool { return s.metric(series) >= float64(count) })
}
