package solver

import (
	"testing"

	"github.com/morula-engine/morula/internal/kernel/kerneltest"
)

func motionOf(f *kerneltest.Field) *Motion {
	return &Motion{f.X, f.Y, f.R, f.Age, f.DirX, f.DirY, f.Boost}
}

func BenchmarkMoments(b *testing.B) {
	kerneltest.TimeCall(b, func(f *kerneltest.Field) { Moments(f.X, f.Y, f.R) })
}

// Up to 64 circles look at all n.
func BenchmarkFindEngulfed(b *testing.B) {
	pairs := make([]Pair, 8*4096)
	kerneltest.TimeCall(b, func(f *kerneltest.Field) {
		FindEngulfed(pairs[:8*f.N], f.X[:min(f.N, 64)], f.Y, f.R, f.X, f.Y, f.R, 1.14, 0.33)
	})
}

func BenchmarkFindEngulfedLater(b *testing.B) {
	pairs := make([]Pair, 8*4096)
	kerneltest.TimeCall(b, func(f *kerneltest.Field) { FindEngulfedLater(pairs[:8*f.N], f.X, f.Y, f.R, 0, 0.33) })
}

// The field is cut into piles of 256, whose ranges are interleaved. The time includes putting it back.
func BenchmarkSeparate(b *testing.B) {
	kerneltest.Time(b, func(f *kerneltest.Field) func() {
		var ranges []ContactRange
		size := int32(min(f.N, 256))
		for place := range size {
			for from := int32(0); from < int32(f.N); from += size {
				ranges = append(ranges, ContactRange{from + place, from + place, from + size})
			}
		}
		pile := kerneltest.NewField(int(size))
		x, y, reach := f.X[:cap(f.X)], f.Y[:cap(f.Y)], f.R[:cap(f.R)]
		return func() {
			for from := 0; from < f.N; from += pile.N {
				copy(x[from:], pile.X)
				copy(y[from:], pile.Y)
				copy(reach[from:], pile.R)
			}
			Separate(x, y, reach, ranges, MaxContacts)
		}
	})
}

// The field is cut into dense piles. The time includes putting it back.
func BenchmarkSeparateAllPairs(b *testing.B) {
	kerneltest.Time(b, func(f *kerneltest.Field) func() {
		pile := kerneltest.NewField(min(f.N, 128))
		for i := range pile.R {
			pile.R[i] *= 4
		}
		return func() {
			for from := 0; from < f.N; from += pile.N {
				copy(f.X[from:], pile.X)
				copy(f.Y[from:], pile.Y)
				copy(f.R[from:], pile.R)
				SeparateAllPairs(f.X[from:from+pile.N], f.Y[from:], f.R[from:])
			}
		}
	})
}

// The aim is too far to reach, so the circles never stop.
func BenchmarkSteer(b *testing.B) {
	kerneltest.TimeCall(b, func(f *kerneltest.Field) { Steer(f.X, f.Y, f.R, 1e9, 1e9, 1, -0.44) })
}

// No boost is spent, so half of the circles stay in flight.
func BenchmarkIntegrate(b *testing.B) {
	kerneltest.Time(b, func(f *kerneltest.Field) func() {
		rules := MotionRules{Dt: 50, DecayAbove: 12, HalfWidth: 2 * f.Side, HalfHeight: 2 * f.Side}
		motion := motionOf(f)
		return func() { Integrate(motion, 0, f.N, &rules) }
	})
}
