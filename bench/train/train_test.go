package train

import (
	"cmp"
	"context"
	"log/slog"
	"math"
	"net"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/core/gems"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/server"
)

type trial struct {
	*Env
	result  *Result
	actions []float32
}

func start(t testing.TB, config Config) *trial {
	env, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(env.Close)
	return &trial{env, NewResult(env.Len(), config.Observation), make([]float32, env.Len()*ActionSize)}
}

// play gives every world the same random actions.
func (r *trial) play(seed uint64, steps int) *Result {
	random, perWorld := core.NewRand(seed, 0), r.config.Agents*ActionSize
	for range steps {
		for i := range r.actions {
			if r.actions[i] = r.actions[i%perWorld]; i < perWorld {
				r.actions[i] = random.Between(-1, 1)
			}
		}
		r.Step(r.actions, r.result)
	}
	return r.result
}

func TestASeedGivesOneRunAtAnyThreadCountAndKeepsTheSettings(t *testing.T) {
	config := Config{Worlds: 3, Agents: 4, Settings: core.Values{"PELLET_COUNT": 4}}
	alone := start(t, config)
	config.Threads = 3
	shared := start(t, config)
	shared.play(9, 10)
	shared.Reset(0, shared.result)
	if !reflect.DeepEqual(alone.play(1, 50), shared.play(1, 50)) {
		t.Error("seed 0 gave two runs")
	}
	alone.Reset(1, alone.result)
	shared.Reset(2, shared.result)
	if census := alone.worlds[2].game.Census(); len(alone.worlds[2].game.Cells(nil))-census.Moving > 4 || reflect.DeepEqual(alone.result, shared.result) {
		t.Error("a reset lost its seed or its settings")
	}
}

func TestASnapshotHasTheSameFutureInAnyWorld(t *testing.T) {
	r := start(t, Config{Worlds: 2, Agents: 3, MaxSteps: 25})
	r.play(1, 20)
	saved, half := r.Save(0, nil), len(r.result.Observations)/2
	want := slices.Clone(r.play(2, 30).Observations[:half])
	r.Restore(0, saved)
	r.Restore(1, saved)
	if got := r.play(2, 30).Observations; !slices.Equal(got[:half], want) || !slices.Equal(got[half:], want) {
		t.Error("a restored world went another way")
	}
}

func TestStepsAndSnapshotsAllocateNothing(t *testing.T) {
	for _, observation := range []Observation{Features, Grid} {
		r := start(t, Config{Worlds: 2, Agents: 8, MaxSteps: 40, Senses: Senses{Observation: observation}})
		saved := r.Save(0, nil)
		if allocations := testing.AllocsPerRun(4, func() {
			r.Restore(1, saved)
			r.play(1, 100)
			r.Save(1, saved)
		}); allocations != 0 {
			t.Errorf("observation %d: %v allocations", observation, allocations)
		}
		if low, high := slices.Min(r.result.Observations), slices.Max(r.result.Observations); !(low >= -1 && high == 1) {
			t.Errorf("observation %d runs from %v to %v", observation, low, high)
		}
	}
}

// empty holds one agent, of mass 400, and nothing else.
func empty(t *testing.T, config Config) (r *trial, x, y float32) {
	config.Settings = core.Values{"BOTS": 0, "PELLET_COUNT": 0, "VIRUS_COUNT": 0, "MAP_HW": 1e5, "MAP_HH": 1e5}
	r = start(t, config)
	x, y = r.worlds[0].agents[0].centre()
	return r, x, y
}

func TestALifeEndsWithItsMassOrItsStepsAndTheNextStepStartsAnother(t *testing.T) {
	r, x, y := empty(t, Config{MaxSteps: 3})
	w := &r.worlds[0]
	expect := func(alive, reward float32, terminated, truncated bool) {
		t.Helper()
		r.actions[0] = float32(math.NaN())
		r.Step(r.actions, r.result)
		got := r.result
		if got.Observations[0] != alive || math.Abs(float64(got.Rewards[0]-reward)) > 0.01 || got.Terminated[0] != terminated || got.Truncated[0] != truncated {
			t.Fatalf("alive %v, reward %v, terminated %v, truncated %v", got.Observations[0], got.Rewards, got.Terminated, got.Truncated)
		}
	}
	w.game.Place(cells.Cell{Kind: cells.KindPellet, X: x, Y: y, R: 30})
	expect(1, 9, false, false)
	w.game.Place(cells.Cell{Player: w.door.Join(), X: x, Y: y, R: 600})
	expect(0, -409, true, false)
	expect(1, 0, false, false)
	expect(1, 0, false, false)
	expect(1, 0, false, false)
	expect(1, 0, false, true)
	expect(1, 0, false, false)
}

func TestFeaturesListTheNearestCellsThatBruteForceFinds(t *testing.T) {
	for _, pellets := range []int{30, 500, 5000} {
		r := start(t, Config{Agents: 6, Settings: core.Values{"PELLET_COUNT": pellets}})
		r.play(1, 40)
		for i, a := range r.worlds[0].agents {
			x, y := a.centre()
			game, features := r.worlds[0].game, r.result.Observations[i*Features.Size()+ownFeatures:]
			rivals := slices.DeleteFunc(game.Look(nil, a.view, 1<<cells.KindPlayer), func(c cells.Cell) bool { return c.Player == a.id })
			for sort, seen := range [][]cells.Cell{game.Look(nil, a.view, foodKinds), rivals, game.Look(nil, a.view, 1<<cells.KindVirus)} {
				distance := func(c cells.Cell) float32 { return core.Length(c.X-x, c.Y-y) }
				slices.SortFunc(seen, func(p, q cells.Cell) int { return cmp.Compare(distance(p), distance(q)) })
				for k := range []int{nearestFood, nearestRivals, nearestSpikes}[sort] {
					var wantX, wantY float32
					if k < len(seen) && a.mass > 0 {
						wantX, wantY = core.Clamp((seen[k].X-x)/a.reach(), -1, 1), core.Clamp((seen[k].Y-y)/a.reach(), -1, 1)
					}
					if core.Length(features[0]-wantX, features[1]-wantY) > 1e-4 {
						t.Errorf("%d pellets: agent %d has cell %d of sort %d at %v, want %v, %v", pellets, i, k, sort, features[:2], wantX, wantY)
					}
					features = features[cellFeatures:]
				}
			}
		}
	}
}

func TestEachSortOfCellHasItsPlace(t *testing.T) {
	look := func(observation Observation) []float32 {
		r, x, y := empty(t, Config{Senses: Senses{Observation: observation}})
		w := &r.worlds[0]
		w.game.Place(cells.Cell{Kind: cells.KindPellet, X: x + 1400, Y: y + 100, R: 50})
		w.game.Place(cells.Cell{Kind: cells.KindVirus, X: x + 100, Y: y - 2700, R: 200})
		w.game.Place(cells.Cell{Player: w.door.Join(), X: x - 2700, Y: y + 100, R: 600})
		r.Step(r.actions, r.result)
		return r.result.Observations
	}
	features := look(Features)
	for slot, want := range map[int][3]float32{0: {1400, 100, 0.2}, 8: {-2700, 100, 0.75}, 16: {100, -2700, 0.5}, 20: {0, 0, 0.5}, 1: {}} {
		got := features[ownFeatures+cellFeatures*slot:]
		if core.Length(got[0]*5200-want[0], got[1]*5200-want[1]) > 1 || got[2] != want[2] {
			t.Errorf("slot %d is %v, want %v over a reach of 5200", slot, got[:3], want)
		}
	}
	grid := look(Grid)
	for at, want := range map[[3]int]float32{
		{foodChannel, 16, 20}: 0.25, {spikeChannel, 7, 16}: 1, {biggerChannel, 17, 8}: 1, {biggerChannel, 16, 4}: 0, {smallerChannel, 16, 7}: 0,
	} {
		if got := grid[(at[0]*gridSide+at[1])*gridSide+at[2]]; got != want {
			t.Errorf("channel, row and column %v is %v, want %v", at, got, want)
		}
	}
}

func TestABadConfigNamesItsFault(t *testing.T) {
	for want, config := range map[string]Config{
		"worlds is 5000": {Worlds: 5000}, "agents is -1": {Agents: -1}, "steps is -2": {MaxSteps: -2}, `no mode "go"`: {Mode: "go"},
		"PELLET_COUNT": {Settings: core.Values{"PELLETS": 1}}, "no observation": {Senses: Senses{Observation: 7}},
	} {
		if _, err := New(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnAgentPlaysInALiveRoom(t *testing.T) {
	host, err := server.New(server.Config{Logger: slog.New(slog.DiscardHandler), Rooms: []server.Room{
		{Name: "ffa", Game: cells.Definition(), Settings: core.Values{"BOTS": 0, "VIRUS_COUNT": 0, "MAX_CELL_PER_TICK": 5000}},
		{Name: "gems", Game: gems.Definition()},
	}})
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	served, address := make(chan error), "http://"+listener.Addr().String()
	go func() { served <- host.Serve(ctx, listener, nil) }()
	defer func() { stop(); <-served }()

	if _, err := Join(t.Context(), address, client.Options{Room: "gems"}, Senses{}); err == nil {
		t.Error("an agent joined another game")
	}
	live, err := Join(t.Context(), address, client.Options{Room: "ffa"}, Senses{})
	if err != nil {
		t.Fatal(err)
	}
	defer live.Close()
	result, action := NewResult(1, Features), make([]float32, ActionSize)
	for steps := 0; result.Rewards[0] < 1; steps++ {
		copy(action, result.Observations[ownFeatures:][:2])
		if err := live.Step(action, result); err != nil || steps == 1000 {
			t.Fatal("the agent found no food:", err)
		}
	}
	stop()
	for live.Step(action, result) == nil { // The server's going must end it.
	}
}

func BenchmarkStep(b *testing.B) {
	r := start(b, Config{Worlds: 4, Agents: 16, MaxSteps: 1000})
	for seed := uint64(0); b.Loop(); seed++ {
		r.play(seed, 1)
	}
	b.ReportMetric(float64(b.N*r.Len())/b.Elapsed().Seconds(), "agent-steps/s")
}
