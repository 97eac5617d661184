package wire

import (
	"math"
	"math/bits"
	"slices"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

// effectsRoom is how many effects a frame holds before it must grow.
const effectsRoom = 64

// Frame is a room's world as of its last send, made ready for any number of
// viewers: each entity is rounded and its change is coded once, not once a viewer.
// Between Captures it may be read from several goroutines.
type Frame struct {
	number  uint64
	timeMs  int64
	quantum float32
	scale   scale
	// slotBits is wide enough for every slot that has been used.
	slotBits uint
	slots    int

	moving   *movingSet
	fixed    fixedSet
	effects  []core.Event
	scene    *core.Scene
	executor core.Executor
	doTask   func(worker, task int)
}

// body is what viewers are told of an entity, with lengths in quanta.
type body struct {
	x, y, size int32
	extra      uint32
	// look is the kind, and above it the owner.
	look uint32
}

const kindBits = 4

func lookOf(kind uint8, owner core.PlayerID) uint32 {
	return uint32(kind%core.MaxKinds) | uint32(owner)<<kindBits
}

// scale is quanta to a unit of the world.
type scale float64

// round returns v in whole quanta, modulo 2^32. Adding 1.5 × 2^52 leaves them in the low bits.
func (s scale) round(v float32) int32 {
	return int32(math.Float64bits(float64(float64(v)*float64(s)) + 3<<51))
}

// NewFrame returns the frame of a new world. A nil executor means one thread.
func NewFrame(spec core.Spec, executor core.Executor) *Frame {
	scale := scale(1 / float64(spec.Quantum))
	f := &Frame{
		quantum: spec.Quantum, scale: scale, slotBits: 1, slots: spec.Slots, moving: newMovingSet(scale), fixed: makeFixedSet(spec),
		effects: make([]core.Event, 0, effectsRoom), executor: executor,
	}
	f.doTask = f.captureTask
	return f
}

// Room returns how many moving entities the frame has room for. It grows seldom, and by much.
func (f *Frame) Room() int { return cap(f.moving.tracks) }

// Capture reads a scene, after Game.Show and before Scene.Clear. It must see
// every scene, watched or not, since only that tells of fixed entities.
// The frame shares the memory of Scene.Moving, so it lasts only until the next Show.
func (f *Frame) Capture(scene *core.Scene, timeMs int64) {
	f.number++
	f.timeMs, f.scene = timeMs, scene
	f.reserve(scene)
	// Of several meals in one slot, only the first can be of an entity that viewers know.
	for i, m := range slices.Backward(scene.Eaten) {
		f.moving.mentions[m.Food.Slot()].meal = uint16(i)
	}
	f.moving.noteMeals(scene.Eaten, uint32(f.number))
	if tasks := f.moving.startCapture(&scene.Moving); tasks > 1 && f.executor != nil {
		f.executor.Run(1+tasks, f.doTask)
	} else {
		for task := range 1 + tasks {
			f.captureTask(0, task)
		}
	}

	f.effects = f.effects[:0]
	for _, event := range scene.Events {
		if event.Kind >= core.FirstGameEvent {
			f.effects = append(f.effects, event)
		}
	}
}

func (f *Frame) captureTask(_, task int) {
	if task == 0 {
		f.captureFixed()
	} else {
		f.moving.captureTask(task - 1)
	}
}

// eaterOf returns the slot that ate a fixed entity in the scene being captured, or noEater.
func (f *Frame) eaterOf(food pool.ID) int32 {
	if meals, i := f.scene.Eaten, int(f.moving.mentions[food.Slot()].meal); i < len(meals) && meals[i].Food == food {
		return int32(meals[i].Eater.Slot())
	}
	return noEater
}

// slotsPerMoving is how many slots the tables keep for each moving entity that there is room for, so that all grow together.
const slotsPerMoving = 4

// reserve makes room for a scene's entities and slots.
func (f *Frame) reserve(scene *core.Scene) {
	var used pool.ID
	for _, id := range scene.Moving.ID {
		used |= id
	}
	for i := range scene.Fixed {
		used |= scene.Fixed[i].ID
	}
	for _, m := range scene.Eaten {
		used |= m.Food | m.Eater
	}
	f.slotBits = max(f.slotBits, uint(bits.Len16(used.Slot())))
	s := f.moving
	s.reserve(min(roomFor(len(scene.Moving.ID)), f.slots))
	if n := min(max(roomFor(1<<f.slotBits), slotsPerMoving*f.Room()), f.slots); n > len(s.mentions) {
		s.meals = withRoom(s.meals[:len(s.mentions)], n+1)[:n+1]
		s.mentions, f.fixed.holders = withRoom(s.mentions, n)[:n], withRoom(f.fixed.holders, n)[:n]
	}
}
