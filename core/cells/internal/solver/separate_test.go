package solver

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/morula-engine/morula/internal/kernel"
	"github.com/morula-engine/morula/internal/kernel/kerneltest"
)

// drawPile returns c.N circles, some soft and some absent, and the slack after them.
func drawPile(c *kerneltest.Trial) (x, y, reach []float32) {
	size, side := c.N+RangeSlack, float32(2+float64(1+2*c.IntN(3))*math.Sqrt(float64(c.N)))
	x, y = c.Numbers(size, -side, side), kerneltest.Required(c, c.Numbers(size, -side, side))
	reach = c.Numbers(size, 1, 12)
	mixReaches(c, reach)
	return x, y, kerneltest.Required(c, reach)
}

func mixReaches(c *kerneltest.Trial, reach []float32) {
	for i, r := range reach {
		reach[i] = []float32{r, r, r, r, -r, -r, -r, float32(math.NaN())}[c.IntN(8)]
	}
}

func recordPile(c *kerneltest.Trial, x, y, reach []float32) {
	c.Record(x, y, reach)
	for _, r := range reach {
		c.RecordInts(int32(kernel.Bit(Contained(r))))
	}
}

func drawRange(c *kerneltest.Trial) ContactRange {
	n := int32(c.N)
	from := c.Int32N(n + 1)
	return ContactRange{c.Int32N(n), from, from + c.Int32N(n+1-from)}
}

// interleavedRanges interleaves the ranges of independent groups, as a caller does to fill the lanes.
func interleavedRanges(c *kerneltest.Trial) []ContactRange {
	groups := int32(1 + c.IntN(20))
	ranges, size := kerneltest.Buffer[ContactRange](c, c.N)[:0], (int32(c.N)+groups-1)/groups
	for place := range size {
		for from := int32(0); from+place < int32(c.N); from += size {
			ranges = append(ranges, ContactRange{from + place, from + c.Int32N(place+1), min(from+size, int32(c.N))})
		}
	}
	return ranges
}

func randomRanges(c *kerneltest.Trial) []ContactRange {
	ranges := kerneltest.Buffer[ContactRange](c, min(2*c.N, 40))
	for i := range ranges {
		ranges[i] = drawRange(c)
		if i%2 == 0 {
			ranges[i].From, ranges[i].To = []int32{0, int32(c.N), ranges[i].From}[i%3], int32(c.N)
		}
	}
	return ranges
}

func drawLimit(c *kerneltest.Trial) int { return []int{1, 3, MaxContacts, math.MaxInt}[c.IntN(4)] }

func TestSeparate(t *testing.T) {
	for name, makeRanges := range map[string]func(*kerneltest.Trial) []ContactRange{"interleaved": interleavedRanges, "random": randomRanges} {
		t.Run(name, func(t *testing.T) {
			kerneltest.Check(t, func(c *kerneltest.Trial) {
				x, y, reach := drawPile(c)
				separate := Separate
				if c.Reference {
					separate = separatePlainly
				}
				contacts, dropped := separate(x, y, reach, makeRanges(c), drawLimit(c))
				c.RecordInts(int32(contacts), int32(dropped))
				recordPile(c, x, y, reach)
			})
		})
	}
}

// separatePlainly does what Separate's comment says, with no sieve and no lanes.
func separatePlainly(x, y, reach []float32, ranges []ContactRange, limit int) (contacts, dropped int) {
	isSoft := func(i int32) bool { return math.Signbit(float64(reach[i])) }
	for _, t := range ranges {
		a, ra := t.Self, abs(reach[t.Self])
		var list []int32
		for b := t.From; b < t.To; b++ {
			if rb := abs(reach[b]); b != a && rb <= ra && (!isSoft(a) || !isSoft(b)) && kernel.Within(x[b]-x[a], y[b]-y[a], ra+rb) {
				list = append(list, b)
			}
		}
		kept := min(len(list), limit, MaxContacts)
		for _, b := range list[:kept] {
			pushPlainly(x, y, reach, int(a), int(b))
		}
		contacts, dropped = contacts+kept, dropped+len(list)-kept
	}
	return contacts, dropped
}

func pushPlainly(x, y, reach []float32, a, b int) {
	dx, dy, ra, rb := x[b]-x[a], y[b]-y[a], abs(reach[a]), abs(reach[b])
	areaA, areaB := float32(ra*ra), float32(rb*rb)
	far, perArea := pushScale(dx, dy, areaA+areaB)
	overlap, ux, uy := kernel.Max(ra+rb-far, 0), dx*perArea, dy*perArea
	moveA, moveB := kernel.Min(overlap, ra)*areaB, kernel.Min(overlap, rb)*areaA
	x[a], y[a], x[b], y[b] = x[a]-float32(moveA*ux), y[a]-float32(moveA*uy), x[b]+float32(moveB*ux), y[b]+float32(moveB*uy)
	if far > 0 && far+rb < ra {
		reach[b] = math.Float32frombits(containedBits)
	}
}

// The twin's blocks then put each other out of its cache, and giants move circles by many steps.
func TestSeparateManyCirclesOfVeryUnequalSizes(t *testing.T) {
	const n = 3 * MaxRangeLength
	random, f := rand.New(rand.NewPCG(3, 4)), kerneltest.NewField(n+RangeSlack)
	for i := 0; i < n; i += 1 + random.IntN(30) {
		f.R[i] *= 1 + 40*random.Float32()
	}
	ranges := make([]ContactRange, 400)
	for i := range ranges {
		from := random.Int32N(n - MaxRangeLength)
		ranges[i] = ContactRange{random.Int32N(n), from, from + 1 + random.Int32N(MaxRangeLength)}
	}
	run := func(separate func(x, y, reach []float32, ranges []ContactRange, limit int) (int, int)) (int, []float32) {
		x, y := slices.Clone(f.X), slices.Clone(f.Y)
		contacts, _ := separate(x, y, slices.Clone(f.R), ranges, MaxContacts)
		return contacts, slices.Concat(x, y)
	}
	wantContacts, want := run(separatePlainly)
	for range kerneltest.Backends() {
		if contacts, got := run(Separate); contacts != wantContacts || contacts < len(ranges) || !slices.Equal(got, want) {
			t.Errorf("%v: %d pairs met, want %d and the same places", kernel.Active, contacts, wantContacts)
		}
	}
}
