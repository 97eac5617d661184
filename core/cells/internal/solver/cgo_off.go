//go:build !cgokernels

package solver

func findEngulfedC(pairs *Pair, capacity int, ax, ay, ar *float32, na int, bx, by, br *float32, nb int, ratio, depth float32, later int) int {
	panic("unreachable")
}
func momentsC(sums *[3][lanes]float32, x, y, r *float32, n int)              { panic("unreachable") }
func integrateC(f *Motion, from, to int, rules *MotionRules)                 { panic("unreachable") }
func steerC(x, y, r *float32, n int, aimX, aimY, stride, power float32)      { panic("unreachable") }
func separateC(x, y, reach *float32, ranges *ContactRange, n, limit int) int { panic("unreachable") }
func allPairsC(s *pairColumns, n int) int                                    { panic("unreachable") }
