package wire

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

const (
	// followLanes is the most entities that AVX2 or NEON takes at a time.
	followLanes = 8
	// spareCodes is a cache line, which each task has to itself for the codes of new entities to be dropped in.
	spareCodes = 8
)

// followJob is a run of entities for the assembly. Its columns start at the run.
type followJob struct {
	x, y, size *float32
	id         *pool.ID
	kind       *uint8
	owner      *core.PlayerID
	extra      *uint32 // Nil if all are 0.
	lasts      *uint32
	tracks     *track

	before *track
	codes  *code
	forms  *accelForms
	scale  scale
	// first is the run's index in the frame, top the last in before, and spare the task's own in codes.
	first, count, top, spare uint32
}

// followMany does the work of startTracks and linkTracks for as many entities as fill whole vectors, and returns how many.
func (s *movingSet) followMany(from int, lasts []uint32) int {
	n := len(lasts) &^ (followLanes - 1)
	if s.avx512 {
		n &^= avx512Lanes - 1
	}
	if n == 0 {
		return 0
	}
	scene, spare := s.scene, len(s.codes)-spareCodes*(1+from/taskLength)
	job := followJob{
		x: runOf(s.x, from, n), y: runOf(s.y, from, n), size: runOf(s.r, from, n), id: runOf(scene.ID, from, n),
		kind: runOf(scene.Kind, from, n), owner: runOf(scene.Owner, from, n), lasts: &lasts[0], tracks: runOf(s.tracks, from, n),
		before: &s.before[0], codes: runOf(s.codes[:spare], 0, len(s.before)), forms: &forms, scale: s.scale,
		first: uint32(from), count: uint32(n), top: uint32(len(s.before) - 1), spare: uint32(spare),
	}
	if len(scene.Extra) > 0 {
		job.extra = runOf(scene.Extra, from, n)
	}
	if s.avx512 {
		followAVX512(&job)
	} else {
		followVector(&job)
	}
	return n
}

// runOf returns the first of n entries, and panics if the column lacks any of them.
func runOf[T any](column []T, from, n int) *T {
	_ = column[from+n-1]
	return &column[from]
}
