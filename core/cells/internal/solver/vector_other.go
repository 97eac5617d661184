//go:build !amd64 && !arm64

package solver

func findEngulfedVector(pairs *Pair, capacity int, ax, ay, ar *float32, na int, bx, by, br *float32, nb int, ratio, depth float32, later int) int {
	panic("unreachable")
}
func momentsVector(sums *[3][lanes]float32, x, y, r *float32, n int)         { panic("unreachable") }
func integrateVector(f *Motion, from, to int, rules *MotionRules)            { panic("unreachable") }
func steerVector(x, y, r *float32, n int, aimX, aimY, stride, power float32) { panic("unreachable") }
func separateVector(x, y, reach *float32, ranges *ContactRange, n, limit int) int {
	panic("unreachable")
}
func allPairsVector(s *pairColumns, n int) int { panic("unreachable") }
func siftVector(toX, toY, reach *float32, places *int32, f *Motion, from, n int, rules *SiftRules) (kept, soft int, sorted bool) {
	panic("unreachable")
}
