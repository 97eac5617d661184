package gametest

import (
	"maps"
	"math"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

const maxPeople = 6

// run is a world that people join, play in and leave at random.
type run struct {
	Case
	world  *core.World
	spec   core.Spec
	values core.Values
	// rand draws the leaves, inputs and steps, and side all else.
	rand, side core.Rand
	commands   []core.CommandDef
	people     []core.PlayerID
	guests     map[core.PlayerID]string
	saved      map[string][]byte
	fault      error

	views  [maxPeople]core.View
	rows   []core.Standing
	placed map[int]pool.ID
}

func (c Case) resolve(changes core.Values) (core.Values, error) {
	all := core.Values{}
	maps.Copy(all, c.Changes)
	maps.Copy(all, changes)
	return c.Definition.Resolve(c.Mode, all)
}

func (c Case) start(t testing.TB, seed uint64, changes core.Values) *run {
	t.Helper()
	return c.startOn(t, seed, changes, nil)
}

func (c Case) startOn(t testing.TB, seed uint64, changes core.Values, executor core.Executor) *run {
	t.Helper()
	values, err := c.resolve(changes)
	if err != nil {
		t.Fatal(err)
	}
	r := c.resume(core.NewWorld(c.Definition, values, seed, executor), values)
	if err := r.spec.Validate(); err != nil {
		t.Fatalf("%s cannot run: %v", c.Definition.Name, err)
	}
	if c.Definition.Spec != nil && c.Definition.Spec(values) != r.spec {
		t.Fatalf("Definition.Spec gives %+v, but Game.Spec gives %+v", c.Definition.Spec(values), r.spec)
	}
	return r
}

// resume plays on in a world, with those who are seated in it.
func (c Case) resume(world *core.World, values core.Values) *run {
	r := &run{
		Case: c, world: world, spec: world.Game().Spec(), values: values, rand: core.NewRand(0, 0), side: core.NewRand(0, 1),
		people: make([]core.PlayerID, 0, maxPeople), rows: make([]core.Standing, 0, 256), placed: map[int]pool.ID{},
		guests: map[core.PlayerID]string{}, saved: map[string][]byte{},
	}
	seated := world.People()
	r.people = append(r.people, seated[:min(len(seated), maxPeople)]...)
	if r.Input == nil {
		r.Input = r.anyInput
	}
	// The scene's lists grow to the busiest tick, which is no fault of the game's.
	scene := r.world.Scene()
	scene.Fixed, scene.Eaten, scene.Events = preallocated(scene.Fixed), preallocated(scene.Eaten), preallocated(scene.Events)
	scene.Outbox.Messages = preallocated(scene.Outbox.Messages)
	m := &scene.Moving
	*m = core.Columns{
		ID: preallocated(m.ID), Kind: preallocated(m.Kind), Owner: preallocated(m.Owner),
		X: preallocated(m.X), Y: preallocated(m.Y), Size: preallocated(m.Size), Extra: preallocated(m.Extra),
	}
	for i := range r.views {
		r.views[i].Own = make([]byte, 0, core.MaxOwnBytes)
	}
	return r
}

func preallocated[T any](list []T) []T { return append(make([]T, 0, 4096), list...) }

// play checks the world after each step, and returns its hash.
func (r *run) play(t testing.TB, steps int) uint64 {
	t.Helper()
	for step := range steps {
		r.act()
		r.step()
		r.keepSaves()
		r.look()
		if r.check(t); t.Failed() {
			t.Fatalf("at step %d", step)
		}
		r.world.Scene().Clear()
	}
	return r.world.Game().Hash()
}

// act makes all the changes that come between two steps.
func (r *run) act() {
	if len(r.people) > 0 && r.rand.Below(100) == 0 {
		r.leave()
	}
	r.seatPeople()
	r.sendInputs()
	r.sendMessages()
	r.giveCommand()
}

func (r *run) leave() {
	r.world.Leave(r.people[0])
	r.keepSaves()
	r.people = r.people[:copy(r.people, r.people[1:])]
}

func (r *run) seatPeople() {
	for len(r.people) < min(maxPeople, r.spec.Seats) {
		id := r.join()
		if id == 0 {
			break
		}
		r.people = append(r.people, id)
	}
}

func (r *run) sendInputs() {
	for _, id := range r.people {
		for range r.rand.Below(4) {
			r.world.Input(id, r.drawInput())
		}
	}
}

func (r *run) step() {
	dtMs := r.spec.StepMs
	if r.rand.Below(50) == 0 {
		dtMs = float64(r.rand.Between(0.01, core.MaxStepMs))
	}
	r.world.Step(dtMs)
}

func (r *run) anyInput(random *core.Rand) core.Input {
	in := AnyKeys(random)
	in.X, in.Y = random.Between(-r.spec.HalfWidth, r.spec.HalfWidth), random.Between(-r.spec.HalfHeight, r.spec.HalfHeight)
	return in
}

func (r *run) drawInput() core.Input {
	in := r.Input(&r.rand)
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
