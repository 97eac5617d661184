package server_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/fleet"
	"github.com/morula-engine/morula/net/internal/natstest"
	"github.com/morula-engine/morula/net/internal/testgame"
	"github.com/morula-engine/morula/net/server"
)

const moverConfig = "MORULA_TEST_MOVER"

// moverSetup is a fleet's server that saves its rooms.
type moverSetup struct {
	Dir, Address, NATS, Region string
	// HaltAt is the step of a move at which it stops, to be killed.
	HaltAt string
}

func movable(t *testing.T, dir string) server.Config {
	config := scored(t, dir)
	config.SaveDir = filepath.Join(dir, "saves")
	for i := range config.Rooms {
		config.Rooms[i].Game = testgame.Saved(config.Rooms[i].Game)
	}
	return config
}

// haltingMover says "halted" and blocks at one step.
type haltingMover struct {
	*fleet.Member
	step string
}

func (m haltingMover) reach(step string) {
	if step == m.step {
		fmt.Println("halted")
		select {}
	}
}

func (m haltingMover) Offer(ctx context.Context, room server.MovingRoom) (server.Move, error) {
	defer m.reach("offered")
	return m.Member.Offer(ctx, room)
}

func (m haltingMover) Invite(ctx context.Context, move server.Move) error {
	m.reach("held")
	defer m.reach("answered")
	return m.Member.Invite(ctx, move)
}

func (m haltingMover) Claim(ctx context.Context, id string, side server.Side) (server.Claim, error) {
	m.reach("claiming")
	defer m.reach("claimed")
	return m.Member.Claim(ctx, id, side)
}

func (m haltingMover) Receive(take func(context.Context, string, server.MovingRoom) error) {
	m.Member.Receive(func(ctx context.Context, id string, room server.MovingRoom) error {
		m.reach("invited")
		defer m.reach("restored")
		return take(ctx, id, room)
	})
}

// TestAsAMover is what startMover runs. A line of input drains and stops it.
func TestAsAMover(t *testing.T) {
	var setup moverSetup
	if json.Unmarshal([]byte(os.Getenv(moverConfig)), &setup) != nil {
		return
	}
	config, public := movable(t, setup.Dir), must(net.Listen("tcp", setup.Address))
	config.Logger = slog.Default().With("region", setup.Region)
	joinFleet(&config, &fleet.Config{NATS: fleet.NATS{URL: setup.NATS}, Region: setup.Region}, public)
	mover := haltingMover{config.Cluster.(*fleet.Member), setup.HaltAt}
	config.Cluster = mover
	host := must(server.New(config))
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		if _, err := bufio.NewReader(os.Stdin).ReadString('\n'); err != nil {
			os.Exit(1) // The test has gone.
		}
		for !mover.CanMove(ctx) { // The taker may not be listed yet.
		}
		host.Drain(ctx)
		stop()
	}()
	fmt.Println(public.Addr())
	must(0, host.Serve(ctx, public, nil))
	fmt.Println("stopped")
}

type moverProcess struct {
	*site
	setup moverSetup
	in    io.Writer
	out   *bufio.Reader
}

// startMover runs a server in another process, whose stop is kill -9.
func startMover(t *testing.T, setup moverSetup) *moverProcess {
	process := exec.Command(os.Args[0], "-test.run=^TestAsAMover$")
	process.Env, process.Stderr = append(os.Environ(), moverConfig+"="+string(must(json.Marshal(setup)))), t.Output()
	p := &moverProcess{setup: setup, in: must(process.StdinPipe()), out: bufio.NewReader(must(process.StdoutPipe()))}
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	p.site = &site{t: t, ctx: ctx}
	p.check(process.Start())
	p.stop = sync.OnceFunc(func() {
		_ = process.Process.Kill()
		_ = process.Wait() // Its error is that it was killed.
	})
	t.Cleanup(p.stop)
	context.AfterFunc(ctx, p.stop)
	p.setup.Address, p.setup.HaltAt = p.said(), ""
	p.public = "http://" + p.setup.Address
	return p
}

func (p *moverProcess) said() string {
	line, err := p.out.ReadString('\n')
	p.check(err)
	return strings.TrimSpace(line)
}

func (p *moverProcess) await(want string) {
	p.t.Helper()
	if got := p.said(); got != want {
		p.t.Fatalf("the server said %q, not %q", got, want)
	}
}

func (p *moverProcess) files(pattern string) int {
	return len(must(filepath.Glob(filepath.Join(p.setup.Dir, "saves", pattern))))
}

func (p *moverProcess) players() (count int) {
	for _, r := range must(client.Rooms(p.ctx, p.public)) {
		count += r.Players
	}
	return count
}

// awaitResume follows a player to wherever their room is, and checks that their dot is still at x.
func (s *site) awaitResume(c *client.Client, x float32) {
	s.t.Helper()
	s.receiveUntil(c, "the resume", func(u client.Update) bool { return u.Kind == client.UpdateResumed })
	s.awaitDot(c, x)
}

// scoreAt gives a player a life with a score, which a server that stops or gives the room away records.
func (s *site) scoreAt(x float32, c *client.Client) {
	s.spawnAt(1, c, c)
	s.check(c.Send(core.Input{X: x, Action: testgame.ActionScore, Arg: 20}))
	s.awaitDot(c, x)
}

func (s *site) awaitDot(c *client.Client, x float32) {
	s.t.Helper()
	s.receiveUntil(c, "the player's dot", func(client.Update) bool {
		for e := range c.World().Moving() {
			if e.Owner == c.World().Self && e.X == x {
				return true
			}
		}
		return false
	})
}

func TestARoomRunsInOnePlaceWhicheverSideDiesAtAnyStep(t *testing.T) {
	t.Parallel()
	var running sync.WaitGroup
	for _, c := range []struct {
		giverHalts, takerHalts string
		// natsDies with the server, and comes back only after both have restarted.
		natsDies bool
		owner    server.Side
	}{
		{giverHalts: "offered", owner: server.Giver},
		{giverHalts: "held", owner: server.Giver},
		{giverHalts: "answered", owner: server.Taker},
		{takerHalts: "invited", owner: server.Giver},
		{takerHalts: "claiming", owner: server.Giver},
		{takerHalts: "claimed", owner: server.Taker},
		{takerHalts: "restored", owner: server.Taker},
		{takerHalts: "claiming", natsDies: true},
		{takerHalts: "claimed", natsDies: true, owner: server.Taker},
	} {
		running.Go(func() { // They mostly wait, so -parallel should not hold them back.
			t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
				nats := natstest.Run(t)
				giver := startMover(t, moverSetup{t.TempDir(), "127.0.0.1:0", nats.URL, "eu", c.giverHalts})
				taker := startMover(t, moverSetup{t.TempDir(), "127.0.0.1:0", nats.URL, "us", c.takerHalts})
				g := startGateway(t, nats, 2)
				ann := g.dial(client.Options{Name: "Ann", Region: "eu"})
				g.scoreAt(40, ann)
				from := serverOf(ann)

				must(fmt.Fprintln(giver.in))
				if c.giverHalts != "" {
					giver.await("halted")
				} else {
					taker.await("halted")
					if taker.stop(); c.natsDies {
						nats.Kill()
					} else {
						giver.await("stopped")
					}
				}
				giver.stop()
				taker.stop()
				giver, taker = startMover(t, giver.setup), startMover(t, taker.setup)
				if c.natsDies {
					if giver.players()+taker.players() != 0 {
						t.Error("the room runs before anyone knows whose it is")
					}
					nats.Start()
				}

				g.awaitResume(ann, 40)
				if moved := serverOf(ann) != from; c.owner != "" && moved != (c.owner == server.Taker) {
					t.Errorf("the room is not with the %s", c.owner)
				}
				g.waitFor("both sides to settle", func() bool { return giver.files("*.moving")+taker.files("*.moving") == 0 })
				if seats := giver.players() + taker.players(); seats != 1 || giver.files("*.unreadable")+taker.files("*.unreadable") != 0 {
					t.Errorf("the player has %d seats, or a save was set aside", seats)
				}
				g.dieWith(ann, 30)
				g.waitForScores("", "Ann:30:0/1")
			})
		})
	}
	running.Wait()
}

func TestPlayersFollowTheirRoomsFromADrainingServer(t *testing.T) {
	t.Parallel()
	nats := natstest.Run(t)
	old := startMover(t, moverSetup{Dir: t.TempDir(), Address: "127.0.0.1:0", NATS: nats.URL, Region: "eu"})
	startIn(t, inRegion(nats, "us"), movable(t, t.TempDir()))
	g := startGateway(t, nats, 2)
	ann, local := g.dial(client.Options{Name: "Ann", Region: "eu", UDP: true}), g.dial(client.Options{Region: "us"})
	g.scoreAt(40, ann)
	g.spawnAt(70, local, local)
	bo := g.dial(client.Options{Name: "Bo", Region: "eu", QuickMatch: "duel"})
	g.startMatch(bo)
	host := g.dial(client.Options{Region: "eu", Create: &client.NewLobby{Like: "ring", Private: true}})
	link := host.Room().Name

	must(fmt.Fprintln(old.in))
	old.await("stopped")
	if left := old.files("*.moving") + old.files("room-field*") + old.files("room-ring*"); left != 0 {
		t.Errorf("the old server keeps %d rooms", left)
	}
	if g.awaitResume(ann, 40); ann.Room().Name != "field~2@"+serverOf(local) {
		t.Errorf("beside a room with people, the room is %s", ann.Room().Name)
	}
	g.dieWith(ann, 30)
	g.waitForScores("game=dots", "Ann:30:0/1")
	g.receiveUntil(bo, "the resume", func(u client.Update) bool { return u.Kind == client.UpdateResumed })
	g.endWith(bo, core.Input{Action: testgame.ActionWin, Arg: 5})
	g.waitForScores("game=duel", "Bo:5:1/1")

	// These two name the old server, and only the gateway can help them.
	for _, options := range []client.Options{{Resume: host.Token()}, {Room: link}} {
		var c *client.Client
		g.waitFor("the gateway to forward", func() bool {
			var err error
			c, err = client.Dial(g.ctx, g.public, options)
			return !errors.As(err, new(*client.Problem))
		})
		if want, _, _ := strings.Cut(link, "@"); c.Room().Name != want+"@"+serverOf(local) {
			t.Errorf("%+v leads to %s", options, c.Room().Name)
		}
		g.check(c.Close())
	}
}

func TestARoomStaysSavedIfNobodyCanTakeIt(t *testing.T) {
	t.Parallel()
	nats, other := natstest.Run(t), movable(t, t.TempDir())
	other.Rooms[0].Name = "meadow" // It has the game, and so is asked.
	old := startMover(t, moverSetup{Dir: t.TempDir(), Address: "127.0.0.1:0", NATS: nats.URL, Region: "eu"})
	startIn(t, inRegion(nats, "us"), other)
	g := startGateway(t, nats, 2)
	ann := g.dial(client.Options{Room: "field"})
	g.scoreAt(40, ann)
	must(fmt.Fprintln(old.in))
	old.await("stopped")
	nats.Kill()
	startMover(t, old.setup)
	g.awaitResume(ann, 40)
}
