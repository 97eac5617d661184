package wire

import (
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
)

// movingSet holds the moving entities by their index in the scene. Slots are
// scattered, while the entities of one view are mostly neighbours in the scene.
type movingSet struct {
	circles
	runs struct{ minX, minY, maxX, maxY []float32 }
	// tracks is of this frame, and before of the last one.
	tracks, before []track
	// codes has what became of each entity of before.
	codes []code
	// indices has each slot's index when it was last shown.
	indices []uint16

	scale  scale
	forms  turnForms
	scene  *core.Columns
	doTask func(worker, task int)
	usedBy []uint16 // each task's slots, ORed together
}

// track is a moving entity in one frame. It fills half a cache line.
type track struct {
	body
	id pool.ID
	// stepX and stepY are its last move, which viewers expect it to repeat. After a leap they wrap.
	stepX, stepY int16
	// The frames since it came, and since it last moved or changed, up to MaxAge.
	age, rest uint8
}

func newMovingSet(spec core.Spec, scale scale) *movingSet {
	s := &movingSet{
		circles: makeCircles(spec.Slots), tracks: make([]track, 0, spec.Slots), before: make([]track, 0, spec.Slots),
		codes: make([]code, spec.Slots), indices: make([]uint16, spec.Slots),
		scale: scale, forms: makeTurnForms(), usedBy: make([]uint16, spec.Slots/taskLength+1),
	}
	runs := spec.Slots/runLength + 1
	s.runs.minX, s.runs.minY = make([]float32, runs), make([]float32, runs)
	s.runs.maxX, s.runs.maxY = make([]float32, runs), make([]float32, runs)
	s.doTask = func(_, task int) { s.captureTask(task) }
	return s
}

// find returns the index of the entity in a slot, and its track, or nil if the slot is empty.
func (s *movingSet) find(slot uint16) (uint16, *track) {
	if i := s.indices[slot]; int(i) < len(s.tracks) && s.tracks[i].id.Slot() == slot {
		return i, &s.tracks[i]
	}
	return 0, nil
}

// capture returns the slots that it met, ORed together.
func (s *movingSet) capture(scene *core.Columns, executor core.Executor) (used uint16) {
	n := len(scene.ID)
	s.scene, s.circles = scene, circles{s.x[:n], s.y[:n], s.r[:n]}
	s.tracks, s.before = s.before[:n], s.tracks
	codes := s.codes[:len(s.before)]
	for i := range codes {
		codes[i] = codeGone
	}
	tasks := (n + taskLength - 1) / taskLength
	if executor != nil {
		executor.Run(tasks, s.doTask)
	} else {
		for task := range tasks {
			s.captureTask(task)
		}
	}
	for _, slots := range s.usedBy[:tasks] {
		used |= slots
	}
	return used
}

func (s *movingSet) captureTask(task int) {
	from, to := task*taskLength, min((task+1)*taskLength, len(s.tracks))
	copy(s.x[from:to], s.scene.X[from:])
	copy(s.y[from:to], s.scene.Y[from:])
	copy(s.r[from:to], s.scene.Size[from:])
	for start := from; start < to; start += runLength {
		run, end := start/runLength, min(start+runLength, to)
		box := asm.Bounds(s.x[start:end], s.y[start:end], s.r[start:end])
		s.runs.minX[run], s.runs.minY[run], s.runs.maxX[run], s.runs.maxY[run] = box.MinX, box.MinY, box.MaxX, box.MaxY
	}
	s.usedBy[task] = s.startTracks(from, to)
	s.linkTracks(from, to)
}

// startTracks describes entities as if all were new, and returns their slots, ORed together.
func (s *movingSet) startTracks(from, to int) (used uint16) {
	tracks, scale := s.tracks[from:to], s.scale
	n := len(tracks)
	x, y, size := s.x[from:][:n], s.y[from:][:n], s.r[from:][:n]
	ids, kinds, owners := s.scene.ID[from:][:n], s.scene.Kind[from:][:n], s.scene.Owner[from:][:n]
	for i := range tracks {
		t := &tracks[i]
		t.x, t.y, t.size, t.extra = scale.round(x[i]), scale.round(y[i]), scale.round(size[i]), 0
		t.look, t.id = lookOf(kinds[i], owners[i]), ids[i]
		t.stepX, t.stepY, t.age, t.rest = 0, 0, 0, 0
		used |= ids[i].Slot()
	}
	if len(s.scene.Extra) > 0 {
		for i, extra := range s.scene.Extra[from:to] {
			tracks[i].extra = extra
		}
	}
	return used
}

// linkTracks finds each entity in the last frame, and codes its change.
func (s *movingSet) linkTracks(from, to int) {
	// Looking up the slots first lets their cache misses overlap.
	var lasts [taskLength]uint16
	tracks, before, indices := s.tracks[from:to], s.before, s.indices
	for i, id := range s.scene.ID[from:to] {
		lasts[i], indices[id.Slot()] = indices[id.Slot()], uint16(from+i)
	}
	codes := s.codes[:len(before)]
	for i, last := range lasts[:len(tracks)] {
		if int(last) >= len(before) {
			continue
		}
		t, was := &tracks[i], &before[last]
		if was.id != t.id || was.look != t.look {
			continue
		}
		t.age = was.age + uint8(bit(was.age < MaxAge))
		stepX, stepY := t.x-was.x, t.y-was.y
		t.stepX, t.stepY = int16(stepX), int16(stepY)
		turnX, turnY := zigzag(stepX-int32(was.stepX)), zigzag(stepY-int32(was.stepY))
		var c code
		switch turn := turnX | turnY; {
		case turn>>maxTurnBits != 0 || t.extra != was.extra || stepX != int32(t.stepX) || stepY != int32(t.stepY):
			c = codeRestated
		case t.size != was.size:
			c = resizedCode(zigzag(t.size-was.size), turnX, turnY)
		default:
			form := &s.forms[bits.Len32(turn)]
			c = form.blank + code(turnX)*form.placeX + code(turnY)*form.placeY
			t.rest = (was.rest + uint8(bit(was.rest < MaxAge))) * uint8(bit(uint32(stepX|stepY)|turn == 0))
		}
		codes[last] = c | code(from+i)
	}
}

// codeSince returns the change to what a slot held age frames ago.
func (s *movingSet) codeSince(slot uint16, age uint32) code {
	switch i, t := s.find(slot); {
	case t == nil || uint32(t.age) < age:
		return codeGone
	case uint32(t.rest) < max(age, 1):
		return codeRestated | code(i)
	default:
		return codeSteady | code(i)
	}
}
