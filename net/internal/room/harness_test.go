package room

import (
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"go.uber.org/goleak"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/testgame"
	"github.com/morula-engine/morula/net/internal/wire"
)

// These tests run in synctest bubbles, so their clock is virtual and exact.
func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// failer is a *testing.T or a *rapid.T.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// rig is an open hub, with all that it reports.
type rig struct {
	*Hub
	t        failer
	registry *prometheus.Registry

	heard    sync.Mutex
	logged   strings.Builder
	outcomes []Outcome
}

func openRig(t failer, options Options, configs ...Config) *rig {
	t.Helper()
	g := &rig{t: t, registry: prometheus.NewRegistry()}
	options.Logger, options.Metrics, options.Skins = slog.New(slog.NewTextHandler(g, nil)), g.registry, []string{"fox"}
	options.Report = func(o Outcome) {
		g.heard.Lock()
		defer g.heard.Unlock()
		g.outcomes = append(g.outcomes, o)
	}
	var err error
	if g.Hub, err = NewHub(configs, options); err != nil {
		t.Fatalf("%v", err)
	}
	g.Open()
	return g
}

// withRig runs a test against one room.
func withRig(t *testing.T, config Config, test func(t *testing.T, g *rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		g := openRig(t, Options{}, config)
		defer g.Close()
		test(t, g)
	})
}

func dots(values core.Values) Config {
	return Config{Name: "field", Game: testgame.Open(), Values: values}
}

func duel(rules core.Match, seats int) Config {
	return Config{Name: "ring", Game: testgame.Match(rules), Values: core.Values{"SEATS": seats, "STEP_MS": 100, "SEND_MS": 100}}
}

func (g *rig) Write(line []byte) (int, error) {
	g.heard.Lock()
	defer g.heard.Unlock()
	return g.logged.Write(line)
}

func (g *rig) logs() string {
	g.heard.Lock()
	defer g.heard.Unlock()
	return g.logged.String()
}

// metric sums a counter's or gauge's values, or a histogram's counts.
func (g *rig) metric(name string) (sum int) {
	families, err := g.registry.Gather()
	if err != nil {
		g.t.Fatalf("%v", err)
	}
	for _, family := range families {
		if family.GetName() == name {
			for _, m := range family.GetMetric() {
				sum += int(m.GetCounter().GetValue()+m.GetGauge().GetValue()) + int(m.GetHistogram().GetSampleCount())
			}
			return sum
		}
	}
	g.t.Fatalf("there is no metric %s", name)
	return 0
}

// pass lets time go by, and every room finish what it has to do.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// seen is what a guest has been sent.
type seen struct {
	welcome   *control.Welcome
	lobby     *control.Lobby
	directory *control.Directory
	goodbye   *control.Problem
	refusals  []control.Reason
	chat      []*control.Chat
	players   []*control.Player
	self      core.PlayerID
	worlds    int

	states, leaderboards, minimaps int
	ack                            wire.Ack
	latencies                      []wire.Latency
}

// guest is a client, and the Link to it.
type guest struct {
	seat *Seat
	sent uint32

	mu  sync.Mutex
	got seen
}

func (c *guest) Tell(message *Message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	got, body := &c.got, message.Body
	world, lobby := body.GetWorld(), body.GetLobby()
	switch {
	case body.GetWelcome() != nil:
		got.welcome = body.GetWelcome()
		world, lobby = got.welcome.GetWorld(), got.welcome.GetLobby()
	case body.GetChat() != nil:
		got.chat = append(got.chat, body.GetChat())
	case body.GetRefusal() != nil:
		got.refusals = append(got.refusals, body.GetRefusal().GetReason())
	case body.GetDirectory() != nil:
		got.directory = body.GetDirectory()
	case body.GetRoster() != nil:
		roster := body.GetRoster()
		got.players = slices.Concat(roster.GetPlayers(), slices.DeleteFunc(slices.Clone(got.players), func(p *control.Player) bool {
			return slices.Contains(roster.GetLeft(), p.GetId()) || findPlayer(roster.GetPlayers(), core.PlayerID(p.GetId())) != nil
		}))
	}
	if world != nil {
		got.self, got.players = core.PlayerID(world.GetPlayer()), world.GetPlayers()
		got.worlds++
	}
	if lobby != nil {
		got.lobby = lobby
	}
}

func findPlayer(players []*control.Player, id core.PlayerID) *control.Player {
	for _, p := range players {
		if p.GetId() == uint32(id) {
			return p
		}
	}
	return nil
}

func (c *guest) Show(u *Update) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.got.states++
	c.got.ack = wire.Ack{Sequence: u.Ack.Sequence, Refused: c.got.ack.Refused || u.Ack.Refused}
	if u.LeaderboardDue {
		c.got.leaderboards++
	}
	if u.MinimapDue {
		c.got.minimaps++
	}
	if u.LatenciesDue {
		c.got.latencies = slices.Clone(u.Latencies)
	}
}

func (c *guest) Flush(time.Time) {}

func (c *guest) Close(goodbye *control.Problem) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.got.goodbye == nil {
		c.got.goodbye = goodbye
	}
}

// seen waits for the rooms to be idle.
func (c *guest) seen() seen {
	synctest.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.got
}

func (g *rig) try(hello *control.Hello) (*guest, control.Reason) {
	hello.Version = control.Version
	c := new(guest)
	seat, problem := g.Join(hello, c, Caller{})
	if problem != nil {
		return nil, problem.GetReason()
	}
	c.seat = seat
	return c, 0
}

func (g *rig) join(name string, hello *control.Hello) *guest {
	g.t.Helper()
	hello.Profile = &control.Profile{Name: name}
	c, reason := g.try(hello)
	if c == nil {
		g.t.Fatalf("%s was refused: %v", name, reason)
	}
	return c
}

func (g *rig) refused(hello *control.Hello, want control.Reason) {
	g.t.Helper()
	_, got := g.try(hello)
	equal(g.t, "the refusal", got, want)
}

func toRoom(name string) *control.Hello {
	return &control.Hello{Destination: &control.Hello_Room{Room: name}}
}

func toResume(token string) *control.Hello {
	return &control.Hello{Destination: &control.Hello_Resume{Resume: token}}
}

func toQuickMatch(game string) *control.Hello {
	return &control.Hello{Destination: &control.Hello_QuickMatch{QuickMatch: game}}
}

func toCreate(like string, private bool) *control.Hello {
	return &control.Hello{Destination: &control.Hello_Create{Create: &control.NewLobby{Like: like, Private: private}}}
}

func (c *guest) room() string  { return c.seen().welcome.GetRoom().GetName() }
func (c *guest) token() string { return c.seen().welcome.GetToken() }

func (c *guest) send(inputs ...core.Input) {
	c.seat.Offer(&wire.Batch{First: c.sent + 1, StampMs: uint32(time.Now().UnixMilli()), Inputs: inputs}, time.Now())
	c.sent += uint32(len(inputs))
}

func (c *guest) ask(request *control.ClientMessage) {
	c.seat.Request(request)
	synctest.Wait()
}

func (c *guest) say(text string) {
	c.ask(&control.ClientMessage{Body: &control.ClientMessage_Chat{Chat: text}})
}

func (c *guest) ready(ready bool) {
	c.ask(&control.ClientMessage{Body: &control.ClientMessage_Ready{Ready: ready}})
}

func (c *guest) start() {
	c.ask(&control.ClientMessage{Body: &control.ClientMessage_Start{Start: &control.Empty{}}})
}

func (c *guest) endMatch() {
	c.ask(&control.ClientMessage{Body: &control.ClientMessage_End{End: &control.Empty{}}})
}

func (c *guest) hangUp(reason control.Reason) {
	c.seat.End(reason)
	synctest.Wait()
}

func (c *guest) drop()  { c.hangUp(control.Reason_REASON_DROPPED) }
func (c *guest) leave() { c.hangUp(control.Reason_REASON_LEFT) }

func equal[T comparable](t failer, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
