package gametest

import (
	"maps"
	"math"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

const mostPeople = 6

// run is a world that people join, play in and leave at random.
type run struct {
	world  *core.World
	spec   core.Spec
	input  func(*core.Rand) core.Input
	rand   core.Rand
	people []core.PlayerID
	views  [mostPeople]core.View
	rows   []core.Standing
	placed map[uint16]pool.ID
}

func (c Case) resolve(changes core.Values) (core.Values, error) {
	all := core.Values{}
	maps.Copy(all, c.Changes)
	maps.Copy(all, changes)
	return c.Definition.Resolve("", all)
}

func (c Case) start(t *testing.T, seed uint64, changes core.Values) *run {
	t.Helper()
	values, err := c.resolve(changes)
	if err != nil {
		t.Fatal(err)
	}
	r := &run{
		world: core.NewWorld(c.Definition, values, seed, nil), input: c.Input, rand: core.NewRand(0, 0),
		people: make([]core.PlayerID, 0, mostPeople), rows: make([]core.Standing, 0, 256), placed: map[uint16]pool.ID{},
	}
	r.spec = r.world.Game().Spec()
	// The scene's lists grow to the busiest tick, which is no fault of the game's.
	scene := r.world.Scene()
	scene.Fixed, scene.Eaten, scene.Events = roomy(scene.Fixed), roomy(scene.Eaten), roomy(scene.Events)
	m := &scene.Moving
	*m = core.Columns{
		ID: roomy(m.ID), Kind: roomy(m.Kind), Owner: roomy(m.Owner),
		X: roomy(m.X), Y: roomy(m.Y), Size: roomy(m.Size), Extra: roomy(m.Extra),
	}
	for i := range r.views {
		r.views[i].Own = make([]byte, 0, core.MaxOwnBytes)
	}
	return r
}

func roomy[T any](list []T) []T { return append(make([]T, 0, 4096), list...) }

// play checks the world after each step, and returns its hash.
func (r *run) play(t *testing.T, steps int) uint64 {
	t.Helper()
	for step := range steps {
		r.step()
		r.look()
		if r.check(t); t.Failed() {
			t.Fatalf("at step %d", step)
		}
		r.world.Scene().Clear()
	}
	return r.world.Game().Hash()
}

func (r *run) step() {
	if len(r.people) > 0 && r.rand.Below(100) == 0 {
		r.world.Leave(r.people[0])
		r.people = r.people[:copy(r.people, r.people[1:])]
	}
	for len(r.people) < min(mostPeople, r.spec.Seats) {
		id := r.world.Join()
		if id == 0 {
			break
		}
		r.people = append(r.people, id)
	}
	for _, id := range r.people {
		for range r.rand.Below(4) {
			r.world.Input(id, r.drawInput())
		}
	}
	dtMs := r.spec.StepMs
	if r.rand.Below(50) == 0 {
		dtMs = float64(r.rand.Between(0.01, core.MaxStepMs))
	}
	r.world.Step(dtMs)
}

func (r *run) drawInput() core.Input {
	in := r.input(&r.rand)
	switch r.rand.Below(40) {
	case 0, 1:
		in.Action = core.ActionSpawn
	case 2:
		in.Action, in.Arg = core.ActionSpectate, uint16(r.rand.Below(20))
	case 3:
		bits := r.rand.Uint64()
		in = core.Input{
			X: math.Float32frombits(uint32(bits)), Y: math.Float32frombits(uint32(bits >> 32)),
			Held: uint8(bits), Action: core.Action(bits >> 8), Arg: uint16(bits >> 16),
		}
	}
	return in
}

// look reads all that a host would.
func (r *run) look() {
	game := r.world.Game()
	game.Show()
	for i, id := range r.people {
		r.views[i].Own = r.views[i].Own[:0]
		game.View(id, &r.views[i])
	}
	r.rows = game.Standings(r.rows[:0])
}
