package wire

import (
	"math"
	"math/bits"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/internal/kernel"
	"github.com/morula-engine/morula/internal/prefetch"
	"github.com/morula-engine/morula/pool"
)

// Frame is a room's world at its last broadcast, prepared for any number of viewers:
// each entity is rounded and its change is encoded once, and all viewers share the result.
// Between Captures it may be read from several goroutines.
type Frame struct {
	number  uint64
	timeMs  int64
	quantum float32
	scale   scale
	// slotBits is wide enough for every slot that has been used.
	slotBits uint
	slots    int
	// budget is how many moving entities a view may have before some are left out.
	budget  int
	viewers int

	moving   movingSet
	fixed    fixedSet
	crowd    crowd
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
		quantum: spec.Quantum, scale: scale, slotBits: 1, slots: spec.Slots, budget: ViewBudget, executor: executor,
		moving: movingSet{scale: scale, slotMask: pool.SlotMask(spec.Slots)}, fixed: makeFixedSet(spec), crowd: crowd{minorKinds: spec.MinorKinds},
	}
	f.doTask = f.captureTask
	return f
}

// Wide reports whether the world has more slots than 16 bits can name.
func (f *Frame) Wide() bool { return f.slots > pool.NarrowSlots }

// SetViewers says how many baselines follow the frame, which decides how much memory each reserves.
func (f *Frame) SetViewers(viewers int) { f.viewers = viewers }

// SaveMemory says that memory matters more than the time for each viewer. It changes only the order of a state's lists.
func (f *Frame) SaveMemory(save bool) { f.fixed.unsorted = save }

// Prefetch asks the CPU for the memory that every Capture needs.
func (f *Frame) Prefetch() {
	s := &f.moving
	prefetch.Slice(s.tracks)
	prefetch.Slice(s.before[:len(s.tracks)])
	prefetch.Slice(s.codes[:len(s.tracks)])
	prefetch.Slice(f.fixed.alongX.spans)
	prefetch.Slice(f.fixed.alongY.spans)
}

// OverBudget returns how many views have had entities left out.
func (f *Frame) OverBudget() uint64 { return f.crowd.views.Load() }

// Capacity returns how many moving entities the frame can hold without growing.
func (f *Frame) Capacity() int { return cap(f.moving.tracks) }

// Capture reads a scene, after Game.Show and before Scene.Clear. Call it for every scene, even
// with no viewers, because each add or remove of a fixed entity appears in only one scene.
// The frame shares the memory of Scene.Moving, so it is valid only until the next Show.
func (f *Frame) Capture(scene *core.Scene, timeMs int64) {
	f.number++
	f.timeMs, f.scene = timeMs, scene
	f.reserve(scene)
	f.moving.noteMeals(scene.Eaten, uint32(f.number))
	if tasks := f.moving.startCapture(&scene.Moving); tasks > 1 && f.executor != nil {
		f.executor.Run(1+tasks, f.doTask)
	} else {
		for task := range 1 + tasks {
			f.captureTask(0, task)
		}
	}

	f.effects = kernel.WithCapacity(f.effects[:0], cap(scene.Events))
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

// reserve makes room for a scene's entities and slots.
func (f *Frame) reserve(scene *core.Scene) {
	s := &f.moving
	used := union(scene.Moving.ID)
	var highest uint32
	for i := range scene.Fixed {
		used, highest = used|scene.Fixed[i].ID, max(highest, s.slotOf(scene.Fixed[i].ID))
	}
	for _, m := range scene.Eaten {
		used, highest = used|m.Food|m.Eater, max(highest, s.slotOf(m.Food))
	}
	f.slotBits = max(f.slotBits, uint(bits.Len32(s.slotOf(used))))
	if n := len(scene.Moving.ID); n > f.Capacity() || s.codes == nil {
		if s.reserve(min(capacityFor(n), f.slots), f.slots); f.Capacity() > smallCapacity {
			f.fixed.reserveAmply()
		}
	}
	if min(int(s.slotOf(used)), f.slots-1) < len(s.slotIndex) && (f.Capacity() <= smallCapacity || len(s.slotIndex) >= min(capacityGrowth*f.Capacity(), f.slots)) {
		return
	}
	n := max(1<<f.slotBits, capacityGrowth*f.Capacity()) // A large world's tables grow together with its columns.
	if f.Capacity() <= smallCapacity {
		for _, id := range scene.Moving.ID {
			highest = max(highest, s.slotOf(id))
		}
		if n = int(highest) + 2*f.Capacity(); int(highest) < len(s.slotIndex) {
			return
		}
	}
	n = max(min(n, f.slots), len(s.slotIndex))
	s.slotIndex = kernel.WithCapacity(s.slotIndex, n)[:n]
	f.fixed.reserveSlots(n)
}

// union returns every bit that any id has.
func union(ids []pool.ID) (all pool.ID) {
	for ; len(ids) >= 8; ids = ids[8:] {
		all |= ids[0] | ids[1] | ids[2] | ids[3] | (ids[4] | ids[5] | ids[6] | ids[7])
	}
	for _, id := range ids {
		all |= id
	}
	return all
}
