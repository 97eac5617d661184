package wire

import "github.com/morula-engine/morula/asm"

// The jobs of the assembly, which checks no bounds. Each has a Go twin beside its caller.

// avx512Lanes is how many entities AVX-512 takes at a time, and avx512Bytes the size of its vectors.
const avx512Lanes, avx512Bytes = 16, 64

// runPages is how many pages one mask of AVX-512 covers.
const runPages = 64

// codeGroup has the codes of a run of known entities, and which of them are in view. It fills whole cache lines.
//
//nolint:unused // Only the assembly uses its fields.
type codeGroup struct {
	codes  [avx512Lanes]code
	inView uint16
	_      [avx512Bytes - 2]byte
}

// boundJob sets the bounds of count whole pages.
type boundJob struct {
	x, y, r                *float32
	minX, minY, maxX, maxY *float32
	count                  int
}

// markJob is the loop of markVisible. It leaves in count how many of the pages it kept.
type markJob struct {
	marks          *uint8
	pages          *int32
	x, y, r        *float32
	count, visible int
	box            asm.Box
}

// compareJob is compareGo. Its lists have room for count entries, and it leaves their lengths in wentCount and cameCount.
type compareJob struct {
	binned               *fixedEntity
	slots                *uint32
	departed             *label
	arrived              *track
	count, firstMove     int
	rules                [2]moveRule
	was, is              asm.Box
	scale                scale
	before               uint64
	wentCount, cameCount int
}

// sweepJob is sweepGo, for whole pages from one lane up to another. It leaves the lengths of its lists in wentCount and cameCount.
type sweepJob struct {
	went, came           *int32
	x, y, r              *float32
	from, to             int
	was, is              asm.Box
	wentCount, cameCount int
}
