package solver

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/internal/kernel"
	"github.com/morula-engine/morula/internal/kernel/kerneltest"
)

func TestSiftKeepsTheOldEnoughAndMarksTheSoft(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 600 {
		n, from, at := trial%70, random.IntN(9), random.IntN(9)
		column := func(values int) []float32 {
			list := make([]float32, from+wholeVectors(n)+1)
			for i := range list {
				list[i] = float32(random.IntN(values))
			}
			return list
		}
		f := &Motion{X: column(1000), Y: column(1000), R: column(6), Age: column(30), Boost: column(3)}
		// Two in three are in order of radius, and one of those of boost too.
		if descending := func(a, b float32) int { return cmp.Compare(b, a) }; trial%3 > 0 {
			slices.SortFunc(f.R[from:from+n], descending)
			slices.SortFunc(f.Boost[from:from+n*(trial%3-1)], descending)
		}
		rules := SiftRules{OlderThan: 5, Added: 1, Minimum: 10, PerRadius: 4, Hard: uint32(trial/3%2) * KeepHard}
		var want asm.Circles
		wantSoft, wantSorted := 0, true
		for place := range n {
			i := from + place
			r, waited := f.R[i], f.Age[i]-f.R[i]
			soft := waited > 10 && waited > 4*r
			wantSoft += kernel.Bit(soft)
			wantSorted = wantSorted && (place == 0 || r < f.R[i-1] || r == f.R[i-1] && f.Boost[i] <= f.Boost[i-1])
			if soft && rules.Hard != 0 {
				r = float32(math.Copysign(float64(r), -1))
			}
			if f.Age[i] > 5 && (soft || rules.Hard != 0) {
				want.Append(f.X[i], f.Y[i], r, int32(place))
			}
		}
		for range kerneltest.Backends() {
			var got asm.Circles
			got.Reserve(at + n)
			got.Truncate(at + wholeVectors(n))
			kept, soft, sorted := Sift(&got, at, f, from, n, &rules)
			got.Truncate(at + kept)
			sameBits := func(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }
			if soft != wantSoft || sorted != wantSorted || !slices.Equal(got.Tag[at:], want.Tag) ||
				!slices.Equal(got.X[at:], want.X) || !slices.Equal(got.Y[at:], want.Y) || !slices.EqualFunc(got.R[at:], want.R, sameBits) {
				t.Fatalf("%v, trial %d: got %v, %d soft, sorted %v; want %v, %d, %v", kernel.Active, trial, got, soft, sorted, want, wantSoft, wantSorted)
			}
		}
	}
}

func TestGroupsPushAsIfEachWereAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 40 {
		var all asm.Circles
		var groups []Group
		var ranges []ContactRange
		for range 1 + trial%20 {
			from, n := int32(all.Len()), 1+random.Int32N(40)
			g, r, run := Group{From: from, HardTo: from + n, SelvesTo: from + random.Int32N(n+1), To: from + n}, float32(100), from
			for i := from; i < g.To; i++ {
				if random.IntN(3) == 0 {
					r, run = r*0.9, i
				}
				if all.Append(300*random.Float32(), 300*random.Float32(), r, 0); i < g.SelvesTo {
					ranges = append(ranges, ContactRange{i, run, g.To})
				}
			}
			groups = append(groups, g)
		}
		padded := func(column []float32) []float32 { return slices.Concat(column, make([]float32, RangeSlack)) }
		wantX := padded(all.X)
		want, _ := separatePlainly(wantX, padded(all.Y), padded(all.R), ranges, MaxContacts)
		for range kerneltest.Backends() {
			x := padded(all.X)
			if got, _ := SeparateGroups(x, padded(all.Y), padded(all.R), groups, MaxContacts, new(GroupScratch)); got != want || !slices.Equal(x, wantX) {
				t.Fatalf("%v, trial %d: %d contacts, want %d and the same places", kernel.Active, trial, got, want)
			}
		}
	}
}
