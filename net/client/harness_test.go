package client_test

import (
	"context"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/server"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience is far longer than anything here takes on a busy machine.
const patience = time.Minute

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

const anyPort = "127.0.0.1:0"

// serve returns a server's address, and the way to stop it.
func serve(listen string, config server.Config) (address string, stop func()) {
	config.Logger = slog.New(slog.DiscardHandler)
	s, listener := must(server.New(config)), must(net.Listen("tcp", listen))
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- s.Serve(ctx, listener, nil) }()
	return "http://" + listener.Addr().String(), sync.OnceFunc(func() {
		cancel()
		check(<-served)
	})
}

// site is a server with one room, named "field".
type site struct {
	t       *testing.T
	ctx     context.Context
	address string
	stop    func()
}

func start(t *testing.T, game core.Definition, settings core.Values, lag string) *site {
	return startAt(t, anyPort, server.Config{Rooms: []server.Room{{Name: "field", Game: game, Settings: settings}}, Lag: lag})
}

func startAt(t *testing.T, listen string, config server.Config) *site {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	address, stop := serve(listen, config)
	t.Cleanup(stop)
	return &site{t, ctx, address, stop}
}

func (s *site) dial(options client.Options) *client.Client {
	s.t.Helper()
	c, err := client.Dial(s.ctx, s.address, options)
	if err != nil {
		s.t.Fatalf("join as %+v: %v", options, err)
	}
	s.t.Cleanup(func() { _ = c.Close() })
	return c
}

func (s *site) until(c *client.Client, what string, done func(client.Update) bool) {
	s.t.Helper()
	if err := c.Receive(s.ctx, func(u client.Update) bool { return !done(u) }); err != nil {
		s.t.Fatalf("waiting for %s: %v", what, err)
	}
}

// meet has one client appear at a place, and waits until another sees it there.
func (s *site) meet(mover, viewer *client.Client, x float32) {
	s.t.Helper()
	check(mover.Send(core.Input{X: x, Action: core.ActionSpawn}))
	s.until(viewer, "a dot to arrive", func(client.Update) bool {
		for e := range viewer.World().Moving() {
			if e.Owner == mover.World().Self && e.X == x {
				return true
			}
		}
		return false
	})
}

func onBothTransports(t *testing.T, test func(t *testing.T, udp bool)) {
	t.Run("websocket", func(t *testing.T) { test(t, false) })
	t.Run("udp", func(t *testing.T) { test(t, true) })
}

// fire is an action that only a watched game notices.
const fire = core.FirstGameAction + 100

// watched adds up the Arg of each fire that reaches its game.
type watched struct {
	core.Game
	fired *atomic.Int64
}

func watch(game core.Definition) (core.Definition, *atomic.Int64) {
	inner, fired := game.New, new(atomic.Int64)
	game.New = func(config core.Config) core.Game { return watched{inner(config), fired} }
	return game, fired
}

func (w watched) Input(player core.PlayerID, in core.Input) {
	if w.Game.Input(player, in); in.Action == fire {
		w.fired.Add(int64(in.Arg))
	}
}
