//go:build amd64 || arm64

package solver

// The assembly kernels. Their callers have checked all lengths, and n is above 0.

//go:noescape
func findEngulfedVector(pairs *Pair, capacity int, ax, ay, ar *float32, na int, bx, by, br *float32, nb int, ratio, depth float32, later int) int

//go:noescape
func momentsVector(sums *[3][lanes]float32, x, y, r *float32, n int)

//go:noescape
func integrateVector(f *Motion, from, to int, rules *MotionRules)

//go:noescape
func steerVector(x, y, r *float32, n int, aimX, aimY, stride, power float32)

//go:noescape
func separateVector(x, y, reach *float32, ranges *ContactRange, n, limit int) int

//go:noescape
func allPairsVector(s *pairColumns, n int) int

//go:noescape
func siftVector(toX, toY, reach *float32, places *int32, f *Motion, from, n int, rules *SiftRules) (kept, soft int, sorted bool)
