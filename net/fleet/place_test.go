package fleet

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/store"
)

const (
	openWorld = control.Phase_PHASE_OPEN
	gathering = control.Phase_PHASE_WAITING_FOR_PLAYERS
)

func noServers() *servers { return &servers{log: slog.New(slog.DiscardHandler)} }

// placed says where a hello leads: to a server and the room that it is asked for, or to a refusal.
func placed(s *servers, hello *control.Hello, region string) string {
	chosen, to, problem := s.choose(hello, region)
	if problem != nil {
		return problem.GetReason().String()
	}
	return strings.TrimSpace(chosen.Socket + " " + to.GetRoom() + to.GetCreate().GetLike())
}

func TestPlacementGoesByGameRegionCompanyAndLoad(t *testing.T) {
	create := &control.Hello{Destination: &control.Hello_Create{Create: &control.NewLobby{Like: "duel~2@eu2"}}}
	for _, c := range []struct {
		name         string
		hello        *control.Hello
		region, want string
	}{
		{"company before load", toRoom("ffa"), "eu", "eu1 ffa"},
		{"the region before company", toRoom("ffa"), "us", "us1 ffa"},
		{"load among empty rooms", toRoom("mega"), "eu", "eu2 mega"},
		{"another region that has the game", quickMatch("duel"), "us", "eu2"},
		{"a region that has no server", toRoom("mega"), "mars", "us1 mega"},
		{"the first room", &control.Hello{}, "eu", "eu1"},
		{"the fullest waiting room", &control.Hello{Destination: &control.Hello_WaitingRoom{}}, "eu", "eu1"},
		{"a new lobby by load", create, "eu", "eu2 duel"},
		{"a link, whatever the region", toRoom("duel~2@eu2"), "us", "eu2 duel~2"},
		{"a private link", toRoom("duel~secret@eu1"), "", "eu1 duel~secret"},
		{"a link to a dead server", toRoom("ffa~7@gone"), "us", "us1 ffa"},
		{"a link to a draining server", toRoom("ffa@old"), "eu", "eu1 ffa"},
		{"a link to a full server", toRoom("ffa@full"), "eu", "eu1 ffa"},
		{"a private link never leads to strangers", toRoom("duel~secret@gone"), "", "REASON_NO_SUCH_ROOM"},
		{"a private link to a full server", toRoom("duel~secret@full"), "", "REASON_FULL"},
		{"an unknown game", quickMatch("chess"), "", "REASON_NO_SUCH_ROOM"},
		{"a room that only a draining server has", toRoom("rare"), "", "REASON_NO_SERVER"},
	} {
		s, now := noServers(), time.Now()
		s.update("eu1", entry("eu1", status{Region: "eu", Capacity: 100, Waiting: 2}, room("ffa", 30, 50, openWorld), room("mega", 0, 50, openWorld),
			room("duel", 1, 4, gathering), room("duel~2", 3, 4, control.Phase_PHASE_IN_GAME)), now)
		s.update("eu2", entry("eu2", status{Region: "eu", Capacity: 100}, room("ffa", 0, 50, openWorld), room("mega", 0, 50, openWorld),
			room("duel", 4, 4, gathering), room("duel~2", 2, 4, gathering)), now)
		s.update("us1", entry("us1", status{Region: "us", Capacity: 100}, room("ffa", 0, 50, openWorld), room("mega", 0, 50, openWorld)), now)
		s.update("old", entry("old", status{Region: "eu", Capacity: 999, Draining: true}, room("ffa", 9, 50, openWorld), room("rare", 0, 9, openWorld)), now)
		s.update("full", entry("full", status{Region: "eu", Capacity: 9}, room("ffa", 9, 50, openWorld)), now)
		if got := placed(s, c.hello, c.region); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestARushBetweenTwoHeartbeatsFillsRoomsInTurn(t *testing.T) {
	s := noServers()
	for _, id := range []string{"a", "b", "c"} {
		s.update(id, entry(id, status{Capacity: 5}, room("ffa", 0, 3, openWorld)), time.Now())
	}
	got := ""
	for range 17 {
		got += placed(s, quickMatch("cells"), "")
	}
	if want := "aaabbbccc" + "abcabc" + "ab"; got != want {
		t.Errorf("they went to %s, want %s", got, want)
	}
}

func TestASilentServerIsDroppedWithinFiveSecondsUnlessNATSWasAway(t *testing.T) {
	s, now := noServers(), time.Now()
	silentFor := func() (silence time.Duration) {
		for ; s.count() > 0; silence += pulseEvery {
			now = now.Add(pulseEvery)
			s.expire(now)
		}
		return silence
	}
	for name, outage := range map[string]func(){
		"no outage":        func() {},
		"NATS stalled":     func() { now = now.Add(time.Hour) },
		"its clock jumped": func() { now = now.Add(-time.Hour) },
		"a reconnection":   func() { now = now.Add(pulseEvery); s.all[0].seenAt = now.Add(-serverExpiry); s.reconnected() },
	} {
		s.update("a", entry("a", status{Capacity: 1}), now)
		s.expire(now)
		outage()
		if silence := silentFor(); silence <= 3*heartbeatEvery || silence+listingAge > 5*time.Second {
			t.Errorf("%s: it was dropped after %v", name, silence)
		}
	}
}

func TestEveryRoomIsOnOnePageAndTheFirstPageHasEachKind(t *testing.T) {
	s := noServers()
	for i := range roomsPerPage {
		id := fmt.Sprintf("%04d", i)
		rooms := []*control.RoomInfo{room("ffa", 0, 9, openWorld), room("ffa~2", 1, 9, openWorld)}
		if i == roomsPerPage-1 {
			rooms = append(rooms, room("rare", 0, 9, openWorld))
		}
		s.update(id, entry(id, status{Capacity: 9}, rooms...), time.Now())
	}
	names := map[string]bool{}
	for _, page := range []int{1, 2, 3, 4, 1 << 30} {
		for _, r := range s.page(page).GetRooms() {
			names[r.GetName()] = true
		}
	}
	first := s.page(1)
	if len(names) != 2*roomsPerPage+1 || len(first.GetRooms()) != roomsPerPage || first.GetRooms()[1].GetName() != "rare@0499" || first.GetGames()[0].GetPlayers() != roomsPerPage {
		t.Errorf("%d rooms are listed, with %v, starting with %v", len(names), first.GetGames(), first.GetRooms()[:3])
	}
}

func TestATicketWorksOnceSoonAndOnItsOwnServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		key, gate := store.Key(bytes.Repeat([]byte{1}, store.KeyBytes)), newTicketChecker("ws://here")
		ann := store.GuestIdentity{ID: "ann", Since: time.UnixMicro(1_700_000_000_000_001)}
		issue := func() string { return must(issueTicket(key, status{Instance: gate.instance}, ann, toRoom("ffa"))) }
		refused := func(ticket, why string) {
			t.Helper()
			if _, _, err := gate.redeem(key, ticket); err == nil || !strings.Contains(err.Error(), why) {
				t.Errorf("the error is %v, want one with %q", err, why)
			}
		}
		used, late := issue(), issue()
		if guest, to, err := gate.redeem(key, used); guest != ann || to.GetRoom() != "ffa" || err != nil {
			t.Fatalf("%q goes to %v: %v", guest, to, err)
		}
		refused(must(issueTicket(key, status{Instance: "another", Socket: "ws://there"}, ann, toRoom("ffa"))), "audience")
		refused(must(issueTicket(store.Key("another key"), status{Instance: gate.instance}, ann, toRoom("ffa"))), "signature")
		refused(key.GuestToken(ann), "exp claim is required")
		if key.Guest(late).ID == "ann" {
			t.Error("a ticket passed for a guest's token")
		}
		time.Sleep(ticketLife + time.Second)
		_, _, _ = gate.redeem(key, issue()) // It sweeps.
		refused(used, "has been used")
		time.Sleep(time.Minute)
		refused(late, "expired")
		if _, _, err := gate.redeem(key, issue()); err != nil || len(gate.used) != 1 {
			t.Errorf("%d tickets are remembered: %v", len(gate.used), err)
		}
	})
}

func FuzzNoEntryOrNameUpsetsAGateway(f *testing.F) {
	good := entry("a", status{Capacity: 9}, room("ffa", 1, 9, openWorld))
	f.Add(good, "ffa~2@b")
	f.Add(bytes.Replace(good, []byte(`"version":1`), []byte(`"version":2`), 1), "@")
	f.Add([]byte(`{"version":1,"body":{"capacity":-1}}`), "~")
	f.Fuzz(func(t *testing.T, data []byte, name string) {
		s := noServers()
		s.update("a", good, time.Now())
		s.update("b", data, time.Now())
		placed(s, toRoom(name), name)
		if _, _, problem := s.choose(toRoom("ffa"), ""); problem != nil || len(s.page(1).GetRooms()) == 0 {
			t.Errorf("the good server is lost: %v", problem)
		}
	})
}

func TestATicketForAnEarlierRunWorksOnlyIfIssuedSinceTheRestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		key, earlier := store.Key(bytes.Repeat([]byte{1}, store.KeyBytes)), status{Instance: "earlier", Socket: "ws://here"}
		issue := func() string { return must(issueTicket(key, earlier, key.Guest(""), toRoom("ffa"))) }
		before, checker := issue(), newTicketChecker(earlier.Socket)
		time.Sleep(clockSkew + time.Second)
		if _, _, err := checker.redeem(key, before); !errors.Is(err, errEarlierRun) {
			t.Errorf("one from before the restart: %v", err)
		}
		if _, _, err := checker.redeem(key, issue()); err != nil {
			t.Errorf("one from after it: %v", err)
		}
	})
}

func TestProbesSteerPlayersUnlessNoServerAnswers(t *testing.T) {
	s, sockets := noServers(), []string{"ws://a/ws", "ws://b/ws"}
	for _, socket := range sockets {
		s.update(idOf(socket), entry(idOf(socket), status{Capacity: 9}), time.Now())
	}
	for _, c := range []struct {
		found   []health
		open    int
		resumes bool
	}{{[]health{down, ready}, 1, false}, {[]health{notReady, ready}, 1, true}, {[]health{down, down}, 2, true}} {
		s.setHealth(sockets, c.found)
		if _, problem := s.findSeat("seat" + serverMark + idOf(sockets[0])); s.count() != c.open || (problem == nil) != c.resumes {
			t.Errorf("%+v: %d take players, and a resume is told %v", c, s.count(), problem)
		}
	}
}
