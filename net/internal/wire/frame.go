package wire

import (
	"math"
	"math/bits"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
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

	moving *movingSet
	fixed  fixedSet
	// meals has each slot's last moving holder to be eaten.
	meals    []meal
	effects  []core.Event
	executor core.Executor
}

// circles are exact places and sizes, which decide who sees what.
type circles struct{ x, y, r []float32 }

func makeCircles(room int) circles {
	return circles{make([]float32, 0, room), make([]float32, 0, room), make([]float32, 0, room)}
}

func (c *circles) add(x, y, r float32) {
	c.x, c.y, c.r = append(c.x, x), append(c.y, y), append(c.r, r)
}

// cull lists those from index from up to index to that touch box.
func (c *circles) cull(hits []int32, from, to int, box asm.Box) []int32 {
	return hits[:asm.Cull(hits, int32(from), c.x[from:to], c.y[from:to], c.r[from:to], box)]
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

type meal struct {
	// The frames in which the food came, and in which it was eaten.
	born, eaten uint32
	eater       uint16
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
	return &Frame{
		quantum: spec.Quantum, scale: scale, slotBits: 1,
		moving: newMovingSet(spec, scale), fixed: makeFixedSet(spec), meals: make([]meal, spec.Slots),
		effects: make([]core.Event, 0, effectsRoom), executor: executor,
	}
}

// Capture reads a scene, after Game.Show and before Scene.Clear. It must see
// every scene, watched or not, since only that tells of fixed entities.
func (f *Frame) Capture(scene *core.Scene, timeMs int64) {
	f.number++
	f.timeMs = timeMs
	for _, meal := range scene.Eaten {
		f.noteMeal(meal)
	}
	used := f.fixed.apply(scene.Fixed, f.scale) | f.moving.capture(&scene.Moving, f.executor)
	f.slotBits = max(f.slotBits, uint(bits.Len16(used)))

	f.effects = f.effects[:0]
	for _, event := range scene.Events {
		if event.Kind >= core.FirstGameEvent {
			f.effects = append(f.effects, event)
		}
	}
}

// noteMeal comes before the frame's other changes, while the food is still there.
func (f *Frame) noteMeal(m core.Meal) {
	slot, eater, now := m.Food.Slot(), m.Eater.Slot(), uint32(f.number)
	f.slotBits = max(f.slotBits, uint(bits.Len16(eater)))
	if _, t := f.moving.find(slot); t != nil && t.id == m.Food {
		f.meals[slot] = meal{now - 1 - uint32(t.age), now, eater}
	} else if food := &f.fixed.entities[slot]; food.id == m.Food {
		food.eater = int32(eater)
	}
}

const noEater = -1

// eaterSince returns the slot that ate what a slot held age frames ago, or noEater.
func (f *Frame) eaterSince(slot uint16, age uint32) int32 {
	if m, now := &f.meals[slot], uint32(f.number); now-m.eaten < age && now-m.born >= age {
		return int32(m.eater)
	}
	return noEater
}
