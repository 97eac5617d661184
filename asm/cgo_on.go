//go:build cgokernels

package asm

import (
	"runtime"

	"github.com/morula-engine/morula/asm/internal/ckernels"
)

// On amd64 the C is compiled for AVX2.
func hasCgo() bool { return runtime.GOARCH != "amd64" || hasVector() }

// This does not compile unless the two limits agree.
var _ [MaxMeetings]struct{} = [ckernels.MaxMeetings]struct{}{}

func cullC(hits *int32, x, y, r *float32, n int, view *Box, base int32) int {
	return ckernels.Cull(hits, x, y, r, n, (*ckernels.Box)(view), base)
}

func cullBoxesC(hits *int32, minX, minY, maxX, maxY *float32, n int, view *Box, base int32) int {
	return ckernels.CullBoxes(hits, minX, minY, maxX, maxY, n, (*ckernels.Box)(view), base)
}

func cullMasksC(masks *uint32, runs *uint16, x, y, r *float32, n int, view *Box) {
	ckernels.CullMasks(masks, runs, x, y, r, n, (*ckernels.Box)(view))
}

func selectC(list *Circles, x, y, r *float32, n int, view *Box, base int32) int {
	at := list.Len()
	return ckernels.Select(&list.X[:at+1][at], &list.Y[:at+1][at], &list.R[:at+1][at], &list.Tag[:at+1][at], x, y, r, n, (*ckernels.Box)(view), base)
}

func overlapC(hits *int32, x, y, r *float32, n int, cx, cy, cr float32, base int32) int {
	return ckernels.Overlap(hits, x, y, r, n, cx, cy, cr, base)
}

func coverC(pairs *Pair, room int, ax, ay, ar *float32, na int, bx, by, br *float32, nb int, ratio, depth float32, later int) int {
	return ckernels.Cover((*ckernels.Pair)(pairs), room, ax, ay, ar, na, bx, by, br, nb, ratio, depth, later)
}

func boundsC(box *Box, x, y, r *float32, n int) { ckernels.Bounds((*ckernels.Box)(box), x, y, r, n) }

func weighC(sums *[3][lanes]float32, x, y, r *float32, n int) { ckernels.Weigh(sums, x, y, r, n) }

func tickC(f *Flight, from, to int, rules *TickRules) {
	ckernels.Tick(&f.X[from], &f.Y[from], &f.R[from], &f.Age[from], &f.DirX[from], &f.DirY[from], &f.Boost[from], to-from, (*ckernels.TickRules)(rules))
}

func advanceC(x, y, vx, vy *float32, n int, dt float32) { ckernels.Advance(x, y, vx, vy, n, dt) }

func steerC(x, y, r *float32, n int, aimX, aimY, stride, power float32) {
	ckernels.Steer(x, y, r, n, aimX, aimY, stride, power, &log2Terms, &exp2Terms)
}

func separateC(x, y, reach *float32, turns *Turn, n, most int) int {
	return ckernels.Separate(x, y, reach, (*ckernels.Turn)(turns), n, most)
}

func jostleC(s *sides, n int) int {
	return ckernels.Jostle(&s.selves[0][0], &s.others[0][0], sideLength, n)
}
