package train

import (
	"context"
	"log/slog"
	"net"
	"slices"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/core/gems"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/server"
)

func serve(t *testing.T, rooms ...server.Room) (address string, stop func()) {
	host, err := server.New(server.Config{Logger: slog.New(slog.DiscardHandler), Rooms: rooms})
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- host.Serve(ctx, listener, nil) }()
	t.Cleanup(func() { <-served })
	return "http://" + listener.Addr().String(), stop
}

func TestAnAgentIsMarkedInALiveRoomAndWinsARound(t *testing.T) {
	address, stop := serve(t, server.Room{Name: "gems", Game: gems.Definition()}, server.Room{Name: "ffa", Game: cells.Definition(), Settings: core.Values{
		"BOTS": 0, "VIRUS_COUNT": 0, "MAX_CELL_PER_TICK": 5000, "ROUND_MASS": 425, "TIME_SCALE": 8,
	}})
	if _, err := Join(t.Context(), address, client.Options{Room: "gems"}, Senses{}); err == nil {
		t.Error("an agent joined another game")
	}
	senses := Senses{Velocities: true, MergeTimers: true}
	live, err := Join(t.Context(), address, client.Options{Room: "ffa", Name: "robot"}, senses)
	if err != nil {
		t.Fatal(err)
	}
	defer live.Close()
	result, action := senses.NewResult(1), make([]float32, ActionSize)
	var speed float32
	for steps := 0; !result.Terminated[0]; steps++ {
		copy(action, result.Observations[ownFeatures:][:2])
		if err := live.Step(action, result); err != nil || steps == 1000 || result.Rewards[0] < -5 {
			t.Fatal("the agent did not grow:", result.Rewards, err)
		}
		speed = max(speed, core.Length(result.Observations[78+2*20], result.Observations[78+2*20+1]))
	}
	if info := result.Infos[0]; !info.Won || info.Cause != RoundOver || info.Mass < 420 || speed == 0 {
		t.Errorf("the round ended with %+v, and a top speed of %v", info, speed)
	}

	person, err := client.Dial(t.Context(), address, client.Options{Room: "ffa"})
	if err != nil {
		t.Fatal(err)
	}
	var robot client.Player
	err = person.Receive(t.Context(), func(client.Update) bool {
		if world := person.World(); world != nil {
			robot, _ = world.Player(live.agent.id)
		}
		return robot.Name == ""
	})
	if person.Close(); err != nil || robot.Name != "robot" || !robot.Agent {
		t.Errorf("a person sees %+v, and the error %v", robot, err)
	}
	stop()
	for live.Step(action, result) == nil { // The server's going must end it.
	}
}

func TestALiveAgentReadsItsOwnStateAsTheGameWritesIt(t *testing.T) {
	r := start(t, Config{Mode: "last-man-standing", Agents: 2, ManualReset: true, Settings: core.Values{"BOTS": 0, "PELLET_COUNT": 0}})
	w := &r.worlds[0]
	w.Place(cells.Cell{Player: 1, X: w.agents[1].x, Y: w.agents[1].y, R: 300})
	for !r.play(1, 1).Infos[0].Won {
	}
	w.updateView(&w.agents[1])
	if own := readOwn(w.view.Own); own.killer != 1 || own.winner != 1 || own.phase != cells.RoundWon || own.border*w.HalfWidth != w.Walls().MaxX || own.border == 1 {
		t.Errorf("the loser reads %+v", own)
	}
}

func TestALiveAgentMakesTheSameObservationOfWhatIsInView(t *testing.T) {
	for _, observation := range []Observation{Features, Grid} {
		senses := Senses{Observation: observation, Buttons: []Button{Split, Feed, Switch}}
		r := start(t, Config{Agents: 5, Senses: senses, Settings: core.Values{"TEAMS": 3, "PELLET_COUNT": 300, "BOTS": 4}})
		r.play(1, 30)
		w, o, got := &r.worlds[0], observer{layout: r.layout}, senses.NewResult(5)
		for i := range w.agents {
			seen := seenWorld{viewer: w.agents[i].viewer}
			for _, c := range w.Look(nil, seen.view, 0xffff) {
				seen.cells = append(seen.cells, seenCell{Entity: client.Entity{Kind: c.Kind, Owner: c.Player, X: c.X, Y: c.Y, Size: c.R}})
			}
			seen.sortCells()
			o.prepare(&seen)
			o.observe(&w.agents[i], got, i)
		}
		if !slices.Equal(got.Observations, r.result.Observations) {
			t.Errorf("observation %d differs", observation)
		}
	}
}

func FuzzReadOwn(f *testing.F) {
	f.Add([]byte{0xff, 1, 2})
	f.Fuzz(func(_ *testing.T, data []byte) { readOwn(data) })
}
