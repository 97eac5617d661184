package server_test

import (
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	gobwas "github.com/gobwas/ws"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/internal/ogartest"
	"github.com/morula-engine/morula/net/server"
)

// Each test here is of a fault that users have met in other servers.

func TestNoProtocolReadsPastAMessagesEnd(t *testing.T) {
	underEveryProtocol(t, func(t *testing.T, version uint32) {
		s := start(t, dish(nil))
		ann := s.seat(version, "/")
		sample := caller{Client: ogartest.New(version)}
		wholes := append(sample.spawn("A", "fox"), sample.hello(), sample.split(), sample.say("hi"), sample.Aim(1, 2), []byte{0x63}, []byte{0, 0x41})
		for _, whole := range wholes {
			for length := range len(whole) + 1 {
				for _, greets := range []bool{false, true} {
					c := s.call(version, "/")
					if greets {
						c.send(c.hello())
					}
					c.send(whole[:length])
					c.leave()
					_ = c.conn.Close()
				}
			}
		}
		ann.send(ann.spawn("Ann", "")...)
		ann.until("her cell", func() bool { return len(ann.named("Ann")) == 1 })
		s.waitFor("the others' seats to be freed", func() bool { return s.metric(`morula_players{room="dish"}`) == 1 })
		if panics := s.metric(`morula_room_panics_total{room="dish"}`); panics != 0 {
			t.Errorf("%v panics", panics)
		}
	})
}

func TestNoProtocolTrustsAClaimedLengthOrWaitsForAnAnswerToItsClose(t *testing.T) {
	t.Parallel() // It mostly waits.
	s := start(t, dish(nil))
	var closed []*caller
	for _, version := range everyProtocol {
		c := s.seat(version, "/")
		s.check(gobwas.WriteHeader(c.conn, gobwas.Header{Fin: true, OpCode: gobwas.OpBinary, Masked: true, Length: 1 << 62}))
		if why := c.closed(); why.Code != gobwas.StatusMessageTooBig {
			t.Errorf("%s: %v", c.Name(), why)
		}
		c = s.seat(version, "/")
		c.send(nil)
		if why := c.closed(); why.Code != gobwas.StatusPolicyViolation {
			t.Errorf("%s, after an empty message: %v", c.Name(), why)
		}
		closed = append(closed, c)
	}
	for _, c := range closed {
		if _, err := io.Copy(io.Discard, c.conn); err != nil {
			t.Errorf("%s: the socket stayed open: %v", c.Name(), err)
		}
	}
	s.waitFor("the connections to end", func() bool { return s.metric("morula_connections") == 0 })
}

func TestASlowReaderOfAnyProtocolCatchesUp(t *testing.T) {
	const pellets = 50_000
	underEveryProtocol(t, func(t *testing.T, version uint32) {
		// The pellets alone fill the sockets' buffers.
		s := start(t, dish(core.Values{
			"PELLET_COUNT": pellets, "MAX_CELL_PER_TICK": pellets, "PLAYER_SPAWN_SIZE": 1, "PLAYER_SPEED": 0, "MAP_HW": 30_000, "MAP_HH": 30_000,
		}))
		slow := s.call(version, "/")
		s.check(slow.conn.(*net.TCPConn).SetReadBuffer(32 << 10))
		slow.send(slow.hello())
		s.waitFor("skipped updates", func() bool { return s.metric("morula_skipped_updates_total") > 3 })
		slow.send(append(slow.spawn("Ann", ""), slow.say("caught up"))...)
		slow.until("the chat", func() bool { return slow.heard("caught up") })
		slow.until("the whole world", func() bool { return len(slow.cells()) == pellets+1 && len(slow.named("Ann")) == 1 })
	})
}

func TestValuesFitTheirFieldsOrTheClientIsRefused(t *testing.T) {
	config := dish(core.Values{"MAP_HW": 100_000, "MAP_HH": 100_000, "VIRUS_FEED_TIMES": 1e6})
	want := []ogartest.Cell{{X: -599, R: 10}, {X: 0, Y: 50_000, R: 40_000}, {X: 40_000, R: 10}}
	config.Rooms[0].Game.New = func(config core.Config) core.Game {
		game := cells.Definition().New(config).(*cells.Game)
		for _, cell := range want {
			game.Place(cells.Cell{Kind: cells.KindVirus, X: float32(cell.X), Y: float32(cell.Y), R: float32(cell.R)})
		}
		return game
	}
	underEveryProtocol(t, func(t *testing.T, version uint32) {
		c := start(t, config).call(version, "/")
		if why := c.turnedAway(); version <= 4 {
			if reason := "the map reaches 100000, and your client only 32767"; !strings.Contains(why, reason) || !c.heard(reason) {
				t.Errorf("it was closed with %q, after %q", why, c.Lines)
			}
			return
		}
		got := c.cells()
		slices.SortFunc(got, func(p, q ogartest.Cell) int { return p.X - q.X })
		if !slices.EqualFunc(got, want, func(p, q ogartest.Cell) bool { return p.X == q.X && p.Y == q.Y && p.R == q.R }) {
			t.Errorf("got %+v", got)
		}
	})
}

func TestDropsOfAnyProtocolLeakNoSeat(t *testing.T) {
	underEveryProtocol(t, func(t *testing.T, version uint32) {
		config := dish(core.Values{"MAX_PLAYERS": 4, "SOCKET_RECONNECT": 600_000})
		config.Access = server.Access{MaxPerAddress: 2, LimitLoopback: true}
		if version == ownVersion { // Each is a new guest, against whom the room's four held seats count.
			config.Access.MaxPerAddress = 5
		}
		s := start(t, config)
		for drop := range 11 {
			c := s.seat(version, "/")
			c.send(c.spawn("Ann", "")...)
			c.until("its cell", func() bool { return slices.ContainsFunc(c.cells(), func(cell ogartest.Cell) bool { return cell.Mine }) })
			if rooms := s.metric(`morula_rooms{room="dish"}`); rooms != 1 {
				t.Fatalf("after %d drops there are %v rooms", drop, rooms)
			}
			_ = c.conn.Close()
			s.waitForCloses("dropped", drop+1)
		}
	})
}

func TestEveryViewerForgetsAnOldNameAndSkin(t *testing.T) {
	config := dish(nil)
	underEveryProtocol(t, func(t *testing.T, version uint32) {
		s := start(t, config)
		var viewers []*caller
		for _, other := range everyProtocol {
			viewers = append(viewers, s.seat(other, "/"))
		}
		c := s.seat(version, "/")
		c.send(c.spawn("Ann", "fox")...)
		for _, v := range append(viewers, c) {
			v.until("Ann as a fox", func() bool { return len(v.named("Ann")) == 1 && strings.HasSuffix(v.named("Ann")[0].Skin, "fox") })
		}
		must(s.host.Command(s.ctx, "kill Ann"))
		c.until("her death", func() bool { return len(c.named("Ann")) == 0 })
		c.send(c.spawn("Bea", "")...)
		for _, v := range viewers {
			v.until("Bea", func() bool { return len(v.named("Bea")) == 1 })
			if skin := v.named("Bea")[0].Skin; skin != "" || len(v.named("Ann")) > 0 {
				t.Errorf("%s sees %+v", v.Name(), v.cells())
			}
		}
	})
}

func TestJoinsOfAnyProtocolRaceForExactlyTheFreeSeats(t *testing.T) {
	underEveryProtocol(t, func(t *testing.T, version uint32) {
		s := start(t, dish(core.Values{"MAX_PLAYERS": 3}))
		// A player's own room does not overflow. Its maker takes one seat.
		path := "/" + s.dial(client.Options{Create: &client.NewLobby{Like: "dish", Private: true}}).Room().Name
		for range 2 {
			var racing sync.WaitGroup
			var refused atomic.Int32
			seated := make(chan *caller, 20)
			for range cap(seated) {
				c := s.call(version, path)
				racing.Go(func() {
					if why := c.turnedAway(); why == "" {
						seated <- c
					} else if strings.Contains(why, "all 3 seats are taken") {
						refused.Add(1)
					}
				})
			}
			if racing.Wait(); len(seated) != 2 || refused.Load() != 18 {
				t.Fatalf("%d were seated, and %d told that it is full", len(seated), refused.Load())
			}
			(<-seated).leave()
			(<-seated).leave()
			s.waitFor("their seats to be freed", func() bool { return s.metric(`morula_players{room="dish"}`) == 1 })
		}
	})
}

func TestAProxysPrefixIsInTheSkinsOfItsOwnConnectionAlone(t *testing.T) {
	s := start(t, dish(nil))
	direct := s.seat(ogartest.OgarX, "/")
	proxied, err := s.tryCall(ogartest.OgarX, "/", http.Header{"X-Forwarded-Prefix": {"/play"}})
	s.check(err)
	proxied.send(proxied.hello())
	proxied.until("the world", func() bool { return proxied.Updates > 0 })
	proxied.send(proxied.spawn("Ann", "https://other.example/elsewhere/fox")...)
	for viewer, want := range map[*caller]string{proxied: s.public + "/play/skins/fox", direct: s.public + "/skins/fox"} {
		viewer.until("Ann", func() bool { return len(viewer.named("Ann")) == 1 })
		if got := viewer.named("Ann")[0].Skin; got != want {
			t.Errorf("her skin is at %s, want %s", got, want)
		}
	}
}
