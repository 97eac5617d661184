package solver

// tailMasks, read from index 8-n, selects the first n lanes.
//
//nolint:unused // Only the assembly reads it.
var tailMasks = [2 * lanes]int32{-1, -1, -1, -1, -1, -1, -1, -1}
