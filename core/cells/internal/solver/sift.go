package solver

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/internal/kernel"
)

// SiftRules says which of a block's cells Sift keeps.
type SiftRules struct {
	// Only cells older than this are kept.
	OlderThan float32
	// A cell is soft if its age, less Added × r, is above both Minimum and PerRadius × r.
	Added, Minimum, PerRadius float32
	// Hard is KeepHard to keep hard cells too, and give the soft ones a negative radius. Otherwise it is 0.
	Hard uint32
}

// KeepHard is for SiftRules.Hard.
const KeepHard = math.MaxUint32

// SizeKey orders cells by radius and then by the top 17 bits of their boost. It has 48 bits.
func SizeKey(r, boost float32) uint64 {
	return uint64(math.Float32bits(r)&^signBit)<<17 | uint64(math.Float32bits(boost)&^signBit>>14)
}

// Sift copies some of the n cells from index from to the list, starting at index at, each tagged with its place among
// the n. It returns how many it kept, how many of the n are soft, and whether their SizeKey never rises.
// It may read to the end of a whole vector and one more entry, and write as far in the list.
func Sift(list *asm.Circles, at int, f *Motion, from, n int, rules *SiftRules) (kept, soft int, sorted bool) {
	if n <= 0 {
		return 0, 0, true
	}
	// Only lengths are checked, since the last entry may be another thread's.
	padded := wholeVectors(n)
	if from < 0 || from+padded >= min(len(f.X), len(f.Y), len(f.R), len(f.Age), len(f.Boost)) || at+padded > min(len(list.X), len(list.Y), len(list.R), len(list.Tag)) {
		panic("solver: a column is too short to sift")
	}
	if kernel.Active == kernel.Vector {
		return siftVector(&list.X[at], &list.Y[at], &list.R[at], &list.Tag[at], f, from, n, rules)
	}
	return siftGo(list, at, f, from, n, *rules)
}

func siftGo(list *asm.Circles, at int, f *Motion, from, n int, rules SiftRules) (kept, soft int, sorted bool) {
	x, y, radii, ages, boosts := f.X[from:][:n], f.Y[from:][:n], f.R[from:][:n], f.Age[from:][:n], f.Boost[from:][:n]
	toX, toY, reach, places := list.X[at:][:n], list.Y[at:][:n], list.R[at:][:n], list.Tag[at:][:n]
	previous, rises := uint64(math.MaxUint64), 0
	for i, r := range radii {
		waited, key := ages[i]-float32(rules.Added*r), SizeKey(r, boosts[i])
		isSoft := kernel.Bit(waited > rules.Minimum) & kernel.Bit(waited > rules.PerRadius*r)
		toX[kept], toY[kept], places[kept] = x[i], y[i], int32(i)
		reach[kept] = math.Float32frombits(math.Float32bits(r) | uint32(isSoft)<<31&rules.Hard)
		kept += kernel.Bit(ages[i] > rules.OlderThan) & (isSoft | int(rules.Hard&1))
		soft, rises, previous = soft+isSoft, rises|kernel.Bit(key > previous), key
	}
	return kept, soft, rises == 0
}
