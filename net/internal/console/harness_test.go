package console

import (
	"crypto/sha256"
	"encoding/base32"
	"log/slog"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/hub"
	"github.com/morula-engine/morula/net/internal/replicate"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/testgame"
	"github.com/morula-engine/morula/net/store"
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
		bans := new(guard.Bans)
		muted := func(who room.Identity) *control.Problem {
			return bans.Muted(SubjectOf(who))
		}
		rooms, err := hub.New(configs(), hub.Options{Options: room.Options{Logger: log, Filter: []string{"Darn", " ass "}, Report: report, Muted: muted}})
		if err != nil {
			t.Fatal(err)
		}
		rooms.Start()
		defer rooms.Close()
		moderators, _ := guard.NewSecrets(map[string]string{"Mod": password})
		test(t, desk{t: t, outcomes: outcomes, Console: &Console{
			Hub: rooms, Store: store.NewMemory(), Bans: bans, Moderators: moderators, Sockets: func() int { return 0 }, Started: time.Now(), Log: log, Refused: func(string) {},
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
	d         desk
	session   *room.Session
	encrypted bool

	mu      sync.Mutex
	told    []*control.ServerMessage
	goodbye *control.Problem
}

func (p *player) SendControl(message *room.Message) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.told = append(p.told, message.Body)
}

func (p *player) Close(goodbye *control.Problem) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.goodbye = goodbye
}

func (*player) SendSnapshot(*replicate.Update) {}
func (*player) Poll(time.Time)                 {}
func (*player) Flush(time.Time)                {}

func (d desk) join(name, in, address string) *player {
	d.t.Helper()
	return d.joinAs(name, in, room.Identity{Address: netip.MustParseAddr(address), Guest: guestID(name), GuestSince: time.Now()})
}

// guestID gives each name a guest of its own.
func guestID(name string) string {
	sum := sha256.Sum256([]byte(name))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:10]))
}

func (d desk) joinAs(name, in string, who room.Identity) *player {
	d.t.Helper()
	p := &player{d: d, encrypted: true}
	hello := &control.Hello{Version: control.Version, Profile: &control.Profile{Name: name}, Destination: &control.Hello_Room{Room: in}}
	var problem *control.Problem
	if p.session, problem = d.Hub.Join(room.JoinRequest{Hello: hello, Link: p, Identity: who}); problem != nil {
		d.t.Fatal(problem)
	}
	return p
}

func (p *player) say(text string) {
	p.send(&control.ClientMessage{Body: &control.ClientMessage_Chat{Chat: text}})
}

// send waits long enough for the chat's rate, too.
func (p *player) send(request *control.ClientMessage) {
	if !p.d.Intercept(p.d.t.Context(), p.session, request, p.encrypted) {
		p.session.Request(request)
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
			news = append(news, strings.TrimSuffix(m.GetRefusal().GetReason().Label()+": "+m.GetRefusal().GetRemark(), ": "))
		case m.GetRetraction() != nil:
			news = append(news, "(retraction)")
		case m.GetWelcome() != nil:
			for _, line := range m.GetWelcome().GetHistory() {
				news = append(news, "(history) "+line.GetText())
			}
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
