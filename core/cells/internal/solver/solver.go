// Package solver stores the cell game's cells and does its physics, a block of cells at a time.
//
// [Cells] holds them as columns. [Integrate] and [Steer] move them, [Separate] and
// [SeparateAllPairs] push overlapping ones apart, and [FindEngulfed] finds what each could eat.
//
// These kernels follow the rules of package asm: each has an AVX2, a NEON, a Go and, but for [Sift],
// a C back end with the same bits, and asm.Use chooses among them. The assembly
// includes asm's headers, which go build does not track from here: after editing
// one, test with -a.
package solver

import "github.com/morula-engine/morula/internal/kernel"

// lanes is here for the assembly, which sees only this package's constants.
const lanes = kernel.Lanes
