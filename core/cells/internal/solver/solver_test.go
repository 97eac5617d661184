package solver

import (
	"fmt"
	"testing"

	"github.com/morula-engine/morula/internal/kernel/kerneltest"
)

func TestNoKernelAllocates(t *testing.T) {
	f, pairs := kerneltest.NewField(300), make([]Pair, 2400)
	x, y, r, motion := f.X[:cap(f.X)], f.Y[:cap(f.Y)], f.R[:cap(f.R)], motionOf(f)
	kerneltest.ExpectNoAllocation(t, func() {
		Steer(f.X, f.Y, f.R, 0, 0, 1, -0.5)
		Integrate(motion, 0, f.N, &MotionRules{HalfWidth: f.Side, HalfHeight: f.Side})
		Moments(f.X, f.Y, f.R)
		FindEngulfedLater(pairs, f.X, f.Y, f.R, 0, 0)
		Separate(x, y, r, []ContactRange{{0, 0, 300}}, MaxContacts)
		SeparateAllPairs(f.X[:100], f.Y, f.R)
	})
}

func ExampleSeparate() {
	const capacity = 2 + RangeSlack
	x, y, reach := [capacity]float32{0, 12}, [capacity]float32{}, [capacity]float32{10, 10}
	contacts, _ := Separate(x[:], y[:], reach[:], []ContactRange{{Self: 0, From: 1, To: 2}}, MaxContacts)
	fmt.Println(contacts, x[:2])
	// Output: 1 [-4 16]
}
