package wire

import (
	"math"
	"math/bits"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

const (
	// runLength is how many neighbours in Scene.Moving share a bounding box.
	runLength = 32
	// taskLength is how many entities one thread captures at a time. It is whole runs.
	taskLength = 64 * runLength
	// effectsRoom is how many effects a frame holds before it must grow.
	effectsRoom = 64
)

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

	// The moving entities, in the scene's order.
	slots []uint16
	circles
	runs struct{ minX, minY, maxX, maxY []float32 }
	// The same entities, by slot.
	tracks []track
	codes  []code
	lives  []life

	fixed   fixedSet
	effects []core.Event

	executor core.Executor
	moving   *core.Columns
	doTask   func(worker, task int)
	usedBy   []uint16 // each task's slots, ORed together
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

// track is a moving entity as last captured. It fills half a cache line.
type track struct {
	body
	id pool.ID
	// stepX and stepY are its last move, which viewers expect it to repeat.
	stepX, stepY int16
	// The last frames in which it was shown, and in which it was not at rest.
	// When these wrap, an entity at worst is sent in full.
	shown, stirred uint16
}

// life is what is seldom needed about a slot, in frame numbers.
type life struct {
	born uint32
	// The slot's last holder to be eaten: when it was born, when it was eaten, and by which slot.
	foodBorn, eaten uint32
	eater           uint16
}

// scale is quanta to a unit of the world.
type scale float64

// round returns v in whole quanta, modulo 2^32. Adding 1.5 × 2^52 leaves them in the low bits.
func (s scale) round(v float32) int32 {
	return int32(math.Float64bits(float64(float64(v)*float64(s)) + 3<<51))
}

// NewFrame returns the frame of a new world. A nil executor means one thread.
func NewFrame(spec core.Spec, executor core.Executor) *Frame {
	runs := spec.Slots/runLength + 1
	f := &Frame{
		quantum: spec.Quantum, scale: scale(1 / float64(spec.Quantum)), slotBits: 1,
		slots: make([]uint16, 0, spec.Slots), circles: makeCircles(spec.Slots),
		tracks: make([]track, spec.Slots), codes: make([]code, spec.Slots), lives: make([]life, spec.Slots),
		fixed: makeFixedSet(spec), effects: make([]core.Event, 0, effectsRoom),
		executor: executor, usedBy: make([]uint16, spec.Slots/taskLength+1),
	}
	f.runs.minX, f.runs.minY = make([]float32, runs), make([]float32, runs)
	f.runs.maxX, f.runs.maxY = make([]float32, runs), make([]float32, runs)
	f.doTask = func(_, task int) { f.captureTask(task) }
	return f
}

// Capture reads a scene, after Game.Show and before Scene.Clear. It must see
// every scene, watched or not, since only that tells of fixed entities.
func (f *Frame) Capture(scene *core.Scene, timeMs int64) {
	f.number++
	f.timeMs = timeMs
	for _, meal := range scene.Eaten {
		f.noteMeal(meal)
	}
	used := f.fixed.apply(scene.Fixed, f.scale) | f.captureMoving(&scene.Moving)
	f.slotBits = max(f.slotBits, uint(bits.Len16(used)))

	f.effects = f.effects[:0]
	for _, event := range scene.Events {
		if event.Kind >= core.FirstGameEvent {
			f.effects = append(f.effects, event)
		}
	}
}

func (f *Frame) noteMeal(meal core.Meal) {
	slot, eater := meal.Food.Slot(), meal.Eater.Slot()
	f.slotBits = max(f.slotBits, uint(bits.Len16(eater)))
	if food := &f.fixed.entities[slot]; food.id == meal.Food {
		food.eater = int32(eater)
	} else if f.tracks[slot].id == meal.Food {
		l := &f.lives[slot]
		l.foodBorn, l.eaten, l.eater = l.born, uint32(f.number), eater
	}
}

// captureMoving returns the slots that it met, ORed together.
func (f *Frame) captureMoving(moving *core.Columns) (used uint16) {
	n := len(moving.ID)
	f.moving, f.slots, f.circles = moving, f.slots[:n], circles{f.x[:n], f.y[:n], f.r[:n]}
	tasks := (n + taskLength - 1) / taskLength
	if f.executor != nil {
		f.executor.Run(tasks, f.doTask)
	} else {
		for task := range tasks {
			f.captureTask(task)
		}
	}
	for _, slots := range f.usedBy[:tasks] {
		used |= slots
	}
	return used
}

func (f *Frame) captureTask(task int) {
	m := f.moving
	from, to := task*taskLength, min((task+1)*taskLength, len(m.ID))
	copy(f.x[from:to], m.X[from:])
	copy(f.y[from:to], m.Y[from:])
	copy(f.r[from:to], m.Size[from:])
	for start := from; start < to; start += runLength {
		run, end := start/runLength, min(start+runLength, to)
		box := asm.Bounds(f.x[start:end], f.y[start:end], f.r[start:end])
		f.runs.minX[run], f.runs.minY[run], f.runs.maxX[run], f.runs.maxY[run] = box.MinX, box.MinY, box.MaxX, box.MaxY
	}

	now := uint16(f.number)
	var used uint16
	for i := from; i < to; i++ {
		id := m.ID[i]
		slot := id.Slot()
		f.slots[i] = slot
		used |= slot
		b := body{x: f.scale.round(m.X[i]), y: f.scale.round(m.Y[i]), size: f.scale.round(m.Size[i]), look: lookOf(m.Kind[i], m.Owner[i])}
		if len(m.Extra) > 0 {
			b.extra = m.Extra[i]
		}
		t := &f.tracks[slot]
		if t.id != id || t.look != b.look || t.shown != now-1 {
			*t = track{body: b, id: id, shown: now, stirred: now}
			// Whoever knows this slot knows its last holder.
			f.codes[slot], f.lives[slot].born = codeGone, uint32(f.number)
			continue
		}
		stepX, stepY := b.x-t.x, b.y-t.y
		c := codeOf(zigzag(stepX-int32(t.stepX)), zigzag(stepY-int32(t.stepY)), zigzag(b.size-t.size))
		if (zigzag(stepX)|zigzag(stepY))>>16 != 0 {
			c, stepX, stepY = codeRestated, 0, 0
		}
		if b.extra != t.extra {
			c = codeRestated
		}
		if c != codeSteady || stepX|stepY != 0 {
			t.stirred = now
		}
		t.body, t.stepX, t.stepY, t.shown, f.codes[slot] = b, int16(stepX), int16(stepY), now, c
	}
	f.usedBy[task] = used
}

// codeSince returns the change to a slot that is now shown, for a viewer that last heard age frames ago.
func (f *Frame) codeSince(slot uint16, age uint32) code {
	switch {
	case uint32(f.number)-f.lives[slot].born < age:
		return codeGone
	case uint32(uint16(f.number)-f.tracks[slot].stirred) < max(age, 1):
		return codeRestated
	}
	return codeSteady
}

const noEater = -1

// eaterSince returns the slot that ate what a slot held age frames ago, or noEater.
func (f *Frame) eaterSince(slot uint16, age uint32) int32 {
	if l, now := &f.lives[slot], uint32(f.number); now-l.eaten < age && now-l.foodBorn >= age {
		return int32(l.eater)
	}
	return noEater
}
