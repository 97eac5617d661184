package server_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/ogartest"
	"github.com/morula-engine/morula/net/internal/session"
	"github.com/morula-engine/morula/net/ogar"
	"github.com/morula-engine/morula/net/server"
)

func TestEveryProtocolPlaysInOneRoom(t *testing.T) {
	s := start(t, dish(nil))
	var all []*caller
	for i, version := range everyProtocol {
		c := s.seat(version, "/")
		c.send(c.spawn(fmt.Sprint("\u202eZoë\n", i, " and a long tail"), "no such skin")...)
		all = append(all, c)
	}
	name := func(i int) string { return fmt.Sprint("Zoë ", i, " and a long") }
	for i, c := range all {
		c.until("its cell", func() bool { return len(c.named(name(i))) == 1 })
		c.send(c.split(), c.say("hi\u0007😀"))
	}
	for _, c := range all {
		for i, other := range all {
			c.until("a split and a line", func() bool { return len(c.named(name(i))) == 2 && c.heard(name(i)+": hi😀") })
			if cell := c.named(name(i))[0]; cell.Mine != (c == other) || cell.Skin != "" || cell.R != 71 {
				t.Errorf("%s sees %+v", c.Name(), cell)
			}
		}
		c.until("the leaderboard", func() bool { return c.Version == ownVersion || len(c.Board) == len(all) })
	}
}

func TestEveryProtocolMeetsTheSameDoor(t *testing.T) {
	key := []byte(strings.Repeat("k", 32))
	pass := must(jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.MapClaims{"aud": "morula", "sub": "ann", "exp": time.Now().Add(time.Hour).Unix()}).SignedString(key))
	underEveryProtocol(t, func(t *testing.T, version uint32) {
		for reason, c := range map[string]struct {
			access server.Access
			ticket server.Ticket
			// admits is the path by which one client gets in first, if any.
			admits string
		}{
			"banned":       {access: server.Access{Banned: []string{"127.0.0.0/8"}}},
			"address":      {access: server.Access{MaxPerAddress: 1, LimitLoopback: true}, admits: "/"},
			"needs a pass": {ticket: server.Ticket{PassKey: key}, admits: "/?pass=" + pass + "&?null"},
		} {
			config := dish(nil)
			config.Access, config.Ticket = c.access, c.ticket
			s := start(t, config)
			if c.admits != "" {
				s.seat(version, c.admits)
			}
			if why := s.call(version, "/").turnedAway(); !strings.Contains(why, reason) {
				t.Errorf("got %q, want %q", why, reason)
			}
		}
		config := dish(nil)
		config.Access.Origins, config.Ticket.WorkBits = []string{"https://example.com"}, 1
		s := start(t, config)
		if _, err := s.tryCall(version, "/dish", http.Header{"Origin": {"https://example.org"}}); !strings.Contains(fmt.Sprint(err), "403") {
			t.Errorf("another site's page got %v", err)
		}
		if version != ownVersion {
			if why := s.call(version, "/").turnedAway(); !strings.Contains(why, "proof of work") {
				t.Errorf("with no proof it got %q", why)
			}
		}
	})
}

func TestEveryProtocolIsModeratedAndHeldToItsRates(t *testing.T) {
	underEveryProtocol(t, func(t *testing.T, version uint32) {
		config := dish(nil)
		config.Staff = server.Staff{Moderators: map[string]string{"Max": "a long password"}, ChatFilter: []string{"spam"}}
		s := start(t, config)
		viewer, c := s.seat(6, "/"), s.seat(version, "/")
		c.send(c.say("buy SPAM"), c.say("/login a long password"))
		c.until("the login", func() bool { return c.heard("Max") })
		c.send(c.say("order"))
		viewer.until("the badge", func() bool { return viewer.heard("[MOD] Unnamed: order") })
		if viewer.heard("SPAM") || viewer.heard("password") {
			t.Errorf("the others heard %q", viewer.Lines)
		}
		for message, burst := range map[string]int{string(c.split()): session.MessageBurst, string(c.say("a")): session.RequestBurst} {
			flooder := s.seat(version, "/")
			flooder.send(slices.Repeat([][]byte{[]byte(message)}, 5*burst)...)
			if why := flooder.closed(); why.Reason != "too many messages" {
				t.Errorf("a flood of %x: %v", message, why)
			}
			_ = flooder.conn.Close()
		}
	})
}

// A legacy client has no name until it spawns, by which time its minions have joined.
func TestMinionsTakeTheNameWithWhichTheirOwnerSpawns(t *testing.T) {
	c := start(t, dish(core.Values{"MINIONS": 2, "MINION_SIZE": 100})).seat(6, "/")
	c.until("a few ticks", func() bool { return c.Updates > 3 })
	c.send(c.Spawn("Ann", ""))
	c.until("three cells named Ann", func() bool { return len(c.named("Ann")) == 3 })
}

func TestThePortAndPathChooseTheRoom(t *testing.T) {
	config := dots(nil)
	config.Protocols = dish(nil).Protocols
	for i, endpoint := range []string{"", "/big/one", ""} {
		r := dish(core.Values{"MAP_HW": 1000 + i}).Rooms[0]
		r.Name, r.Endpoint = fmt.Sprint("dish ", i), endpoint
		config.Rooms = append(config.Rooms, r)
	}
	s := start(t, config)
	for path, halfWidth := range map[string]float64{"/": 1000, "/ws": 1000, "/big/one?null": 1001, "/dish%202": 1002} {
		if c := s.seat(ogartest.OgarX, path); c.HalfWidth != halfWidth {
			t.Errorf("%s leads to the map of %v, want %v", path, c.HalfWidth, halfWidth)
		}
	}
	for path, reason := range map[string]string{"/field": "does not play the cell game", "/nowhere": `no room "nowhere"`} {
		if why := s.call(6, path).turnedAway(); !strings.Contains(why, reason) {
			t.Errorf("%s: got %q, want %q", path, why, reason)
		}
	}
	config.Rooms[1].Endpoint = "big/one"
	if _, err := server.New(config); !strings.Contains(fmt.Sprint(err), `rooms "dish 0" and "dish 1" have the same port and the same endpoint`) {
		t.Errorf("one endpoint for two rooms: %v", err)
	}
}

func TestOgarXsUIDResumesOnlyADroppedSeatOfTheSameRoom(t *testing.T) {
	config := dish(core.Values{"SOCKET_RECONNECT": 600_000})
	config.Rooms = append(config.Rooms, config.Rooms[0])
	config.Rooms[1].Name = "other"
	s := start(t, config)
	ann := s.seat(ogartest.OgarX, "/dish?null")
	ann.send(ann.Spawn("Ann", ""))
	ann.until("her cell", func() bool { return len(ann.named("Ann")) == 1 })
	isAnn := func(path string) bool {
		cells := s.seat(ogartest.OgarX, path+"?"+ann.UID).named("Ann")
		return len(cells) == 1 && cells[0].Mine
	}
	if isAnn("/dish") {
		t.Error("a second tab took the seat")
	}
	_ = ann.conn.Close()
	s.waitForCloses("dropped", 1)
	if isAnn("/other") || !isAnn("/dish") {
		t.Error("the uid led to another room, or did not resume its own")
	}
}

func TestPingsAndStatsAreAnswered(t *testing.T) {
	s := start(t, dish(core.Values{"BOTS": 2, "BOT_SPAWN_SIZE": 100, "MAX_PLAYERS": 30}))
	x, c := s.seat(ogartest.OgarX, "/"), s.seat(6, "/")
	x.send(x.Spawn("Ann", ""), x.Ping())
	x.until("a pong", func() bool { return x.Answer != "" })
	var stats struct {
		Name, Mode                                                       string
		PlayersTotal, PlayersLimit, PlayersAlive, PlayersSpect, Internal int
		Update                                                           float64
	}
	for stats.PlayersAlive == 0 || stats.Update == 0 {
		time.Sleep(time.Second / session.RequestsPerSecond)
		c.Answer = ""
		c.send(c.Ping())
		c.until("stats", func() bool { return c.Answer != "" })
		s.check(json.Unmarshal([]byte(c.Answer), &stats))
	}
	if stats.Update = 0; fmt.Sprint(stats) != "{dish default 2 30 1 1 2 0}" {
		t.Errorf("the stats are %s", c.Answer)
	}
}

func TestOgarXsRoutes(t *testing.T) {
	config := dish(nil)
	config.Rooms = append(config.Rooms, dots(nil).Rooms...)
	config.Rooms[0].Endpoint = "mega"
	config.Protocols = []server.Protocol{ogar.New(ogar.Config{RestartTokens: map[string]string{"dish": "a/b"}, GatewayOrigin: "https://example.com"})}
	s := start(t, config)
	c := s.seat(ogartest.OgarX, "/mega")

	before, ping := time.Now().UnixMilli(), s.get(s.public+"/ping")
	if now := must(strconv.ParseInt(ping.body, 10, 64)); now < before || ping.header.Get("Access-Control-Allow-Origin") != "https://example.com" {
		t.Errorf("the ping is %+v", ping)
	}
	stream, err := http.DefaultClient.Do(must(http.NewRequestWithContext(s.ctx, http.MethodGet, s.public+"/gateway", nil)))
	s.check(err)
	defer func() { _ = stream.Body.Close() }()
	_, port, _ := net.SplitHostPort(stream.Request.Host)
	events := bufio.NewScanner(stream.Body)
	for range 2 {
		for _, want := range []string{"event: servers", `"name":"dish","endpoint":"` + port + `/mega","bot":0,"real":1,"players":1,"total":250,"load":`, ""} {
			if !events.Scan() || !strings.Contains(events.Text(), want) || strings.Contains(events.Text(), "field") {
				t.Fatalf("the stream has %q, want %q", events.Text(), want)
			}
		}
	}

	for path, status := range map[string]int{"/restart/a": 401, "/restart/": 401, "/update/a/b": 501, "/restart/a/b": 200} {
		if got := s.get(s.public + path); got.status != status {
			t.Errorf("%s: got %+v, want %d", path, got, status)
		}
	}
	c.until("the restart", func() bool { return c.heard("starting afresh") })
	c.send(c.Spawn("Ann", ""))
	c.until("a cell in the new world", func() bool { return len(c.named("Ann")) == 1 })
	s.waitFor("guessing to be stopped", func() bool { return s.get(s.public+"/restart/b").status == http.StatusTooManyRequests })
}
