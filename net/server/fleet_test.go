package server_test

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/fleet"
	"github.com/morula-engine/morula/net/internal/natstest"
	"github.com/morula-engine/morula/net/internal/testgame"
	"github.com/morula-engine/morula/net/internal/transport/ws"
	"github.com/morula-engine/morula/net/server"
)

func inRegion(nats *natstest.Server, region string) *fleet.Config {
	return &fleet.Config{NATS: fleet.NATS{URL: nats.URL}, Region: region}
}

func startMember(t *testing.T, membership *fleet.Config) *site {
	return startIn(t, membership, scored(t, t.TempDir()))
}

// startGateway returns once the gateway lists so many servers.
func startGateway(t *testing.T, nats *natstest.Server, servers int) *site {
	log := slog.New(slog.NewTextHandler(t.Output(), nil))
	placer := must(fleet.NewGateway(fleet.GatewayConfig{NATS: fleet.NATS{URL: nats.URL}, Logger: log}))
	t.Cleanup(func() { _ = placer.Close() })
	gateway := must(server.NewGateway(server.GatewayConfig{Placer: placer, Games: []core.Definition{testgame.Open()}, Logger: log}))
	public, metrics := must(net.Listen("tcp", "127.0.0.1:0")), must(net.Listen("tcp", "127.0.0.1:0"))
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := gateway.Serve(ctx, public, metrics); err != nil {
			t.Errorf("Serve: %v", err)
		}
	})
	g := &site{t: t, ctx: ctx, public: "http://" + public.Addr().String(), admin: "http://" + metrics.Addr().String()}
	t.Cleanup(func() { cancel(); serving.Wait() })
	g.waitForServers(servers)
	return g
}

func (s *site) waitForServers(count int) {
	s.t.Helper()
	s.waitFor("the servers", func() bool { return s.metric("morula_fleet_servers") == float64(count) })
}

func (s *site) lists(room string, players int) bool {
	return slices.ContainsFunc(must(client.Rooms(s.ctx, s.public)), func(r client.Room) bool { return r.Name == room && r.Players == players })
}

func serverOf(c *client.Client) string {
	_, id, _ := strings.Cut(c.Room().Name, "@")
	return id
}

// answerTo sends a hello to a WebSocket, and returns the first answer.
func (s *site) answerTo(socket string, hello *control.Hello) *control.ServerMessage {
	conn := must(ws.Dial(s.ctx, socket, ws.Config{MaxMessageBytes: 1 << 20, IdleTimeout: patience}))
	defer conn.Abort()
	s.check(conn.Send(ws.Message{Data: must(control.Binary.Marshal(&control.ClientMessage{Body: &control.ClientMessage_Hello{Hello: hello}}))}))
	answer := new(control.ServerMessage)
	s.check(control.Binary.Unmarshal(must(conn.Read()).Data, answer))
	return answer
}

func TestPlayersOfAFleetMeetAndKeepTheirIdentityThroughAnyGateway(t *testing.T) {
	t.Parallel()
	nats := natstest.Run(t)
	startMember(t, inRegion(nats, "eu"))
	startMember(t, inRegion(nats, "us"))
	g, other := startGateway(t, nats, 2), startGateway(t, nats, 2)

	ann := g.dial(client.Options{Name: "Ann", Region: "eu", UDP: true})
	g.dieWith(ann, 30)
	abroad := other.dial(client.Options{Name: "Ann", Region: "us", Guest: ann.Guest(), QuickMatch: "dots"})
	g.dieWith(abroad, 20)
	if serverOf(ann) == "" || serverOf(ann) == serverOf(abroad) {
		t.Fatalf("the rooms are %s and %s", ann.Room().Name, abroad.Room().Name)
	}
	g.waitForScores("", "Ann:30:0/2")
	other.waitForScores("period=week", "Ann:30:0/2")
	other.waitFor("a live count", func() bool { return other.lists(ann.Room().Name, 1) })

	host := g.dial(client.Options{Region: "us", Create: &client.NewLobby{Like: "ring", Private: true}})
	friend := other.dial(client.Options{Region: "eu", Room: host.Room().Name})
	g.check(friend.Close())
	if back := g.dial(client.Options{Resume: friend.Token()}); back.Room().Name != host.Room().Name || back.Member() != 2 {
		t.Errorf("the friend is member %d of %s, not 2 of %s", back.Member(), back.Room().Name, host.Room().Name)
	}

	g.receiveUntil(g.dial(client.Options{Region: "eu", WaitingRoom: true}), "another server's rooms", func(u client.Update) bool {
		return slices.ContainsFunc(u.Rooms, func(r client.Room) bool { return r.Name == abroad.Room().Name })
	})
}

func TestOnlyAFreshTicketSeatsAPlayerAndOnlyWhereItSays(t *testing.T) {
	t.Parallel()
	nats := natstest.Run(t)
	g := startGateway(t, nats, 0)
	_, err := client.Dial(g.ctx, g.public, client.Options{})
	if wantRefusal(t, err, "no_server"); g.get(g.public+"/readyz").status != http.StatusServiceUnavailable {
		t.Error("a gateway with no server is ready")
	}
	member := startMember(t, &fleet.Config{NATS: fleet.NATS{URL: nats.URL}, Capacity: 2})
	g.waitForServers(1)
	_, err = client.Dial(g.ctx, member.public, client.Options{})
	wantRefusal(t, err, "not_allowed")

	gateway := "ws" + strings.TrimPrefix(g.public, "http") + "/ws"
	if goodbye := g.answerTo(gateway, &control.Hello{Version: 99}).GetGoodbye(); goodbye.GetReason() != control.Reason_REASON_VERSION {
		t.Errorf("another version is told %v", goodbye)
	}
	placement := g.answerTo(gateway, &control.Hello{Version: control.Version, Destination: &control.Hello_Room{Room: "field"}}).GetPlacement()
	hello := &control.Hello{Version: control.Version, SeatTicket: placement.GetSeatTicket(), Destination: &control.Hello_Room{Room: "ring"}}
	if answer := g.answerTo(placement.GetUrl(), hello); !strings.HasPrefix(answer.GetWelcome().GetRoom().GetName(), "field@") {
		t.Errorf("the ticket led to %v", answer)
	}
	if answer := g.answerTo(placement.GetUrl(), hello); !strings.Contains(answer.GetGoodbye().GetText(), "has been used") {
		t.Errorf("the second time it led to %v", answer)
	}

	g.dial(client.Options{}) // With the seat that is held, the server is at its capacity.
	g.waitFor("a refusal", func() bool {
		return g.answerTo(gateway, &control.Hello{Version: control.Version}).GetGoodbye().GetReason() == control.Reason_REASON_NO_SERVER
	})
	page := g.get(g.public + "/games/dots/game.js")
	if page.status != http.StatusOK || !strings.Contains(page.header.Get("Content-Security-Policy"), "connect-src 'self' ws: wss:;") {
		t.Errorf("a game's client: %+v", page)
	}
	if page := g.get(g.public + "/api/rooms?page=0"); page.status != http.StatusBadRequest {
		t.Errorf("page 0: %+v", page)
	}
}

func TestAKilledServerLeavesTheListAndItsPlayersArePlacedElsewhere(t *testing.T) {
	t.Parallel()
	nats := natstest.Run(t)
	setup := processSetup{DataDir: t.TempDir(), Fleet: inRegion(nats, "eu")}
	doomed := startProcess(t, setup)
	startMember(t, inRegion(nats, "us"))
	g := startGateway(t, nats, 2)
	ann := g.dial(client.Options{Name: "Ann", Region: "eu"})
	g.dieWith(ann, 30)
	doomed.stop()

	var again *client.Client
	var rejoining sync.WaitGroup
	var err error
	rejoining.Go(func() { // At once, while the dead server is still listed.
		again, err = client.Dial(g.ctx, g.public, client.Options{Name: "Ann", Guest: ann.Guest(), Room: ann.Room().Name})
	})
	// Time is counted in sleeps, so that what a busy machine adds to them is left out.
	const look = 50 * time.Millisecond
	for slept := look; strings.Contains(g.get(g.public+"/api/rooms").body, serverOf(ann)); slept += look {
		if time.Sleep(look); slept > 5*time.Second {
			t.Fatal("the dead server is still listed after 5 seconds")
		}
	}
	rejoining.Wait()
	g.check(err)
	defer again.Close()
	if serverOf(again) == serverOf(ann) || again.Room().Game != "dots" {
		t.Errorf("the new room is %+v", again.Room())
	}
	_, err = client.Dial(g.ctx, g.public, client.Options{Resume: ann.Token()})
	wantRefusal(t, err, "bad_token")

	startProcess(t, setup) // It may have died before sending the score, or before marking it as sent.
	g.dieWith(again, 20)
	g.waitForScores("", "Ann:30:0/2")
}

func TestGamesGoOnAndResultsWaitWhileNATSIsDown(t *testing.T) {
	t.Parallel()
	nats := natstest.Run(t)
	setup := processSetup{DataDir: t.TempDir(), Fleet: inRegion(nats, "")}
	member := startProcess(t, setup)
	g := startGateway(t, nats, 1)
	ann := g.dial(client.Options{Name: "Ann"})
	nats.Kill()

	g.spawnAt(40, ann, ann)
	g.dieWith(ann, 30)
	g.dieWith(g.dial(client.Options{Name: "Bo"}), 20) // The gateway goes by the last list that it had.
	if scores := g.scores(""); scores != "" {
		t.Errorf("with no NATS, the gateway has %s", scores)
	}
	g.waitFor("a sign that the board is stale", func() bool { return g.leaderboard("").Behind && g.metric("morula_leaderboards_behind") == 1 })
	member.stop()
	startProcess(t, setup)
	nats.Start()
	g.waitForScores("", "Ann:30:0/1 Bo:20:0/1")
	g.waitFor("the sign to go", func() bool { return !g.leaderboard("").Behind && g.metric("morula_leaderboards_behind") == 0 })
}

func TestPlayersLeaveAServerThatDiesWhileNATSIsDown(t *testing.T) {
	t.Parallel()
	nats := natstest.Run(t)
	doomed := startProcess(t, processSetup{DataDir: t.TempDir(), Fleet: inRegion(nats, "eu")})
	startMember(t, inRegion(nats, "us"))
	g := startGateway(t, nats, 2)
	ann := g.dial(client.Options{Region: "eu"})
	nats.Kill()
	doomed.stop()

	if again := g.dial(client.Options{Region: "eu", Room: ann.Room().Name}); serverOf(again) == serverOf(ann) {
		t.Errorf("the new room is %s", again.Room().Name)
	}
	_, err := client.Dial(g.ctx, g.public, client.Options{Resume: ann.Token()})
	wantRefusal(t, err, "bad_token")
}

func TestADrainingServerTakesNobodyNewAndFinishesItsMatches(t *testing.T) {
	t.Parallel()
	nats := natstest.Run(t)
	old := startMember(t, inRegion(nats, "eu"))
	startMember(t, inRegion(nats, "us"))
	g := startGateway(t, nats, 2)
	ann := g.dial(client.Options{Name: "Ann", Region: "eu", QuickMatch: "duel"})
	g.startMatch(ann)

	var draining sync.WaitGroup
	draining.Go(func() { old.host.Drain(g.ctx) })
	g.waitFor("the drain", func() bool { return old.get(old.public+"/readyz").status != http.StatusOK })
	bo := g.dial(client.Options{Region: "eu", Room: "field@" + serverOf(ann)})
	g.waitForServers(1)
	g.waitFor("its rooms to go", func() bool { return !g.lists(ann.Room().Name, 1) })
	if serverOf(bo) == serverOf(ann) {
		t.Error("the draining server took a new player")
	}

	g.check(ann.Close())
	ann = g.dial(client.Options{Resume: ann.Token()})
	g.check(ann.Send(core.Input{Action: testgame.ActionWin, Arg: 5}))
	g.receiveUntil(ann, "the end of the match", func(client.Update) bool { return ann.Lobby().Phase == client.PhaseLeaderboard })
	ann.Leave()
	draining.Wait()
	old.stop()
	g.waitForScores("game=duel", "Ann:5:1/1")
}

func TestABanOnOneServerHoldsOnAllAndAfterARestart(t *testing.T) {
	t.Parallel()
	nats, config := natstest.Run(t), scored(t, t.TempDir())
	eu, us := startMember(t, inRegion(nats, "eu")), startIn(t, inRegion(nats, "us"), config)
	g := startGateway(t, nats, 2)
	ann := g.dial(client.Options{Region: "us"})
	must(eu.host.Command(g.ctx, "ban 127.0.0.1"))
	wantRefusal(t, ann.Receive(g.ctx, func(client.Update) bool { return true }), "banned")

	us.stop()
	alone := start(t, config)
	_, err := client.Dial(g.ctx, alone.public, client.Options{})
	wantRefusal(t, err, "banned")
	must(alone.host.Command(g.ctx, "pardon 127.0.0.1"))
	alone.stop()

	startIn(t, inRegion(nats, "us"), config)
	g.waitFor("the pardon", func() bool { return !strings.Contains(must(eu.host.Command(g.ctx, "bans")), "127.0.0.1") })
}

func TestOgarClientsNeedNoTicketButAreHeldToTheOrigins(t *testing.T) {
	t.Parallel()
	config := dish(nil)
	config.Store, config.Access.Origins = openStore(t, t.TempDir()), []string{"https://ours.example"}
	s := startIn(t, inRegion(natstest.Run(t), ""), config)
	for origin, refused := range map[string]bool{"https://ours.example": false, "https://theirs.example": true} {
		why := must(s.tryCall(6, "/", http.Header{"Origin": {origin}})).turnedAway()
		if (why != "") != refused || refused && !strings.Contains(why, "that site") {
			t.Errorf("a page of %s is told %q", origin, why)
		}
	}
}
