package train

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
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
	t.Cleanup(func() {
		if err := env.Close(); err != nil {
			t.Error(err)
		}
	})
	return &trial{env, config.NewResult(env.Len()), make([]float32, env.Len()*config.ActionSize())}
}

// play gives every world the same random actions.
func (r *trial) play(seed uint64, steps int) *Result {
	random, perWorld := core.NewRand(seed, 0), r.config.Agents*r.config.ActionSize()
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
	if census := alone.worlds[2].Census(); len(alone.worlds[2].Cells(nil))-census.Moving > 4 || reflect.DeepEqual(alone.result, shared.result) {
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
		r.play(1, 100)
		first, last := r.Save(0, nil), r.Save(1, nil)
		// Every run plays the same steps, so only the first, which is not counted, makes the worlds grow.
		if allocations := testing.AllocsPerRun(4, func() {
			r.Restore(0, first)
			r.Restore(1, first)
			r.play(1, 100)
			r.Save(1, last)
		}); allocations != 0 {
			t.Errorf("observation %d: %v allocations", observation, allocations)
		}
		if low, high := slices.Min(r.result.Observations), slices.Max(r.result.Observations); !(low >= -1 && high == 1) {
			t.Errorf("observation %d runs from %v to %v", observation, low, high)
		}
	}
}

// empty holds agents of mass 400, and nothing else. It returns the first one's place.
func empty(t *testing.T, config Config) (r *trial, x, y float32) {
	settings := core.Values{"BOTS": 0, "PELLET_COUNT": 0, "VIRUS_COUNT": 0, "MAP_HW": 1e5, "MAP_HH": 1e5}
	maps.Copy(settings, config.Settings)
	config.Settings = settings
	r = start(t, config)
	return r, r.worlds[0].agents[0].x, r.worlds[0].agents[0].y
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
	w.Place(cells.Cell{Kind: cells.KindPellet, X: x, Y: y, R: 30})
	expect(1, 9, false, false)
	w.Place(cells.Cell{Player: w.host.Join(), X: x, Y: y, R: 600})
	expect(0, -409, true, false)
	expect(1, 0, false, false)
	expect(1, 0, false, false)
	expect(1, 0, false, false)
	expect(1, 0, false, true)
	expect(1, 0, false, false)
}

func TestFeaturesListTheNearestCellsThatBruteForceFinds(t *testing.T) {
	for pellets, teams := range map[int]int{30: 0, 500: 3, 5000: 0} {
		r := start(t, Config{Agents: 6, Settings: core.Values{"PELLET_COUNT": pellets, "TEAMS": teams}})
		r.play(1, 40)
		for i, a := range r.worlds[0].agents {
			x, y := a.x, a.y
			game, features := r.worlds[0].Game, r.result.Observations[i*Features.Size()+ownFeatures:]
			rivals := slices.DeleteFunc(game.Look(nil, a.view, 1<<cells.KindPlayer), func(c cells.Cell) bool { return a.isFriend(c.Player) })
			friends := slices.DeleteFunc(game.Look(nil, a.view, 1<<cells.KindPlayer), func(c cells.Cell) bool { return !a.isFriend(c.Player) })
			for sort, seen := range [][]cells.Cell{game.Look(nil, a.view, foodKinds), rivals, game.Look(nil, a.view, 1<<cells.KindVirus), friends} {
				distance := func(c cells.Cell) float32 { return core.Length(c.X-x, c.Y-y) }
				slices.SortFunc(seen, func(p, q cells.Cell) int { return cmp.Compare(distance(p), distance(q)) })
				for k := range []int{nearestFood, nearestRivals, nearestSpikes, nearestOwn}[sort] {
					isShown := func(c cells.Cell) bool { // Cells at one distance may come in any order.
						return abs(distance(c)-distance(seen[k])) < 0.1 && core.Length(features[0]-unit((c.X-x)/a.reach), features[1]-unit((c.Y-y)/a.reach)) < 1e-4
					}
					if used := k < len(seen) && a.Mass > 0; used && !slices.ContainsFunc(seen, isShown) || !used && features[2] != 0 {
						t.Errorf("%d pellets: agent %d has cell %d of sort %d at %v", pellets, i, k, sort, features[:2])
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
		w.Place(cells.Cell{Kind: cells.KindPellet, X: x + 1400, Y: y + 100, R: 50})
		w.Place(cells.Cell{Kind: cells.KindVirus, X: x + 100, Y: y - 2700, R: 200})
		w.Place(cells.Cell{Player: w.host.Join(), X: x - 2700, Y: y + 100, R: 600})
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
		if got := grid[(at[0]*32+at[1])*32+at[2]]; got != want {
			t.Errorf("channel, row and column %v is %v, want %v", at, got, want)
		}
	}
}

func TestAnImageIsTheGridInBytesAtAnySize(t *testing.T) {
	for _, size := range []int{1, 37, 84} {
		grid := start(t, Config{Senses: Senses{Observation: Grid, GridSize: size}}).play(1, 20).Observations
		image := start(t, Config{Senses: Senses{Observation: Image, GridSize: size}}).play(1, 20).Pixels
		if len(image) != 5*size*size || slices.Max(image) != 255 || !slices.EqualFunc(grid, image, func(g float32, b uint8) bool { return min(256*g, 255) == float32(b) }) {
			t.Errorf("they differ at the size %d", size)
		}
	}
}

func TestVelocitiesAndMergeTimersFollowTheCells(t *testing.T) {
	const velocities, timers = 78 + 2*20, 78 + 48
	r, x, _ := empty(t, Config{Senses: Senses{Velocities: true, MergeTimers: true}, Settings: core.Values{"PLAYER_MERGE_TIME": 3, "PLAYER_MERGE_INCREASE": 0}})
	a, seen := &r.worlds[0].agents[0], r.result.Observations
	r.actions[0] = 1
	r.Step(r.actions, r.result)
	if want := (a.x - x) * 20 / a.reach; want <= 0 || abs(seen[velocities]-want) > 1e-4 || seen[velocities+1] != 0 || seen[timers+4] != 0 {
		t.Errorf("one cell has the velocity %v, want %v, and the timers %v", seen[velocities:][:2], want, seen[timers:])
	}
	r.actions[2] = 1
	r.Step(r.actions, r.result)
	r.actions[2] = 0
	// The new half is 60 ms old, and the other 60 ms for each of its three ticks.
	if got := slices.Sorted(slices.Values(seen[timers:])); abs(got[2]-0.94) > 1e-4 || abs(got[3]-0.98) > 1e-4 || got[4] != got[3] || got[1] != 0 {
		t.Errorf("two cells have the timers %v", seen[timers:])
	}
	for range 49 {
		r.Step(r.actions, r.result)
	}
	if slices.Max(seen[timers:]) != 0 {
		t.Errorf("after 3 s the timers are %v", seen[timers:])
	}
}

func TestButtonsSwitchHalvesAndLockTheLine(t *testing.T) {
	r, _, _ := empty(t, Config{Senses: Senses{Buttons: []Button{Switch, Lock, Split}}})
	press := func(action ...float32) (cells, second, share, locked float32) {
		r.Step(action, r.result)
		seen := r.result.Observations
		return 1 / seen[3], seen[78], seen[79], seen[82]
	}
	if cells, second, share, locked := press(1, 0, 1, 0, 0); cells != 2 || second != 1 || share != 0.5 || locked != 0 {
		t.Errorf("with a new half: %v", r.result.Observations[78:])
	}
	if cells, _, _, locked := press(1, 0, 0, 1, 1); cells != 3 || locked != 1 {
		t.Errorf("after a lock and a split: %v", r.result.Observations[78:])
	}
	if _, second, _, locked := press(1, 0, 1, 0, 0); second != 0 || locked != 0 {
		t.Errorf("back in the first half: %v", r.result.Observations[78:])
	}
}

func TestEveryKernelFindsTheSameNearestCells(t *testing.T) {
	random := core.NewRand(1, 0)
	for trial := range 2000 {
		var c asm.Circles
		spread := float32(int(1) << (trial % 9)) // The small ones give many ties, and the large ones few cells in view.
		for range random.Below(150) {
			c.Append(float32(int(random.Between(-spread, spread))), float32(int(random.Between(-spread, spread))), random.Between(0, 9), 0)
		}
		s, among := search{x: 1, halfWidth: 40, halfHeight: 25}, indexRange{random.Below(c.Len()/3 + 1), c.Len() - random.Below(c.Len()/3+1)}
		for _, count := range []int{4, 8} {
			if want := slices.Clone(s.nearestGo(&c, among, count)); !slices.Equal(s.nearest(&c, among, count), want) {
				t.Fatalf("trial %d: found %v, want %v", trial, s.nearest(&c, among, count), want)
			}
		}
	}
}

func TestABadConfigNamesItsFault(t *testing.T) {
	for want, config := range map[string]Config{
		"worlds is 5000": {Worlds: 5000}, "agents is -1": {Agents: -1}, "steps is -2": {MaxSteps: -2}, `no mode "go"`: {Mode: "go"},
		"PELLET_COUNT": {Settings: core.Values{"PELLETS": 1}}, "no observation": {Senses: Senses{Observation: 7}},
		"listed twice": {Senses: Senses{Buttons: []Button{Lock, Lock}}}, "only features": {Senses: Senses{Observation: Grid, Velocities: true}},
	} {
		if _, err := New(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// BenchmarkStep has the shapes of cmd/python/examples/speed.py, without Python.
func BenchmarkStep(b *testing.B) {
	const steps = 2000
	for _, shape := range [][2]int{{1, 1}, {16, 1}, {8, 8}, {4, 16}, {2, 32}, {1, 64}} {
		b.Run(fmt.Sprintf("%dx%d", shape[0], shape[1]), func(b *testing.B) {
			r := start(b, Config{Worlds: shape[0], Agents: shape[1], MaxSteps: steps})
			random, actions := core.NewRand(0, 0), make([]float32, steps*len(r.actions))
			for i := range actions {
				actions[i] = random.Between(-1, 1)
			}
			for b.Loop() {
				b.StopTimer()
				r.Reset(0, r.result)
				b.StartTimer()
				for step := range slices.Chunk(actions, len(r.actions)) {
					r.Step(step, r.result)
				}
			}
			b.ReportMetric(float64(b.N*steps*r.Len())/b.Elapsed().Seconds(), "agent-steps/s")
		})
	}
}
