package server_test

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/shooter"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/internal/natstest"
	"github.com/morula-engine/morula/net/internal/ogartest"
	"github.com/morula-engine/morula/net/internal/testgame"
	"github.com/morula-engine/morula/net/server"
)

func (s *site) getWith(path string, header http.Header) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequestWithContext(s.ctx, http.MethodGet, path, nil), httptest.NewRecorder()
	request.Header = header
	s.host.Handler().ServeHTTP(answer, request)
	return answer
}

func TestASiteShowsAsTextAndReloads(t *testing.T) {
	config := dots(core.Values{"BOTS": 1})
	config.Site = server.Site{Name: "</title>&", MOTD: "Hello\r\nNo teaming", BotNames: []string{"Rex"}, Links: []server.Link{{URL: "https://example.com/rules"}}}
	config.Rooms = append(config.Rooms, server.Room{Name: "secret", Game: testgame.Open(), Unlisted: true})
	next := config
	config.Reload = func() (server.Config, error) { return next, nil }
	s := start(t, config)
	ann := s.dial(client.Options{})
	s.receiveUntil(ann, "the greeting", func(u client.Update) bool { return u.Chat.Text == "No teaming" })
	if page, rooms := s.get(s.public).body, s.get(s.public+"/api/rooms").body; !strings.Contains(page, "<title>&lt;/title&gt;&amp;</title>") || strings.Contains(rooms, "secret") {
		t.Errorf("got %s and %s", page, rooms)
	}
	if players := must(s.host.Command(s.ctx, "players")); !strings.Contains(players, "Rex") {
		t.Errorf("got %s", players)
	}
	next.Site = server.Site{Name: "Second", Links: []server.Link{{URL: " javascript:alert(1)"}}}
	if _, err := s.host.Command(s.ctx, "reload"); err == nil || !strings.Contains(s.get(s.public+"/api/site").body, `"label":"example.com"`) {
		t.Errorf("a script was taken for a link, or a failed reload changed the site: %v", err)
	}
	next.Site.Links = nil
	if must(s.host.Command(s.ctx, "reload")); !strings.Contains(s.get(s.public+"/api/site").body, "Second") {
		t.Error("the site did not reload")
	}
}

func TestThePageIsCompressedAndFetchedOnce(t *testing.T) {
	s := start(t, dots(nil))
	plain, packed := s.getWith("/morula.js", http.Header{"Accept-Encoding": {"gzip;q=0"}}), s.getWith("/morula.js", http.Header{"Accept-Encoding": {"br, gzip"}})
	if packed.Body.Len() > plain.Body.Len()/2 || packed.Header().Get("Content-Encoding") != "gzip" {
		t.Errorf("%d bytes became %d", plain.Body.Len(), packed.Body.Len())
	}
	for _, path := range []string{"/", "/morula.js", "/style.css", "/games/dots/game.js", "/api/skins", "/api/logo"} {
		if again := s.getWith(path, http.Header{"If-None-Match": {s.getWith(path, nil).Header().Get("ETag")}}); again.Code != http.StatusNotModified {
			t.Errorf("%s is sent again, with %d", path, again.Code)
		}
	}
}

func TestOtherSitesReadThePublicRoutesIfTheyMayConnect(t *testing.T) {
	listed := dots(nil)
	listed.Access.Origins = []string{"https://clan.example"}
	open, closed := start(t, dots(nil)), start(t, listed)
	for _, path := range []string{"/api/rooms", "/api/leaderboard", "/api/site"} {
		allowed := func(s *site, origin string) bool {
			return s.getWith(path, http.Header{"Origin": {origin}}).Header().Get("Access-Control-Allow-Origin") == origin
		}
		if !allowed(open, "https://any.example") || !allowed(closed, "https://clan.example") || allowed(closed, "https://any.example") {
			t.Errorf("the wrong sites may read %s", path)
		}
	}
}

func TestWebhooksTellOfATeamsWinAndOfModeration(t *testing.T) {
	t.Parallel()
	const secret = "a secret of enough bytes to be one"
	bodies := make(chan string, 8)
	own := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, mac := string(must(io.ReadAll(r.Body))), hmac.New(sha256.New, []byte(secret))
		mac.Write([]byte(r.Header.Get("Webhook-Id") + "." + r.Header.Get("Webhook-Timestamp") + "." + body))
		if r.Header.Get("Webhook-Signature") != "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)) {
			body = "a bad signature"
		}
		bodies <- body
	}))
	defer own.Close()
	s := start(t, server.Config{
		Rooms:    []server.Room{{Name: "ring", Game: shooter.Definition(), Settings: core.Values{"TEAMS": 2, "WIN_SCORE": 1, "COUNTDOWN": 0, "ENEMY_RATE": 20, "ENEMY_SPEED": 1000, "BOT_FILL": 6}}},
		Webhooks: []server.Webhook{{URL: own.URL, Secret: secret}},
	})
	expect := func(parts ...string) {
		t.Helper()
		select {
		case body := <-bodies:
			for _, part := range parts {
				if !strings.Contains(body, part) {
					t.Errorf("%s lacks %s", body, part)
				}
			}
		case <-s.ctx.Done():
			t.Fatalf("no event came with %s", parts)
		}
	}
	s.check(s.dial(client.Options{Name: "Ann", Team: "green"}).SetReady(true))
	expect(`"type":"match.ended"`, `"winningTeam":"`, `"won":true`, `"team":"green"`)
	s.waitFor("the recorded match", func() bool { return strings.Contains(s.get(s.public+"/api/leaderboard").body, `"team":2`) })
	must(s.host.Command(s.ctx, "mute Ann 5m shouting"))
	expect(`"type":"moderation"`, `"action":"mute"`, `"by":"operator"`, `"name":"Ann"`, `"reason":"shouting"`, `"until"`)
}

func TestAPartyMeetsInAFleetAndItsPrivateRoomMovesWhole(t *testing.T) {
	t.Parallel()
	nats := natstest.Run(t)
	members := map[string]*site{}
	for range 3 {
		config := movable(t, t.TempDir())
		config.Rooms = append(config.Rooms, server.Room{Name: "clan", Game: config.Rooms[0].Game, Unlisted: true, Password: "sesame"})
		s := startIn(t, inRegion(nats, ""), config)
		members[s.public] = s
	}
	first, second := startGateway(t, nats, 3), startGateway(t, nats, 3)
	for _, code := range []string{"AAAA", "BBBB", "CCCC", "DDDD"} {
		if ann, bob := first.dial(client.Options{Party: code}), second.dial(client.Options{Party: code}); ann.Room().Name != bob.Room().Name {
			t.Errorf("party %s is in %s and %s", code, ann.Room().Name, bob.Room().Name)
		}
	}
	if first.dial(client.Options{Room: "clan", Password: "sesame"}); strings.Contains(first.get(first.public+"/api/rooms").body, "clan") {
		t.Error("the gateway lists an unlisted room")
	}

	ann := first.dial(client.Options{Name: "Ann", Party: "PALS", Create: &client.NewLobby{Like: "field", Title: "Cup", Private: true, Settings: core.Values{"MATCH_TIME": 99}}})
	for _, s := range members {
		if strings.Contains(must(s.host.Command(s.ctx, "players")), "Ann") {
			s.host.Drain(s.ctx)
			break
		}
	}
	first.receiveUntil(ann, "the move", func(u client.Update) bool { return u.Kind == client.UpdateResumed })
	second.waitFor("the party to be found again", func() bool {
		bob, err := client.Dial(second.ctx, second.public, client.Options{Party: "pals"})
		if err != nil {
			return false
		}
		defer bob.Leave()
		return bob.Room().Title == "Cup" && bob.Settings()["MATCH_TIME"] == 99.0 && bob.Lobby().Host == ann.Member()
	})
}

func TestHooksKeepASecondSkinAndKnowAPartysLines(t *testing.T) {
	t.Parallel()
	config := dots(nil)
	config.Hooks = server.Hooks{
		Admit: func(context.Context, *server.JoinRequest) error { return nil },
		Chat: func(_ context.Context, _ server.Player, line string, toParty bool) (string, error) {
			return fmt.Sprint(line, " ", toParty), nil
		},
	}
	s := start(t, config)
	r := s.dialRaw()
	r.text(`{"hello":{"version":1,"profile":{"secondSkin":"fox"}}}`)
	if _, welcome := r.next(); !strings.Contains(string(welcome), `"fox"`) {
		t.Errorf("the welcome is %s", welcome)
	}
	ann := s.dial(client.Options{Party: "PALS"})
	for line, want := range map[string]string{"hi": "hi false", "/p psst": "psst true"} {
		s.check(ann.Say(line))
		s.receiveUntil(ann, want, func(u client.Update) bool { return u.Chat.Text == want })
	}
}

func TestAnOgarClientThatNamesNoRoomIsKeptOutOfAnUnlistedOne(t *testing.T) {
	config := dish(nil)
	config.Rooms[0].Unlisted = true
	s := start(t, config)
	if told := s.call(ogartest.OgarX, "/").turnedAway(); !strings.Contains(told, "no room") {
		t.Errorf("it was told %q", told)
	}
	s.seat(ogartest.OgarX, "/dish")
}
