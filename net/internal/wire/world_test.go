package wire

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

// toyWorld is a restless world that does all that a game may do to a scene.
type toyWorld struct {
	*rand.Rand
	spec   core.Spec
	ids    *pool.IDs
	things []thing
	scene  core.Scene
	frame  *Frame
	timeMs int64
	// lives counts the entities that viewers can tell apart, and eaters has who ate each.
	lives  int
	eaters map[int]uint16
	// crumbs makes nearly every entity small and fixed.
	crumbs bool
}

type thing struct {
	core.Entity
	life          int
	fixed, hidden bool
	vx, vy        float32
}

func newToyWorld(seed uint64, slots int, executor core.Executor) *toyWorld {
	w := &toyWorld{Rand: rand.New(rand.NewPCG(seed, 1)), ids: pool.NewIDs(slots), eaters: map[int]uint16{}}
	quantum := []float32{1, 0.25, 0.1}[seed%3]
	half := float32(quantum * []float32{300, 5000, 40_000, 1_000_000}[seed%4])
	w.spec = core.Spec{Slots: slots, HalfWidth: half, HalfHeight: half / 2, Quantum: quantum}
	w.frame, w.timeMs = NewFrame(w.spec, executor), 1<<32-200
	return w
}

func (w *toyWorld) oneIn(n int) bool { return w.IntN(n) == 0 }

// within returns a number from -limit to limit. Coarse ones make edges meet exactly.
func (w *toyWorld) within(limit float32) float32 {
	if w.oneIn(3) {
		return float32(limit * float32(w.IntN(17)-8) / 8)
	}
	return limit * float32(w.IntN(2001)-1000) / 1000
}

// nudge returns a few quanta as often as it does hundreds.
func (w *toyWorld) nudge() float32 { return w.within(w.spec.Quantum * float32(int(1)<<w.IntN(11))) }

func (w *toyWorld) newLife() int {
	w.lives++
	return w.lives
}

func (w *toyWorld) spawn() {
	half := w.spec.HalfWidth
	t := thing{life: w.newLife(), fixed: w.oneIn(2), Entity: core.Entity{
		ID: w.ids.Take(), Kind: uint8(w.IntN(3) * 7), Owner: core.PlayerID(w.IntN(4) * 21845),
		X: w.within(half * 1.25), Y: w.within(half), Size: half / []float32{1, 8, 64, 64, 128, 128, 1000, 1000}[w.IntN(8)],
	}}
	if t.ID == 0 {
		return
	}
	if w.crumbs && !w.oneIn(50) {
		t.fixed, t.Size = true, half/256
	}
	if w.oneIn(5) {
		t.Extra = w.Uint32()
	}
	if t.fixed {
		w.scene.Place(t.Entity)
	}
	w.things = append(w.things, t)
}

func (w *toyWorld) kill(i int) {
	t := w.things[i]
	if eater := w.things[w.IntN(len(w.things))].ID; w.oneIn(2) && !t.hidden {
		w.scene.Eat(t.ID, eater)
		w.eaters[t.life] = uint16(eater.Slot())
	}
	if t.fixed {
		w.scene.Remove(t.ID)
	}
	w.ids.Release(t.ID)
	w.things = slices.Delete(w.things, i, i+1)
}

func (w *toyWorld) move(t *thing) {
	switch w.IntN(60) {
	case 0:
		t.X, t.Y = w.within(w.spec.HalfWidth), w.within(w.spec.HalfHeight)
	case 1:
		t.Extra = w.Uint32() >> w.IntN(33)
	case 2:
		t.Owner, t.life = t.Owner+1, w.newLife()
	case 3:
		t.hidden, t.life = !t.hidden, w.newLife()
	case 4, 5, 6:
		t.Size = max(0, t.Size+w.nudge())
	case 7, 8, 9, 10:
		t.vx, t.vy = w.nudge(), w.nudge()
	case 11, 12, 13, 14, 15, 16:
		t.vx, t.vy = 0, 0
	}
	t.X, t.Y = t.X+t.vx, t.Y+t.vy
}

// step changes the world and captures it. The scene is left for the test to read.
func (w *toyWorld) step() {
	w.scene.Clear()
	for range w.IntN(w.spec.Slots / 4) {
		if len(w.things) > 0 && w.IntN(w.spec.Slots) < len(w.things) {
			w.kill(w.IntN(len(w.things)))
		} else {
			w.spawn()
		}
	}
	for i := range w.things {
		if t := &w.things[i]; !t.fixed {
			if w.move(t); !t.hidden {
				w.scene.Moving.Append(t.Entity)
			}
		}
	}
	for range w.IntN(3) {
		w.scene.Emit(core.Event{
			Kind: core.FirstGameEvent + core.EventKind(w.IntN(3)) - 1, Player: 513, Other: 65535,
			X: w.within(w.spec.HalfWidth), Y: w.within(w.spec.HalfHeight), Value: w.nudge(),
		})
	}
	w.timeMs += int64(w.IntN(60))
	w.frame.Capture(&w.scene, w.timeMs)
}

// toyViewer wanders over a toyWorld, and checks what it is told by brute force.
type toyViewer struct {
	view  core.View
	ack   Ack
	base  Baseline
	state State
	// lives has the life that each known slot held.
	lives map[uint16]int
}

func (v *toyViewer) wander(w *toyWorld) {
	box, half := &v.view.Box, w.spec.HalfWidth
	switch roll := w.IntN(40); {
	case roll == 0:
		*box = asm.EmptyBox()
	case roll < 4 || !box.Touches(*box):
		*box = asm.BoxAround(w.within(half), w.within(half/2), half+w.within(half), float32((half+w.within(half))/4))
	case roll < 34:
		*box = asm.Box{MinX: box.MinX + w.within(half/16), MinY: box.MinY + w.within(half/16), MaxX: box.MaxX + w.within(half/16), MaxY: box.MaxY + w.within(half/16)}
	}
	v.view.Own = v.view.Own[:0]
	for range w.IntN(4) {
		v.view.Own = append(v.view.Own, byte(w.Uint32()))
	}
	v.ack = Ack{v.ack.Sequence + w.Uint32()>>(w.IntN(2)*30), w.oneIn(4)}
}

func touches(e core.Entity, box asm.Box) bool {
	return asm.BoxAround(e.X, e.Y, e.Size, e.Size).Touches(box)
}

func roundTo(v, quantum float32) float32 {
	return float32(math.RoundToEven(float64(v)*(1/float64(quantum))) * float64(quantum))
}

// asKnown returns e as a viewer should know it, but for the unexported fields.
func asKnown(e core.Entity, quantum float32) Entity {
	return Entity{
		Slot: uint16(e.ID.Slot()), Kind: e.Kind, Owner: e.Owner, Extra: e.Extra,
		X: roundTo(e.X, quantum), Y: roundTo(e.Y, quantum), Size: roundTo(e.Size, quantum),
	}
}

func bySlot(a, b Entity) int { return cmp.Compare(a.Slot, b.Slot) }

func checkEntities(t *testing.T, name string, got, want []Entity) {
	t.Helper()
	got = slices.Clone(got)
	for i, e := range got {
		got[i] = Entity{Slot: e.Slot, Kind: e.Kind, Owner: e.Owner, X: e.X, Y: e.Y, Size: e.Size, Extra: e.Extra}
	}
	slices.SortFunc(got, bySlot)
	slices.SortFunc(want, bySlot)
	if !slices.Equal(got, want) {
		t.Fatalf("%s entities:\n got %v\nwant %v", name, got, want)
	}
}

// receive decodes msg, and checks the whole state against the world.
func (v *toyViewer) receive(t *testing.T, w *toyWorld, msg []byte) {
	t.Helper()
	s, box, lastFrame := &v.state, v.view.Box, v.state.Frame
	if err := s.Decode(msg); err != nil {
		t.Fatal(err)
	}
	if s.TimeMs != w.timeMs || uint64(s.Frame) != w.frame.number%(1<<32) || s.Ack != v.ack || !slices.Equal(s.Own, v.view.Own) {
		t.Fatalf("header %d, %d, %v, %v; want %d, %d, %v, %v", s.TimeMs, s.Frame, s.Ack, s.Own, w.timeMs, w.frame.number, v.ack, v.view.Own)
	}
	q := w.spec.Quantum
	if want := (asm.Box{MinX: roundTo(box.MinX, q), MinY: roundTo(box.MinY, q), MaxX: roundTo(box.MaxX, q), MaxY: roundTo(box.MaxY, q)}); isFinite(box.MinX) && s.View != want {
		t.Fatalf("view %v, want %v", s.View, want)
	}

	var moving, fixed []Entity
	lives := map[uint16]int{}
	for _, thing := range w.things {
		if !thing.hidden && touches(thing.Entity, box) {
			lives[uint16(thing.ID.Slot())] = thing.life
			if thing.fixed {
				fixed = append(fixed, asKnown(thing.Entity, q))
			} else {
				moving = append(moving, asKnown(thing.Entity, q))
			}
		}
	}
	checkEntities(t, "moving", s.Moving, moving)
	checkEntities(t, "fixed", s.Fixed, fixed)
	if !s.Fresh {
		v.checkGone(t, w, lives, s.Frame-lastFrame)
	}
	v.lives = lives

	effects := slices.DeleteFunc(slices.Clone(w.scene.Events), func(e core.Event) bool {
		return e.Kind < core.FirstGameEvent || !touches(core.Entity{X: e.X, Y: e.Y}, box) || s.Frame == lastFrame && !s.Fresh
	})
	if !slices.Equal(s.Effects, effects) {
		t.Fatalf("effects %v, want %v", s.Effects, effects)
	}
}

func (v *toyViewer) checkGone(t *testing.T, w *toyWorld, lives map[uint16]int, age uint32) {
	t.Helper()
	went := 0
	for slot, life := range v.lives {
		went += int(bit(lives[slot] != life))
	}
	if len(v.state.Gone) != went {
		t.Fatalf("%d entities went, want %d", len(v.state.Gone), went)
	}
	for _, gone := range v.state.Gone {
		life := v.lives[gone.Slot]
		eater, eaten := w.eaters[life]
		// After a skip, a later meal in the same slot may hide this one.
		if lives[gone.Slot] == life || gone != (Departure{gone.Slot, eater, eaten}) && (age == 1 || gone.Eaten) {
			t.Fatalf("%+v; want eaten %v by %d", gone, eaten, eater)
		}
	}
}
