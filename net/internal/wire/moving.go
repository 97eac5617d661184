package wire

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

// One thread captures a chapter of pages at a time.
const (
	chapterPages = 32
	taskLength   = chapterPages * lanes
)

// movingSet holds the moving entities by their index in the scene. Slots are
// scattered, while the entities of one view are mostly neighbours in the scene.
type movingSet struct {
	// circles are the scene's own. A view looks only into the chapters, and then the pages, whose bounds it touches.
	circles
	chapters, pages boxes
	// tracks is of this frame, and before of the last one.
	tracks, before []track
	// codes has what became of each entity of before, and then the spare ones.
	codes []code
	// mentions and meals are by slot. The last meal, past every slot, takes what is to be ignored.
	mentions []mention
	meals    []meal

	scale scale
	// vector says that this frame uses the assembly.
	vector bool
	forms  turnForms
	scene  *core.Columns
}

// mention has a slot's indices in Scene.Moving and Scene.Eaten. Either may be left from an older scene.
type mention struct{ index, meal uint16 }

// meal is a slot's last moving holder to be eaten.
type meal struct {
	// The frames in which the food came, and in which it was eaten.
	born, eaten uint32
	eater       uint16
}

func newMovingSet(scale scale) *movingSet {
	return &movingSet{scale: scale, forms: makeTurnForms()}
}

// reserve makes room for so many entities.
func (s *movingSet) reserve(room int) {
	if room <= cap(s.tracks) {
		return
	}
	s.tracks, s.before, s.codes = withRoom(s.tracks, room), make([]track, room), make([]code, room+spareCodes*(room/taskLength+1))
	s.chapters, s.pages = makeBoxes(room/taskLength+1), makeBoxes(pagesFor(room))
}

// find returns the index of the entity in a slot, and its track, or nil if the slot is empty.
func (s *movingSet) find(slot uint16) (uint16, *track) {
	if i := s.mentions[slot].index; int(i) < len(s.tracks) && s.tracks[i].id.Slot() == slot {
		return i, &s.tracks[i]
	}
	return 0, nil
}

// startCapture returns how many calls of captureTask will finish it.
func (s *movingSet) startCapture(scene *core.Columns) (tasks int) {
	n := len(scene.ID)
	s.scene, s.circles = scene, circles{scene.X, scene.Y, scene.Size}
	s.tracks, s.before = s.before[:n], s.tracks
	s.vector = asm.Active() == vectorName
	codes := s.codes[:len(s.before)]
	for filled := copy(codes, []code{codeGone}); filled < len(codes); filled *= 2 {
		copy(codes[filled:], codes[:filled])
	}
	return (n + taskLength - 1) / taskLength
}

func (s *movingSet) captureTask(task int) {
	from, to := task*taskLength, min((task+1)*taskLength, len(s.tracks))
	chapter := asm.EmptyBox()
	for start := from; start < to; start += lanes {
		end := min(start+lanes, to)
		page := asm.Bounds(s.x[start:end], s.y[start:end], s.r[start:end])
		s.pages.set(start/lanes, page)
		chapter = chapter.Union(page)
	}
	s.chapters.set(task, chapter)

	// Looking up the slots first lets their cache misses overlap.
	var lasts [taskLength]uint16
	mentions := s.mentions
	for i, id := range s.scene.ID[from:to] {
		m := &mentions[id.Slot()]
		lasts[i], m.index = m.index, uint16(from+i)
	}
	done := 0
	if s.vector && len(s.before) > 0 {
		done = s.followMany(from, lasts[:to-from])
	}
	s.startTracks(from+done, to)
	s.linkTracks(from+done, lasts[done:to-from])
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

// noteMeals comes before the frame's other changes, while the food is still there.
// It has no branch to mispredict, so that its cache misses overlap.
func (s *movingSet) noteMeals(meals []core.Meal, now uint32) {
	if len(s.tracks) == 0 {
		return
	}
	spare := len(s.meals) - 1
	for _, m := range meals {
		slot := int(m.Food.Slot())
		t := &s.tracks[min(int(s.mentions[slot].index), len(s.tracks)-1)]
		s.meals[spare+(slot-spare)*int(bit(t.id == m.Food))] = meal{now - 1 - uint32(t.age), now, m.Eater.Slot()}
	}
}

const noEater = -1

// eaterSince returns the slot that ate what a slot held age frames ago, or noEater.
func (s *movingSet) eaterSince(slot uint16, now, age uint32) int32 {
	if m := &s.meals[slot]; now-m.eaten < age && now-m.born >= age {
		return int32(m.eater)
	}
	return noEater
}
