package server_test

import (
	"errors"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/internal/alloctest"
	"github.com/morula-engine/morula/net/internal/testgame"
	"github.com/morula-engine/morula/net/replay"
	"github.com/morula-engine/morula/net/server"
)

func TestTwoPlayersSeeAndHearEachOther(t *testing.T) {
	for _, lag := range []string{"", "delay=20ms,jitter=10ms"} {
		config := dots(nil)
		config.Lag = lag
		s := start(t, config)
		ann, bob := s.dial(client.Options{Name: "Ann", Skin: "fox"}), s.dial(client.Options{Name: "Bob"})
		s.spawnAt(-599, ann, bob)
		if who, _ := bob.World().Player(ann.World().Self); who != (client.Player{Name: "Ann", Skin: "fox"}) {
			t.Errorf("Ann is shown as %+v", who)
		}
		s.check(bob.Say("hello"))
		s.receiveUntil(ann, "chat", func(u client.Update) bool { return u.Chat.Name == "Bob" && u.Chat.Text == "hello" })
		s.receiveUntil(ann, "a rank", func(client.Update) bool { rank, _ := ann.World().Rank(); return rank == 1 })
	}
}

func TestADropHoldsTheSeatAndALeaveFreesIt(t *testing.T) {
	s := start(t, dots(core.Values{"SOCKET_RECONNECT": 600000}))
	ann := s.dial(client.Options{Name: "Ann"})
	s.spawnAt(7, ann, ann)
	s.check(ann.Close())
	s.waitForCloses("dropped", 1)
	back := s.dial(client.Options{Resume: ann.Token()})
	if back.World().Self != ann.World().Self {
		t.Fatalf("player %d came back as %d", ann.World().Self, back.World().Self)
	}
	s.spawnAt(8, back, back)
	back.Leave()
	s.waitFor("a free seat", func() bool { return must(client.Rooms(s.ctx, s.public))[0].Players == 0 })
}

func TestAMatchIsPlayedOverTheNetwork(t *testing.T) {
	s := start(t, server.Config{Rooms: []server.Room{{Name: "ring", Game: testgame.Match(core.Match{MinPlayers: 2})}}})
	ann := s.dial(client.Options{Name: "Ann", Create: &client.NewLobby{Like: "ring", Private: true}})
	bob := s.dial(client.Options{Name: "Bob", Room: ann.Room().Name})
	s.check(errors.Join(ann.SetReady(true), bob.SetReady(true)))
	s.receiveUntil(bob, "the match", func(u client.Update) bool { return u.Kind == client.UpdateWorld })
	s.check(bob.Send(core.Input{Action: testgame.ActionWin, Arg: 5}))
	s.receiveUntil(ann, "the leaderboard", func(client.Update) bool { return ann.Lobby().Phase == client.PhaseLeaderboard })
	if best := ann.Lobby().Results[0]; best.Name != "Bob" || best.Score != 5 {
		t.Errorf("the winner is %+v", best)
	}
}

func TestPlayGoesOnAfterARestart(t *testing.T) {
	s := start(t, dots(nil))
	ann := s.dial(client.Options{})
	s.check(ann.Send(core.Input{Action: testgame.ActionPanic}))
	s.receiveUntil(ann, "a new world", func(u client.Update) bool { return u.Kind == client.UpdateWorld })
	s.spawnAt(3, ann, ann)
}

func TestStoppingSaysGoodbyeAndFinishesTheLog(t *testing.T) {
	config := dots(core.Values{"BOTS": 2})
	config.RecordDir = filepath.Join(t.TempDir(), "logs")
	s := start(t, config)
	ann := s.dial(client.Options{NoResume: true})
	s.spawnAt(5, ann, ann)
	silent := s.dialRaw() // It says no hello, and will not answer the close.
	var stopping sync.WaitGroup
	stopping.Go(s.stop)
	err := ann.Receive(s.ctx, func(client.Update) bool { return true })
	if problem, ok := errors.AsType[*client.Problem](err); !ok || problem.Reason != "shutdown" {
		t.Errorf("the connection ended with %v", err)
	}
	stopping.Wait()
	silent.expectEnd()

	logs := must(filepath.Glob(filepath.Join(config.RecordDir, "*")))
	if len(logs) != 1 {
		t.Fatalf("the logs are %v", logs)
	}
	report, err := replay.VerifyLog(logs[0], strings.NewReader(string(must(os.ReadFile(logs[0])))), testgame.Open())
	if err != nil || report.Incomplete != "" || report.NotSimulated != "" || report.Steps == 0 {
		t.Errorf("the log gave %+v, %v", report, err)
	}
}

func TestServeReportsAListenerThatFails(t *testing.T) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	_ = listener.Close()
	if err := must(server.New(dots(nil))).Serve(t.Context(), listener, nil); !errors.Is(err, net.ErrClosed) {
		t.Errorf("got %v", err)
	}
}

func TestRoutes(t *testing.T) {
	config := dots(nil)
	config.SkinDir = t.TempDir()
	for _, file := range []string{"my cat.PNG", "secret.txt"} {
		if err := os.WriteFile(filepath.Join(config.SkinDir, file), []byte("whiskers"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s := start(t, config)
	ann := s.dial(client.Options{})
	s.spawnAt(1, ann, ann)
	for _, c := range []struct{ url, kind, has string }{
		{s.public + "/", "text/html", "<script"},
		{s.public + "/games/dots/game.js", "text/javascript", "export default"},
		{s.public + "/api/rooms", "application/json", `"games/dots/game.js"`},
		{s.public + "/api/skins", "application/json", `{"name":"my cat","url":"skins/my%20cat"}`},
		{s.public + "/skins/my%20cat", "image/png", "whiskers"},
		{s.public + "/skins/fox", "image/svg+xml", "<svg"},
		{s.admin + "/metrics", "text/plain", `morula_players{room="field"} 1`},
		{s.admin + "/metrics", "text/plain", `morula_tick_phase_seconds_count{phase="step",room="field"}`},
		{s.admin + "/debug/pprof/goroutine?debug=1", "text/plain", `"room":"field"`},
	} {
		got := s.get(c.url)
		if got.status != http.StatusOK || !strings.HasPrefix(got.header.Get("Content-Type"), c.kind) || !strings.Contains(got.body, c.has) {
			t.Errorf("%s: got %d, %s, %.300q; want %s with %s", c.url, got.status, got.header.Get("Content-Type"), got.body, c.kind, c.has)
		}
	}
	for _, path := range []string{"/metrics", "/debug/pprof/", "/skins/secret", "/skins/..%2fsecret.txt", "/games/chess/game.js"} {
		if got := s.get(s.public + path); got.status != http.StatusNotFound {
			t.Errorf("%s: got %d", path, got.status)
		}
	}
}

func TestABadConfigNamesItsCause(t *testing.T) {
	for want, spoil := range map[string]func(*server.Config){
		"0 rooms":                     func(c *server.Config) { c.Rooms = nil },
		"the same name":               func(c *server.Config) { c.Rooms = append(c.Rooms, c.Rooms[0]) },
		`room "../up": a name`:        func(c *server.Config) { c.Rooms[0].Name = "../up" },
		"needs a constructor":         func(c *server.Config) { c.Rooms[0].Game = core.Definition{} },
		`no mode "fast"`:              func(c *server.Config) { c.Rooms[0].Mode = "fast" },
		`room "field": setting SEATS`: func(c *server.Config) { c.Rooms[0].Settings = core.Values{"SEATS": 0} },
		"needs 9 players":             func(c *server.Config) { c.Rooms[0].Game = testgame.Match(core.Match{MinPlayers: 9}) },
		"no-such-folder":              func(c *server.Config) { c.SkinDir = "no-such-folder" },
		"soon":                        func(c *server.Config) { c.Lag = "soon" },
	} {
		config := dots(nil)
		spoil(&config)
		if _, err := server.New(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// A stretch is long enough to hold every timed message. The clients count too.
func TestATickAllocatesNothingFromSocketToSocket(t *testing.T) {
	const players, statesInAStretch = 4, 250
	config := dots(core.Values{"BOTS": 20})
	config.RecordDir = t.TempDir()
	s := start(t, config)
	var playing sync.WaitGroup
	defer playing.Wait()
	defer s.stop()
	var states, acked atomic.Int64
	for range players {
		c, inputs := s.dial(client.Options{NoResume: true}), []core.Input{{Action: core.ActionSpawn}}
		playing.Go(func() {
			_ = c.Receive(s.ctx, func(u client.Update) bool {
				if u.Kind == client.UpdateState {
					acked.Store(int64(c.World().LastInput()))
					inputs[0].X = float32(states.Add(1) % 100)
					_ = c.Send(inputs...)
				}
				return true
			})
		})
	}
	alloctest.ExpectNone(t, func() {
		firstAck := acked.Load()
		for goal := states.Load() + players*statesInAStretch; states.Load() < goal && s.ctx.Err() == nil; {
			time.Sleep(10 * time.Millisecond)
		}
		if acked.Load() == firstAck {
			t.Fatal("no input was applied")
		}
	})
}
