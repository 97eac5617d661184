//go:build cgokernels

package solver

import "github.com/morula-engine/morula/internal/kernel/ckernels"

// This does not compile unless the two limits agree.
var _ [MaxContacts]struct{} = [ckernels.MaxContacts]struct{}{}

func findEngulfedC(pairs *Pair, capacity int, ax, ay, ar *float32, na int, bx, by, br *float32, nb int, ratio, depth float32, later int) int {
	return ckernels.FindEngulfed((*ckernels.Pair)(pairs), capacity, ax, ay, ar, na, bx, by, br, nb, ratio, depth, later)
}

func momentsC(sums *[3][lanes]float32, x, y, r *float32, n int) { ckernels.Moments(sums, x, y, r, n) }

func integrateC(f *Motion, from, to int, rules *MotionRules) {
	ckernels.Integrate(&f.X[from], &f.Y[from], &f.R[from], &f.Age[from], &f.DirX[from], &f.DirY[from], &f.Boost[from], to-from, (*ckernels.MotionRules)(rules))
}

func steerC(x, y, r *float32, n int, aimX, aimY, stride, power float32) {
	ckernels.Steer(x, y, r, n, aimX, aimY, stride, power, &log2Terms, &exp2Terms)
}

func separateC(x, y, reach *float32, ranges *ContactRange, n, limit int) int {
	return ckernels.Separate(x, y, reach, (*ckernels.ContactRange)(ranges), n, limit)
}

func allPairsC(s *pairColumns, n int) int {
	return ckernels.SeparateAllPairs(&s.selves[0][0], &s.others[0][0], columnLength, n)
}
