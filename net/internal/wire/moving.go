package wire

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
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
	// codes has what became of each entity of before.
	codes []code
	// mentions and meals are by slot. The last meal, past every slot, takes what is to be ignored.
	mentions []mention
	meals    []meal

	scale scale
	forms turnForms
	scene *core.Columns
}

// mention has a slot's indices in Scene.Moving and Scene.Eaten. Either may be left from an older scene.
type mention struct{ index, meal uint16 }

// meal is a slot's last moving holder to be eaten.
type meal struct {
	// The frames in which the food came, and in which it was eaten.
	born, eaten uint32
	eater       uint16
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

func newMovingSet(scale scale) *movingSet {
	return &movingSet{scale: scale, forms: makeTurnForms()}
}

// reserve makes room for so many entities.
func (s *movingSet) reserve(room int) {
	if room <= cap(s.tracks) {
		return
	}
	s.tracks, s.before, s.codes = withRoom(s.tracks, room), make([]track, room), make([]code, room)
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
	codes := s.codes[:len(s.before)]
	for i := range codes {
		codes[i] = codeGone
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
	s.startTracks(from, to)
	s.linkTracks(from, to)
}

// startTracks describes entities as if all were new.
func (s *movingSet) startTracks(from, to int) {
	tracks, scale := s.tracks[from:to], s.scale
	n := len(tracks)
	x, y, size := s.x[from:][:n], s.y[from:][:n], s.r[from:][:n]
	ids, kinds, owners := s.scene.ID[from:][:n], s.scene.Kind[from:][:n], s.scene.Owner[from:][:n]
	for i := range tracks {
		t := &tracks[i]
		t.x, t.y, t.size, t.extra = scale.round(x[i]), scale.round(y[i]), scale.round(size[i]), 0
		t.look, t.id = lookOf(kinds[i], owners[i]), ids[i]
		t.stepX, t.stepY, t.age, t.rest = 0, 0, 0, 0
	}
	if len(s.scene.Extra) > 0 {
		for i, extra := range s.scene.Extra[from:to] {
			tracks[i].extra = extra
		}
	}
}

// linkTracks finds each entity in the last frame, and codes its change.
func (s *movingSet) linkTracks(from, to int) {
	// Looking up the slots first lets their cache misses overlap.
	var lasts [taskLength]uint16
	tracks, before, mentions := s.tracks[from:to], s.before, s.mentions
	for i, id := range s.scene.ID[from:to] {
		m := &mentions[id.Slot()]
		lasts[i], m.index = m.index, uint16(from+i)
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
			form := s.forms.of(turn)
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
