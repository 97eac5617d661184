package server_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/pprof/profile"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/internal/testgame"
	"github.com/morula-engine/morula/net/server"
)

func (s *site) next(c *client.Client, kind client.UpdateKind) (found client.Update) {
	s.t.Helper()
	s.receiveUntil(c, fmt.Sprint("an update of kind ", kind), func(u client.Update) bool {
		found = u
		return u.Kind == kind && (kind != client.UpdateChat || u.Chat.Member != 0)
	})
	return found
}

func TestAProgramServesTheHandlerWithRoutesOfItsOwn(t *testing.T) {
	t.Parallel()
	host := must(server.New(dots(nil)))
	host.Handle("/about", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ours") }))
	web := httptest.NewServer(host.Handler())
	defer web.Close()
	ctx, stop := context.WithTimeout(t.Context(), patience)
	served := make(chan error)
	go func() { served <- host.Serve(ctx, nil, nil) }()

	s := &site{t: t, ctx: ctx, public: web.URL}
	if about := s.get(web.URL + "/about"); about.body != "ours" || about.header.Get("Content-Security-Policy") != "" {
		t.Errorf("the route: %+v", about)
	}
	ann := s.dial(client.Options{Name: "Ann"})
	s.spawnAt(5, ann, ann)

	s.check(host.OpenRoom(server.Room{Name: "ring", Game: testgame.Match(core.Match{MinPlayers: 2})}))
	bob := s.dial(client.Options{Room: "ring"})
	if page := s.get(web.URL + "/games/duel/game.js"); page.status != http.StatusOK {
		t.Errorf("the new game's client: %+v", page)
	}
	s.check(host.CloseRoom("ring"))
	wantRefusal(t, bob.Receive(ctx, func(client.Update) bool { return true }), "no_such_room")
	if rooms := host.Status(); len(rooms) != 1 || rooms[0].People != 1 {
		t.Errorf("the rooms: %+v", rooms)
	}
	stop()
	s.check(<-served)
}

func TestNothingIsRegisteredOnTheDefaultMux(t *testing.T) {
	for _, path := range []string{"/debug/pprof/", "/debug/vars", "/metrics", "/"} {
		if _, pattern := http.DefaultServeMux.Handler(httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil)); pattern != "" {
			t.Errorf("%s is served by %s", path, pattern)
		}
	}
}

func TestProfilesAreWhatPprofReads(t *testing.T) {
	t.Parallel()
	s := start(t, dots(nil))
	for _, path := range []string{"heap?gc=1", "allocs?seconds=0.05", "goroutine", "profile?seconds=0.05"} {
		if _, err := profile.ParseData([]byte(s.get(s.admin + "/debug/pprof/" + path).body)); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
	for path, want := range map[string]string{"": "goroutine?debug=1", "goroutine?debug=1": "goroutine profile", "trace?seconds=0.05": "go 1.", "heap?seconds=x": "seconds is"} {
		if body := s.get(s.admin + "/debug/pprof/" + path).body; !strings.Contains(body, want) {
			t.Errorf("%s: %.80q", path, body)
		}
	}
}

func TestHooksAdmitVetAndFollowPlayers(t *testing.T) {
	t.Parallel()
	events := make(chan string, 16)
	config := server.Config{Rooms: []server.Room{{Name: "ring", Game: testgame.Social(testgame.Match(core.Match{MinPlayers: 1})), Settings: core.Values{"BOTS": 1}}}}
	config.Hooks = server.Hooks{
		Admit: func(_ context.Context, r *server.JoinRequest) error {
			if r.Name == "Eve" {
				return errors.New("members only")
			}
			r.Name, r.Account, r.Team = r.Name+"@"+r.Room, "member-1", "blue"
			return nil
		},
		Chat: func(_ context.Context, from server.Player, line string, _ bool) (string, error) {
			if line == "rude" {
				return "", errors.New("be kind")
			}
			return strings.ToUpper(line) + " from " + from.Name, nil
		},
		Join:     func(p server.Player) { events <- "join " + p.Name + " " + p.Account },
		Result:   func(r server.Result) { events <- fmt.Sprint("result ", r.Score, r.Won, r.Ranked) },
		RoundEnd: func(e server.RoundEnd) { events <- fmt.Sprint("end ", e.Room, " ", len(e.Results)) },
		Leave:    func(p server.Player) { events <- "leave " + p.Name },
	}
	s := start(t, config)
	_, err := client.Dial(s.ctx, s.public, client.Options{Name: "Eve"})
	if wantRefusal(t, err, "not_allowed"); !strings.Contains(err.Error(), "members only") {
		t.Errorf("Eve was told %v", err)
	}

	ann := s.dial(client.Options{Name: "Ann", Team: "red", GameOptions: map[string]string{"hat": "tall"}})
	s.check(errors.Join(ann.Say("rude"), ann.Say("hello")))
	if refusal, line := s.next(ann, client.UpdateRefusal).Refusal.Text, s.next(ann, client.UpdateChat).Chat.Text; refusal != "be kind" || line != "HELLO from Ann@ring" {
		t.Errorf("the chat: %q, %q", refusal, line)
	}
	s.check(ann.SetReady(true))
	if hello := string(s.next(ann, client.UpdateMessage).Message.Data); !strings.HasSuffix(hello, ` blue tall visit 1"`) {
		t.Errorf("the game's greeting: %s", hello)
	}
	s.check(ann.SendMessage(core.Message{Type: "echo", Data: []byte("[1]")}))
	if echo := s.next(ann, client.UpdateMessage).Message; echo.Type != "echo" || string(echo.Data) != "[1]" {
		t.Errorf("the echo: %+v", echo)
	}
	s.check(ann.Send(core.Input{Action: testgame.ActionWin, Arg: 3}))
	for _, want := range []string{"join Ann@ring member-1", "result 3 true true", "end ring 2", "leave Ann@ring"} {
		if strings.HasPrefix(want, "leave") {
			ann.Leave()
		}
		if got := <-events; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}

	again := s.dial(client.Options{Name: "Ann"})
	s.check(again.SetReady(true))
	if hello := string(s.next(again, client.UpdateMessage).Message.Data); !strings.HasSuffix(hello, `visit 2"`) {
		t.Errorf("on the account's next visit: %s", hello)
	}
}

func TestASlowOrPanickingHookHoldsUpNobodyElse(t *testing.T) {
	t.Parallel()
	config, unblock := dots(nil), make(chan struct{})
	config.Hooks = server.Hooks{
		Admit: func(_ context.Context, r *server.JoinRequest) error {
			if r.Name == "Eve" {
				panic("a bug")
			}
			return nil
		},
		Chat: func(_ context.Context, _ server.Player, line string, _ bool) (string, error) {
			<-unblock
			return line, nil
		},
		Join: func(server.Player) {
			<-unblock
			panic("another")
		},
	}
	s := start(t, config)
	_, err := client.Dial(s.ctx, s.public, client.Options{Name: "Eve"})
	wantRefusal(t, err, "not_allowed")
	ann := s.dial(client.Options{Name: "Ann"})
	s.check(ann.Say("waiting"))
	s.spawnAt(5, ann, ann)
	close(unblock)
	s.waitFor("the panic", func() bool { return s.metric(`morula_hook_failures_total{hook="join",reason="panic"}`) == 1 })
	s.spawnAt(6, ann, ann)
}
