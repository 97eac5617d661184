package asm

import "github.com/klauspost/cpuid/v2"

const vectorName = "avx2"

func hasVector() bool { return cpuid.CPU.Supports(cpuid.AVX2, cpuid.POPCNT, cpuid.BMI1, cpuid.BMI2) }

// setLanes lists, for each 8-bit mask, the lanes that are set, lowest first.
// The kernels use it to pack hits together without a branch.
//
//nolint:unused // Only the assembly reads it.
var setLanes = func() (table [1 << lanes][lanes]uint8) {
	for mask := range table {
		n := 0
		for lane := range uint8(lanes) {
			if mask>>lane&1 != 0 {
				table[mask][n] = lane
				n++
			}
		}
	}
	return table
}()

// tailMasks, read from index 8-n, selects the first n lanes.
//
//nolint:unused // Only the assembly reads it.
var tailMasks = [2 * lanes]int32{-1, -1, -1, -1, -1, -1, -1, -1}
