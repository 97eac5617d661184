package kerneltest

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/morula-engine/morula/internal/kernel"
)

// Field is N circles at one density, whatever N, with the biggest first. Its columns have spare capacity.
type Field struct {
	X, Y, R, Age, DirX, DirY, Boost []float32
	N                               int
	// Side is how far the field reaches from the origin.
	Side float32
	// Hits is long enough for any kernel's list of hits.
	Hits []int32

	spots [256][2]float32
	next  uint8
}

// NewField returns the same field for the same n.
func NewField(n int) *Field {
	const spare = 32
	random := rand.New(rand.NewPCG(1, 2))
	column := func(low, high float32) []float32 {
		values := make([]float32, n, n+spare)
		for i := range values {
			values[i] = low + (high-low)*random.Float32()
		}
		return values
	}
	side := float32(15 * math.Sqrt(float64(n)))
	f := &Field{
		X: column(-side, side), Y: column(-side, side), R: column(8, 16), Age: column(0, 99),
		DirX: column(-1, 1), DirY: column(-1, 1), Boost: column(0, 2), N: n, Side: side, Hits: make([]int32, n+spare),
	}
	slices.Sort(f.R)
	slices.Reverse(f.R)
	for i := range f.spots {
		f.spots[i] = [2]float32{f.X[random.IntN(n)], f.Y[random.IntN(n)]}
	}
	return f
}

// NextSpot returns another place at each call, so that the CPU cannot learn the branches.
func (f *Field) NextSpot() (x, y float32) {
	f.next++
	return f.spots[f.next][0], f.spots[f.next][1]
}

// Time times the call that prepare returns, at each size on each back end.
func Time(b *testing.B, prepare func(*Field) func()) {
	for _, n := range []int{8, 256, 4096} {
		for backend := range Backends() {
			b.Run(fmt.Sprintf("n=%d/kernels=%v", n, backend), func(b *testing.B) {
				call := prepare(NewField(n))
				for b.Loop() {
					call()
				}
			})
		}
	}
}

// TimeCall is Time for a call that needs no preparation.
func TimeCall(b *testing.B, call func(*Field)) {
	Time(b, func(f *Field) func() { return func() { call(f) } })
}

// Backends makes each available back end active in turn, and then restores the one that was.
func Backends() iter.Seq[kernel.Backend] {
	return func(yield func(kernel.Backend) bool) {
		defer func(was kernel.Backend) { kernel.Active = was }(kernel.Active)
		for _, kernel.Active = range kernel.Available() {
			if !yield(kernel.Active) {
				return
			}
		}
	}
}

// ExpectNoAllocation runs calls on each back end.
func ExpectNoAllocation(t *testing.T, calls func()) {
	for backend := range Backends() {
		if allocations := testing.AllocsPerRun(3, calls); allocations != 0 {
			t.Errorf("%v: %v allocations", backend, allocations)
		}
	}
}
