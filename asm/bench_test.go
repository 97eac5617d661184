package asm

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// A field is n circles at one density, whatever n, with the biggest first.
type field struct {
	Flight
	n     int
	side  float32
	hits  []int32
	pairs []Pair
	spots [256]Box
	next  uint8
}

func newField(n int) *field {
	random := rand.New(rand.NewPCG(1, 2))
	column := func(low, high float32) []float32 {
		values := make([]float32, n, n+TurnSlack)
		for i := range values {
			values[i] = low + (high-low)*random.Float32()
		}
		return values
	}
	side := float32(15 * math.Sqrt(float64(n)))
	f := &field{n: n, side: side, hits: make([]int32, n+Slack), pairs: make([]Pair, 8*n)}
	f.Flight = Flight{column(-side, side), column(-side, side), column(8, 16), column(0, 99), column(-1, 1), column(-1, 1), column(0, 2)}
	slices.Sort(f.R)
	slices.Reverse(f.R)
	for i := range f.spots {
		f.spots[i] = BoxAround(f.X[random.IntN(n)], f.Y[random.IntN(n)], side/3, side/3)
	}
	return f
}

// view changes with each call, so that the CPU cannot learn the branches.
func (f *field) view() Box {
	f.next++
	return f.spots[f.next]
}

// timeKernel times the call that prepare returns, at each size on each back end.
func timeKernel(b *testing.B, prepare func(*field) func()) {
	defer func(was backend) { active = was }(active)
	for _, n := range []int{8, 256, 4096} {
		for _, active = range available() {
			b.Run(fmt.Sprintf("n=%d/kernels=%v", n, active), func(b *testing.B) {
				call := prepare(newField(n))
				for b.Loop() {
					call()
				}
			})
		}
	}
}

func timeCall(b *testing.B, call func(*field)) {
	timeKernel(b, func(f *field) func() { return func() { call(f) } })
}

func BenchmarkAdvance(b *testing.B) {
	timeCall(b, func(f *field) { Advance(f.X, f.Y, f.DirX, f.DirY, 1) })
}

func BenchmarkBounds(b *testing.B) { timeCall(b, func(f *field) { Bounds(f.X, f.Y, f.R) }) }

func BenchmarkWeigh(b *testing.B) { timeCall(b, func(f *field) { Weigh(f.X, f.Y, f.R) }) }

// Up to 64 circles look at all n.
func BenchmarkCover(b *testing.B) {
	timeCall(b, func(f *field) { Cover(f.pairs, f.X[:min(f.n, 64)], f.Y, f.R, f.X, f.Y, f.R, 1.14, 0.33) })
}

func BenchmarkCoverLater(b *testing.B) {
	timeCall(b, func(f *field) { CoverLater(f.pairs, f.X, f.Y, f.R, 0, 0.33) })
}

func BenchmarkCull(b *testing.B) {
	timeCall(b, func(f *field) { Cull(f.hits, 0, f.X, f.Y, f.R, f.view()) })
}

func BenchmarkCullBoxes(b *testing.B) {
	timeCall(b, func(f *field) { CullBoxes(f.hits, 0, f.X, f.Y, f.X, f.Y, f.view()) })
}

// The smallest size is one whole run.
func BenchmarkCullMasks(b *testing.B) {
	timeKernel(b, func(f *field) func() {
		runs := make([]uint16, max(f.n/MaskLanes, 1))
		for i := range runs {
			runs[i] = uint16(i)
		}
		masks := make([]uint32, len(runs))
		return func() { CullMasks(masks, runs, f.X[:cap(f.X)], f.Y[:cap(f.Y)], f.R[:cap(f.R)], f.view()) }
	})
}

func BenchmarkOverlap(b *testing.B) {
	timeCall(b, func(f *field) {
		view := f.view()
		Overlap(f.hits, 0, f.X, f.Y, f.R, view.MinX, view.MinY, f.side/3)
	})
}

func BenchmarkSelect(b *testing.B) {
	var list Circles
	timeCall(b, func(f *field) {
		list.Truncate(0)
		list.Select(0, f.X, f.Y, f.R, f.view())
	})
}

// The field is cut into piles of 256, whose turns are interleaved. The time includes putting it back.
func BenchmarkSeparate(b *testing.B) {
	timeKernel(b, func(f *field) func() {
		var turns []Turn
		size := int32(min(f.n, 256))
		for place := range size {
			for from := int32(0); from < int32(f.n); from += size {
				turns = append(turns, Turn{from + place, from + place, from + size})
			}
		}
		pile := newField(int(size))
		x, y, reach := f.X[:cap(f.X)], f.Y[:cap(f.Y)], f.R[:cap(f.R)]
		return func() {
			for from := 0; from < f.n; from += pile.n {
				copy(x[from:], pile.X)
				copy(y[from:], pile.Y)
				copy(reach[from:], pile.R)
			}
			Separate(x, y, reach, turns, MaxMeetings)
		}
	})
}

// The field is cut into dense piles. The time includes putting it back.
func BenchmarkJostle(b *testing.B) {
	timeKernel(b, func(f *field) func() {
		pile := newField(min(f.n, 128))
		for i := range pile.R {
			pile.R[i] *= 4
		}
		return func() {
			for from := 0; from < f.n; from += pile.n {
				copy(f.X[from:], pile.X)
				copy(f.Y[from:], pile.Y)
				copy(f.R[from:], pile.R)
				Jostle(f.X[from:from+pile.n], f.Y[from:], f.R[from:])
			}
		}
	})
}

// The aim is too far to reach, so the circles never stop.
func BenchmarkSteer(b *testing.B) {
	timeCall(b, func(f *field) { Steer(f.X, f.Y, f.R, 1e9, 1e9, 1, -0.44) })
}

// No boost is spent, so half of the circles stay in flight.
func BenchmarkTick(b *testing.B) {
	timeKernel(b, func(f *field) func() {
		rules := TickRules{Dt: 50, DecayAbove: 12, HalfWidth: 2 * f.side, HalfHeight: 2 * f.side}
		return func() { Tick(&f.Flight, 0, f.n, &rules) }
	})
}
