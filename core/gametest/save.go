package gametest

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

// mirror repeats each change of a run in a second world, which it saves and loads
// at random moments. The run's own world is never saved, so it shows what must happen.
type mirror struct {
	*run
	t      *testing.T
	twin   *core.World
	chance core.Rand
	fixed  map[pool.ID]core.Entity
}

// ConformSaves plays so many steps, and saves and loads the world at random moments, on any thread
// count. It checks that the hash, the scene, the views and the standings stay those of a world
// that was never saved. Conform includes it; call it to try other settings or for longer.
func ConformSaves(t *testing.T, c Case, steps int) {
	t.Helper()
	const seed = 7
	m := &mirror{
		run: c.start(t, seed, nil), twin: c.start(t, seed, nil).world,
		t: t, chance: core.NewRand(seed, 2), fixed: map[pool.ID]core.Entity{},
	}
	if !m.world.CanSave() {
		t.Fatal("the game cannot be saved: it needs Definition.Load, and must be a core.Saver")
	}
	m.commands, m.world.Log = c.Definition.Commands, m.repeat
	m.compareChanges()
	m.reload()
	for range steps {
		m.act()
		m.tune()
		m.step()
		m.keepSaves()
		m.world.Scene().Clear()
	}
	m.reload()
}

func (m *mirror) tune() {
	if len(m.Tunes) == 0 || m.side.Below(40) != 0 {
		return
	}
	values, err := m.resolve(m.Tunes[m.side.Below(len(m.Tunes))])
	if err != nil || !m.world.Tune(values) {
		m.t.Fatalf("one of Case.Tunes was refused (%v)", err)
	}
}

func (m *mirror) repeat(change core.Change) {
	m.twin.Apply(change)
	m.compareChanges()
	odds := 300 // One change in so many is followed by a save.
	switch change.Kind {
	case core.ChangeInput:
	case core.ChangeStep:
		m.compareState("a step after loading")
	case core.ChangeSettings:
		m.values = change.Values
		fallthrough
	default:
		odds = 8 // The rarer changes are those that leave a world in an unusual state.
	}
	if m.chance.Below(odds) == 0 {
		m.reload()
	}
}

// compareChanges checks and clears what the last change noted in both scenes.
func (m *mirror) compareChanges() {
	want, got := m.world.Scene(), m.twin.Scene()
	if !slices.Equal(got.Fixed, want.Fixed) || !slices.Equal(got.Eaten, want.Eaten) || !slices.Equal(got.Events, want.Events) {
		m.t.Fatalf("after loading, a change gave\n%v %v %v, want\n%v %v %v", got.Fixed, got.Eaten, got.Events, want.Fixed, want.Eaten, want.Events)
	}
	applyFixed(m.fixed, want.Fixed)
	want.Fixed, want.Eaten, want.Events = want.Fixed[:0], want.Eaten[:0], want.Events[:0]
	got.Clear()
}

func applyFixed(fixed map[pool.ID]core.Entity, changes []core.FixedChange) {
	for _, change := range changes {
		if fixed[change.ID] = change.Entity; change.Gone {
			delete(fixed, change.ID)
		}
	}
}

func (m *mirror) reload() {
	data := m.twin.Save(nil)
	m.compareChanges()
	m.compareState("saving")
	executors := [...]core.Executor{nil, backwards{}}
	loaded, err := core.LoadWorld(m.Definition, m.values, data, executors[m.chance.Below(len(executors))])
	if err != nil {
		m.t.Fatalf("a saved world does not load: %v", err)
	}
	clear(data) // The world must not keep it.
	fixed := map[pool.ID]core.Entity{}
	if applyFixed(fixed, loaded.Scene().Fixed); !maps.Equal(fixed, m.fixed) {
		m.t.Fatalf("Load placed %d fixed entities, which are not the %d that the world had", len(fixed), len(m.fixed))
	}
	loaded.Scene().Clear()
	m.twin = loaded
	m.compareState("loading")
}

func (m *mirror) compareState(after string) {
	want, got := m.world.Game(), m.twin.Game()
	differs := func(what string) {
		m.t.Fatalf("%s changed %s: is a field missing from the save?", after, what)
	}
	if got.Hash() != want.Hash() {
		differs("the hash")
	}
	if !slices.Equal(got.Standings(nil), want.Standings(nil)) {
		differs("the standings")
	}
	for _, id := range m.world.People() {
		a, b := Arena{m.twin}.View(id), Arena{m.world}.View(id)
		if a.Box != b.Box || !bytes.Equal(a.Own, b.Own) {
			differs("a view")
		}
	}
	a, b := shown(m.twin), shown(m.world)
	if !slices.Equal(a.ID, b.ID) || !slices.Equal(a.Kind, b.Kind) || !slices.Equal(a.Owner, b.Owner) ||
		!slices.Equal(a.X, b.X) || !slices.Equal(a.Y, b.Y) || !slices.Equal(a.Size, b.Size) || !slices.Equal(a.Extra, b.Extra) {
		differs("what Show lists")
	}
}

// shown returns what a world shows, which lasts until it next does, and leaves the rest of its scene alone.
func shown(w *core.World) core.Columns {
	w.Game().Show()
	scene := w.Scene()
	moving, emptied := scene.Moving, core.Scene{Moving: scene.Moving}
	emptied.Clear()
	scene.Moving = emptied.Moving
	return moving
}

// saves tries the first mode for longer than the others.
func (c Case) saves(t *testing.T) {
	if ConformSaves(t, c, goldenSteps/3); testing.Short() {
		return
	}
	for _, mode := range c.Definition.Modes {
		c.Mode, c.Tunes = mode.Name, nil
		if _, err := c.resolve(nil); err == nil { // Case.Changes may not go with every mode.
			t.Run(mode.Name, func(t *testing.T) { ConformSaves(t, c, shortSteps/2) })
		}
	}
}

// loadsAgain checks that the run's world, if it can be saved, loads with the same hash.
func (r *run) loadsAgain(t *testing.T) {
	t.Helper()
	if !r.world.CanSave() {
		return
	}
	loaded, err := core.LoadWorld(r.Definition, r.values, r.world.Save(nil), nil)
	if err != nil || loaded.Game().Hash() != r.world.Game().Hash() {
		t.Errorf("the saved world does not load, or has another hash (error: %v)", err)
	}
}

func (c Case) savesWithoutAllocating(t *testing.T) {
	r := c.start(t, 3, nil)
	r.play(t, shortSteps)
	data := r.world.Save(nil)
	if allocations := testing.AllocsPerRun(10, func() { data = r.world.Save(data[:0]) }); allocations != 0 {
		t.Errorf("saving allocates %v times: reuse the memory, or set Case.Allocates", allocations)
	}
}

// refusesDamage cuts a save short, and changes single bytes of it. FuzzLoad looks further.
func (c Case) refusesDamage(t *testing.T) {
	const cuts, changes = 20, 80
	r := c.start(t, 8, nil)
	r.play(t, 2*shortSteps)
	data := r.world.Save(nil)
	for i := range cuts {
		size := len(data) - 1 - i*len(data)/cuts
		if _, err := core.LoadWorld(c.Definition, r.values, data[:size], nil); err == nil {
			t.Errorf("a save of %d bytes loads when it is cut to %d", len(data), size)
		}
	}
	for range changes {
		damaged := bytes.Clone(data)
		damaged[r.side.Below(len(data))] ^= 1 << r.side.Below(8)
		c.survives(t, r.values, damaged)
	}
}

// survives loads any data and, if that works, plays on.
func (c Case) survives(t *testing.T, values core.Values, data []byte) {
	const steps = 8
	def, returned := c.Definition, true
	def.Load = func(config core.Config, data []byte) (core.Game, error) {
		returned = false
		game, err := c.Definition.Load(config, data)
		returned = true
		return game, err
	}
	world, err := core.LoadWorld(def, values, data, nil)
	if !returned {
		t.Fatal(err)
	}
	if err != nil {
		return
	}
	r := c.resume(world, values)
	r.commands = def.Commands
	for step := range steps {
		r.look()
		world.Scene().Clear()
		if step == steps/2 && len(r.people) > 0 {
			r.leave()
		}
		r.act()
		r.step()
	}
}

// FuzzLoad gives the game damaged saves. Each must be refused, or give a world that plays on without a panic.
//
//	func FuzzLoad(f *testing.F) { gametest.FuzzLoad(f, gametest.Case{Definition: definition}) }
func FuzzLoad(f *testing.F, c Case) {
	r := c.start(f, 9, nil)
	r.commands = c.Definition.Commands
	for range 3 {
		f.Add(r.world.Save(nil), uint32(0), uint32(0))
		r.play(f, 2*shortSteps)
	}
	// The fuzzer's own changes mostly shift the data, which then fails early. Flipping bits in place gets further.
	f.Fuzz(func(t *testing.T, data []byte, at, flips uint32) {
		data = bytes.Clone(data)
		for i := 0; i < 4 && len(data) > 0; i++ {
			data[(uint64(at)*2654435761+uint64(i))%uint64(len(data))] ^= byte(flips >> (8 * i))
		}
		c.survives(t, r.values, data)
	})
}
