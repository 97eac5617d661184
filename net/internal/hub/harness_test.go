package hub

import (
	"context"
	"log/slog"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/metric"
	"github.com/morula-engine/morula/net/internal/replicate"
	"github.com/morula-engine/morula/net/internal/room"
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
	registry *metric.Registry

	heard    sync.Mutex
	logged   strings.Builder
	outcomes []room.Outcome
	saved    map[string]string
	loadErr  error
}

func openRig(t failer, options room.Options, configs ...room.Config) *rig {
	t.Helper()
	g := &rig{t: t, registry: metric.NewRegistry()}
	options.Logger, options.Metrics, options.Skins = slog.New(slog.NewTextHandler(g, nil)), g.registry, []string{"fox"}
	options.Report = func(o room.Outcome) {
		g.heard.Lock()
		defer g.heard.Unlock()
		g.outcomes = append(g.outcomes, o)
	}
	g.saved = map[string]string{}
	options.SavePlayer = func(_, key string, data []byte) error {
		g.heard.Lock()
		defer g.heard.Unlock()
		g.saved[key] = string(data)
		return nil
	}
	var err error
	if g.Hub, err = New(configs, Options{Options: options, LoadPlayer: g.loadPlayer}); err != nil {
		t.Fatalf("%v", err)
	}
	g.Start()
	return g
}

func (g *rig) loadPlayer(_ context.Context, _, key string) ([]byte, error) {
	g.heard.Lock()
	defer g.heard.Unlock()
	if g.loadErr != nil {
		return nil, g.loadErr
	}
	return []byte(g.saved[key]), nil
}

// inRoom runs do on a room's goroutine.
func inRoom[T any](g *rig, name string, do func(room.Operator) T) T {
	answers, _ := room.Visit(context.Background(), []*room.Room{g.named(name)}, func(o room.Operator) []T { return []T{do(o)} })
	return answers[0]
}

const (
	waitingForPlayers = control.Phase_PHASE_WAITING_FOR_PLAYERS
	waitingForReady   = control.Phase_PHASE_WAITING_FOR_READY
	inGame            = control.Phase_PHASE_IN_GAME
	atLeaderboard     = control.Phase_PHASE_LEADERBOARD
)

// withRig runs a test against one room.
func withRig(t *testing.T, config room.Config, test func(t *testing.T, g *rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		g := openRig(t, room.Options{}, config)
		defer g.Close()
		test(t, g)
	})
}

func dots(values core.Values) room.Config {
	return room.Config{Name: "field", Game: testgame.Open(), Values: values}
}

func duel(rules core.Match, seats int) room.Config {
	return room.Config{Name: "ring", Game: testgame.Match(rules), Values: core.Values{"SEATS": seats, "STEP_MS": 100, "SEND_MS": 100}}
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
	series := regexp.MustCompile(`(?m)^`+name+`(?:_count)?(?:\{.*\})? (\S+)$`).FindAllStringSubmatch(g.registry.Text(), -1)
	if series == nil {
		g.t.Fatalf("there is no metric %s", name)
	}
	for _, match := range series {
		value, err := strconv.Atoi(match[1])
		if err != nil {
			g.t.Fatalf("%v", err)
		}
		sum += value
	}
	return sum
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
	retracted []uint32
	messages  []string
	party     *control.Party
	watching  uint32
	// box and dots are of the last state and the last minimap.
	box  asm.Box
	dots []wire.Dot

	states, leaderboards, minimaps int
	ack                            wire.Ack
	latencies                      []wire.Latency
}

// guest is a client, and the Link to it.
type guest struct {
	session *room.Session
	name    string
	sent    uint32

	mu  sync.Mutex
	got seen
}

func (c *guest) SendControl(message *room.Message) {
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
	case body.GetRetraction() != nil:
		got.retracted = append(got.retracted, body.GetRetraction().GetMembers()...)
	case body.GetGame() != nil:
		got.messages = append(got.messages, body.GetGame().GetType()+" "+body.GetGame().GetData())
	case body.GetParty() != nil:
		got.party = body.GetParty()
	case body.GetWatching() != nil:
		got.watching = body.GetWatching().GetPlayer()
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

func (c *guest) SendSnapshot(u *replicate.Update) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.got.states++
	c.got.box = u.View().Box
	c.got.ack = wire.Ack{Sequence: u.Ack.Sequence, Refused: c.got.ack.Refused || u.Ack.Refused}
	if u.LeaderboardDue {
		c.got.leaderboards++
	}
	if u.MinimapDue {
		c.got.minimaps++
		c.got.dots, _ = wire.DecodeMinimap(nil, u.Minimap())
	}
	if u.LatenciesDue {
		c.got.latencies = slices.Clone(u.Latencies)
	}
}

func (c *guest) Poll(time.Time)  {}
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
	return g.tryAs(room.Identity{}, hello)
}

func (g *rig) tryAs(who room.Identity, hello *control.Hello) (*guest, control.Reason) {
	hello.Version = control.Version
	c := &guest{name: hello.GetProfile().GetName()}
	seat, problem := g.Join(room.JoinRequest{Hello: hello, Link: c, Identity: who})
	if problem != nil {
		return nil, problem.GetReason()
	}
	c.session = seat
	return c, 0
}

func (g *rig) join(name string, hello *control.Hello) *guest {
	g.t.Helper()
	return g.joinAs(room.Identity{}, name, hello)
}

func (g *rig) joinAs(who room.Identity, name string, hello *control.Hello) *guest {
	g.t.Helper()
	hello.Profile = &control.Profile{Name: name}
	c, reason := g.tryAs(who, hello)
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
	c.session.Offer(&wire.Batch{First: c.sent + 1, StampMs: uint32(time.Now().UnixMilli()), Inputs: inputs}, time.Now())
	c.sent += uint32(len(inputs))
}

func (c *guest) ask(request *control.ClientMessage) {
	c.session.Request(request)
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
	c.session.End(reason)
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
