package wire

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/internal/kernel"
	"github.com/morula-engine/morula/pool"
)

const (
	// One thread captures a block of pages at a time.
	blockPages = 32
	taskLength = blockPages * lanes
	// With up to flatPages, testing them all is quicker than testing their blocks first.
	flatPages = 256
	// The table of meals has as many entries as there is room for entities, within these bounds.
	minMeals, maxMeals = 512, 1 << 16
)

// movingSet holds the moving entities by their index in the scene. Slots are
// scattered, while the entities of one view are mostly neighbours in the scene.
type movingSet struct {
	// circles are the scene's own, filled up to a whole page. A view looks only into the pages whose bounds it touches.
	circles
	blocks, pages boxes
	// tracks is of this frame, and before of the last one.
	tracks, before []track
	// codes has what became of each entity of before, and then the spare ones.
	codes []code
	// slotIndex has each slot's index, which may be left from an older scene.
	slotIndex []uint32
	// meals is a hash table by slot, for viewers who have skipped frames. A clash costs such a viewer only the sight of a meal.
	meals []meal
	// eaters has the slot, plus one, that ate each entity of before.
	eaters []uint32

	slotMask pool.ID
	scale    scale
	// vector says that this frame uses the assembly, and avx512 which.
	vector, avx512 bool
	scene          *core.Columns
}

// meal records the last time that a moving entity in a slot was eaten.
type meal struct {
	// The frames in which the food came, and in which it was eaten.
	born, eaten uint32
	food, eater uint32
}

func (s *movingSet) slotOf(id pool.ID) uint32 { return uint32(id & s.slotMask) }

// reserve makes room for so many entities.
func (s *movingSet) reserve(capacity, slots int) {
	s.eaters, s.meals = make([]uint32, capacity+1), make([]meal, 1<<bits.Len(uint(min(max(capacity, minMeals), maxMeals, slots)-1))+1)
	s.tracks, s.before, s.codes = kernel.WithCapacity(s.tracks, capacity), make([]track, capacity), make([]code, capacity+spareCodes*(capacity/taskLength+1))
	s.blocks, s.pages = makeBoxes(capacity/taskLength+1), makeBoxes(pagesFor(capacity)+runPages)
}

// find returns the index of the entity that a slot has held for age frames, and its track, or nil if there is none.
func (s *movingSet) find(slot, age uint32) (uint32, *track) {
	if i := s.slotIndex[slot]; int(i) < len(s.tracks) && s.slotOf(s.tracks[i].id) == slot && uint32(s.tracks[i].age) >= age {
		return i, &s.tracks[i]
	}
	return 0, nil
}

// gone returns codeGone with an index that is in no view.
func (s *movingSet) gone() code { return codeGone | code(len(s.tracks)) }

// startCapture returns how many calls of captureTask will finish it.
func (s *movingSet) startCapture(scene *core.Columns) (tasks int) {
	n := len(scene.ID)
	s.scene, s.circles = scene, circles{padded(&scene.X, n), padded(&scene.Y, n), padded(&scene.Size, n)}
	s.tracks, s.before = s.before[:n], s.tracks
	s.vector = kernel.Active == kernel.Vector
	s.avx512 = s.vector && kernel.AVX512
	codes := s.codes[:len(s.before)]
	for filled := copy(codes, []code{s.gone()}); filled < len(codes); filled *= 2 {
		copy(codes[filled:], codes[:filled])
	}
	return (n + taskLength - 1) / taskLength
}

// padded returns a column of n entries with empty lanes after them, up to a whole page.
func padded(column *[]float32, n int) []float32 {
	if len(*column) < n {
		panic("a column of Scene.Moving is shorter than its ids")
	}
	whole := pagesFor(n) * lanes
	*column = slices.Grow((*column)[:n], whole-n)
	all := (*column)[:whole]
	for i := n; i < whole; i++ {
		all[i] = float32(math.NaN())
	}
	return all
}

func (s *movingSet) captureTask(task int) {
	from, to := task*taskLength, min((task+1)*taskLength, len(s.tracks))
	s.boundPages(from, to)

	// Looking up the slots first lets their cache misses overlap.
	var lasts [taskLength]uint32
	swapIndices(s.slotIndex, s.scene.ID[from:to], s.slotMask, uint32(from), &lasts)
	done := 0
	if s.vector && len(s.before) > 0 {
		done = s.followMany(from, lasts[:to-from])
	}
	s.startTracks(from+done, to)
	s.linkTracks(from+done, lasts[done:to-from])
}

// swapIndices notes each entity's index, counting from first, and puts its slot's last one in lasts.
//
//go:noinline
func swapIndices(slotIndex []uint32, ids []pool.ID, slotMask pool.ID, first uint32, lasts *[taskLength]uint32) {
	for i, id := range ids[:min(len(ids), taskLength)] {
		at := &slotIndex[id&slotMask]
		lasts[i], *at = *at, first+uint32(i)
	}
}

func (s *movingSet) boundPages(from, to int) {
	first, end := from/lanes, pagesFor(to)
	if s.vector {
		boundVector(&boundJob{
			x: &s.x[from], y: &s.y[from], r: &s.r[from], count: end - first,
			minX: &s.pages.minX[first], minY: &s.pages.minY[first], maxX: &s.pages.maxX[first], maxY: &s.pages.maxY[first],
		})
	} else {
		for start := from; start < to; start += lanes {
			end := min(start+lanes, to)
			s.pages.set(start/lanes, asm.Bounds(s.x[start:end], s.y[start:end], s.r[start:end]))
		}
	}
	if pagesFor(len(s.tracks)) > flatPages {
		s.blocks.set(from/taskLength, s.pages.union(first, end))
	}
}

// blocksNear yields ranges of pages, outside which none touches box.
func (s *movingSet) blocksNear(box asm.Box) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		if count := pagesFor(len(s.tracks)); count <= flatPages {
			yield(0, count)
		} else {
			s.eachBlockNear(box, count, yield)
		}
	}
}

func (s *movingSet) eachBlockNear(box asm.Box, count int, yield func(from, to int) bool) {
	var blocks [flatPages + asm.Slack]int32
	for from, all := 0, (count+blockPages-1)/blockPages; from < all; from += flatPages {
		for _, block := range s.blocks.cull(blocks[:], from, min(from+flatPages, all), box) {
			if first := int(block) * blockPages; !yield(first, min(first+blockPages, count)) {
				return
			}
		}
	}
}

// near lists, in the memory of pages, those whose bounds touch box.
func (s *movingSet) near(pages []int32, box asm.Box) []int32 {
	pages = pages[:0]
	for from, to := range s.blocksNear(box) {
		pages = pages[:len(pages)+len(s.pages.cull(pages[len(pages):cap(pages)], from, to, box))]
	}
	return pages
}

// codeSince returns the change to what a slot held age frames ago.
func (s *movingSet) codeSince(slot, age uint32) code {
	switch i, t := s.find(slot, age); {
	case t == nil:
		return s.gone()
	case uint32(t.rest) < max(age, 1):
		return codeAbsolute | code(i)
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
	// The last entry of each table takes what is to be ignored.
	tracks, eaters, spare := s.tracks, s.eaters[:len(s.tracks)+1], len(s.meals)-1
	clear(eaters)
	for _, m := range meals {
		slot := s.slotOf(m.Food)
		i := min(int(s.slotIndex[slot]), len(tracks)-1)
		t, eater := &tracks[i], s.slotOf(m.Eater)
		ignored := int(bit(t.id == m.Food)) - 1
		eaters[i+(len(tracks)-i)&ignored] = eater + 1
		s.meals[s.mealOf(slot)&^ignored|spare&ignored] = meal{now - 1 - uint32(t.age), now, slot, eater}
	}
}

// mealOf returns where a slot is in the table of meals.
func (s *movingSet) mealOf(slot uint32) int { return int(slot+slot>>16*31) & (len(s.meals) - 2) }

const noEater = -1

// eaterSince returns the slot that ate an entity of the frame age frames ago, or noEater.
func (s *movingSet) eaterSince(was leaver, now, age uint32) int32 {
	if age == 1 {
		return int32(s.eaters[was.index]) - 1
	}
	if m := &s.meals[s.mealOf(was.slot)]; m.food == was.slot && now-m.eaten < age && now-m.born >= age {
		return int32(m.eater)
	}
	return noEater
}
