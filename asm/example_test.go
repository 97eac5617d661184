package asm_test

import (
	"fmt"

	"github.com/morula-engine/morula/asm"
)

// Circles live in columns, and each call takes all of them.
func Example() {
	x, y, r := []float32{0, 50, 100}, []float32{0, 0, 0}, []float32{5, 5, 5}
	vx, vy := []float32{1, 0, -1}, []float32{0, 2, 0}
	asm.Advance(x, y, vx, vy, 40)

	hits := make([]int32, len(x)+asm.Slack)
	found := asm.Cull(hits, 0, x, y, r, asm.BoxAround(50, 0, 20, 20))
	fmt.Println("in view:", hits[:found])
	found = asm.Overlap(hits, 0, x, y, r, 50, 70, 8)
	fmt.Println("hit:", hits[:found])
	// Output:
	// in view: [0 2]
	// hit: [1]
}
