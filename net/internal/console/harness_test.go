package console

import (
	"log/slog"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/testgame"
)

const password = "correct horse battery"

// desk is a console on two open worlds and a lobby, in a synctest bubble.
type desk struct {
	*Console
	t        *testing.T
	outcomes chan room.Outcome
}

func configs() []room.Config {
	return []room.Config{
		{Name: "field", Game: testgame.Open()},
		{Name: "far field", Game: testgame.Open(), Values: core.Values{"BOTS": 1}},
		{Name: "ring", Game: testgame.Match(core.Match{MinPlayers: 2})},
	}
}

func withDesk(t *testing.T, test func(t *testing.T, d desk)) {
	synctest.Test(t, func(t *testing.T) {
		log, outcomes := slog.New(slog.DiscardHandler), make(chan room.Outcome, 64)
		report := func(o room.Outcome) { outcomes <- o }
		hub, err := room.NewHub(configs(), room.Options{Logger: log, Filter: []string{"Darn", " ass "}, Report: report})
		if err != nil {
			t.Fatal(err)
		}
		hub.Open()
		defer hub.Close()
		moderators, _ := guard.NewSecrets(map[string]string{"Mod": password})
		test(t, desk{t: t, outcomes: outcomes, Console: &Console{
			Hub: hub, Bans: new(guard.Bans), Moderators: moderators, Sockets: func() int { return 0 }, Started: time.Now(), Log: log, Refused: func(string) {},
		}})
	})
}

// expect runs a command whose answer, or error after a "!", must hold want.
func (d desk) expect(command, want string) {
	d.t.Helper()
	got, err := d.Run(d.t.Context(), command)
	if err != nil {
		got = err.Error()
	}
	want, fails := strings.CutPrefix(want, "!")
	if got = strings.Join(strings.Fields(got), " "); fails != (err != nil) || !strings.Contains(got, want) {
		d.t.Errorf("%s: got %q (%v), want %q", command, got, err, want)
	}
	synctest.Wait()
}

// player is a client, and the room's link to it.
type player struct {
	d    desk
	seat *room.Seat

	mu      sync.Mutex
	told    []*control.ServerMessage
	goodbye *control.Problem
}

func (p *player) Tell(message *room.Message) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.told = append(p.told, message.Body)
}

func (p *player) Close(goodbye *control.Problem) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.goodbye = goodbye
}

func (*player) Show(*room.Update) {}
func (*player) Flush(time.Time)   {}

func (d desk) join(name, in, address string) *player {
	d.t.Helper()
	p := &player{d: d}
	hello := &control.Hello{Version: control.Version, Profile: &control.Profile{Name: name}, Destination: &control.Hello_Room{Room: in}}
	var problem *control.Problem
	if p.seat, problem = d.Hub.Join(hello, p, room.Caller{Address: netip.MustParseAddr(address), Guest: name}); problem != nil {
		d.t.Fatal(problem)
	}
	return p
}

// say waits long enough for the chat's rate, too.
func (p *player) say(text string) {
	if IsCommand(text) {
		p.d.Chat(p.d.t.Context(), p.seat, text)
	} else {
		p.seat.Request(&control.ClientMessage{Body: &control.ClientMessage_Chat{Chat: text}})
	}
	time.Sleep(time.Second)
}

// news spells out what the player has been told since the last call.
func (p *player) news() string {
	synctest.Wait()
	p.mu.Lock()
	defer p.mu.Unlock()
	var news []string
	for _, m := range p.told {
		switch chat := m.GetChat(); {
		case chat.GetModerator():
			news = append(news, "[mod] "+chat.GetText())
		case chat != nil:
			news = append(news, chat.GetText())
		case m.GetRefusal() != nil:
			news = append(news, m.GetRefusal().GetReason().Label())
		case m.GetWorld() != nil:
			news = append(news, "(world)")
		case m.GetSettings() != nil:
			news = append(news, "(settings)")
		}
	}
	if p.told = nil; p.goodbye != nil {
		news = append(news, p.goodbye.GetReason().Label()+": "+p.goodbye.GetText())
	}
	return strings.Join(news, "|")
}

func (p *player) expect(want string) {
	p.d.t.Helper()
	if got := p.news(); got != want {
		p.d.t.Errorf("a player was told %q, want %q", got, want)
	}
}
