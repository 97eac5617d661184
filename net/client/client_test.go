package client_test

import (
	"context"
	"errors"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/internal/testgame"
)

func reasonOf(err error) string {
	if problem, ok := errors.AsType[*client.Problem](err); ok {
		return problem.Reason
	}
	return ""
}

func TestDialNamesWhatIsWrong(t *testing.T) {
	s := start(t, testgame.Open(), nil, "")
	for want, c := range map[string]struct {
		address string
		options client.Options
	}{
		"is not an address such as": {"localhost:8080", client.Options{}},
		"more than one of":          {s.address, client.Options{Room: "field", WaitingRoom: true}},
		"invalid UTF-8":             {s.address, client.Options{Name: "Zo\xeb"}},
		"no_such_room":              {s.address, client.Options{Room: "meadow"}},
		"bad_token":                 {s.address, client.Options{Resume: "field#nothing"}},
	} {
		if _, err := client.Dial(s.ctx, c.address, c.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRoomsAndBoards(t *testing.T) {
	s := start(t, testgame.Open(), core.Values{"BOTS": 2.0}, "")
	c := s.dial(client.Options{Name: "Ann"})
	want := client.Room{Name: "field", Title: "field", Game: "dots", Mode: c.Room().Mode, Players: 1, Seats: 4}
	if rooms := must(client.Rooms(s.ctx, s.address)); !slices.Contains(rooms, want) || c.Settings()["BOTS"] != 2.0 {
		t.Errorf("got %+v and %v, want %+v and 2 bots", rooms, c.Settings(), want)
	}
	check(c.Send(core.Input{Action: core.ActionSpawn}, core.Input{Action: testgame.ActionWin, Arg: 9}))
	s.until(c, "the lead", func(client.Update) bool {
		rank, players := c.World().Rank()
		return rank == 1 && players == 3 && len(slices.Collect(c.World().Minimap())) == 3
	})
	for id, score := range c.World().Leaders() {
		if player, _ := c.World().Player(id); (player.Name == "Ann") != (score == 9) || player.Bot != (score == 0) {
			t.Errorf("%+v has %v", player, score)
		}
	}
	if c.World().LastInput() != 2 {
		t.Errorf("the last input is %d", c.World().LastInput())
	}
}

func TestANewProfileShowsFromTheNextSpawn(t *testing.T) {
	s := start(t, testgame.Open(), nil, "")
	c := s.dial(client.Options{Name: "Ann"})
	check(c.SetProfile("Bea", ""))
	check(c.Send(core.Input{Action: core.ActionSpawn}))
	s.until(c, "the new name", func(client.Update) bool {
		self, _ := c.World().Player(c.World().Self)
		return self.Name == "Bea"
	})
	thenMs := c.World().TimeMs()
	s.until(c, "a later state", func(client.Update) bool { return c.World().TimeMs() > thenMs })
}

func TestMatchFromLobbyToResultsAndAgain(t *testing.T) {
	onBothTransports(t, func(t *testing.T, udp bool) {
		s := start(t, testgame.Match(core.Match{MinPlayers: 2, HostStarts: true}), nil, "")
		host := s.dial(client.Options{Name: "Ann", UDP: udp, Create: &client.NewLobby{Like: "field", Private: true}})
		guest := s.dial(client.Options{Name: "Bob", UDP: udp, Room: host.Room().Name})
		phase := func(want client.Phase) {
			t.Helper()
			for _, c := range []*client.Client{host, guest} {
				s.until(c, "a phase", func(client.Update) bool { return c.Lobby().Phase == want })
			}
		}
		check(guest.StartMatch())
		s.until(guest, "a refusal", func(u client.Update) bool { return u.Refusal != nil && u.Refusal.Reason == "not_allowed" })
		for round := range 2 {
			check(host.StartMatch())
			phase(client.PhaseInGame)
			s.meet(guest, guest, float32(10+round))
			s.meet(host, guest, float32(20+round))
			check(host.EndMatch())
			phase(client.PhaseLeaderboard)
			if results := guest.Lobby().Results; len(results) != 2 || guest.Lobby().Host != host.Member() {
				t.Fatalf("got %+v", guest.Lobby())
			}
			check(guest.SetReady(true))
			s.until(host, "the guest", func(client.Update) bool { return host.Lobby().Members[1].Ready })
		}
	})
}

func TestChatAndHistory(t *testing.T) {
	onBothTransports(t, func(t *testing.T, udp bool) {
		s := start(t, testgame.Open(), nil, "")
		c := s.dial(client.Options{Name: "Ann", UDP: udp})
		s.meet(c, c, 1)
		check(c.Say("hello"))
		want := client.Chat{Member: c.Member(), Player: c.World().Self, Name: "Ann", Text: "hello"}
		s.until(c, "the line", func(u client.Update) bool { return u.Kind == client.UpdateChat && u.Chat == want })
		if history := s.dial(client.Options{}).History(); !slices.Contains(history, want) {
			t.Errorf("got %+v", history)
		}
	})
}

func TestClosedSeatIsResumedByHand(t *testing.T) {
	onBothTransports(t, func(t *testing.T, udp bool) {
		s := start(t, testgame.Open(), nil, "")
		first := s.dial(client.Options{UDP: udp})
		s.meet(first, first, 5)
		check(first.Close())
		second := s.dial(client.Options{UDP: udp, Resume: first.Token()})
		if s.meet(second, second, 6); second.World().Self != first.World().Self {
			t.Errorf("player %d came back as %d", first.World().Self, second.World().Self)
		}
	})
}

func TestReceiveSaysWhyItEnded(t *testing.T) {
	onBothTransports(t, func(t *testing.T, udp bool) {
		s := start(t, testgame.Open(), nil, "")
		end := func(ctx context.Context, cause func(*client.Client)) error {
			c := s.dial(client.Options{UDP: udp, NoResume: true})
			cause(c)
			return c.Receive(ctx, func(client.Update) bool { return true })
		}
		if err := end(s.ctx, (*client.Client).Leave); !errors.Is(err, net.ErrClosed) {
			t.Errorf("Leave gave %v", err)
		}
		if err := end(s.ctx, func(c *client.Client) { check(c.Close()) }); !errors.Is(err, net.ErrClosed) {
			t.Errorf("Close gave %v", err)
		}
		ctx, cancel := context.WithCancel(s.ctx)
		if err := end(ctx, func(*client.Client) { cancel() }); !errors.Is(err, context.Canceled) {
			t.Errorf("the context's end gave %v", err)
		}
		if err := end(s.ctx, func(*client.Client) { go s.stop() }); reasonOf(err) != "shutdown" {
			t.Errorf("the server's end gave %v", err)
		}
	})
}
