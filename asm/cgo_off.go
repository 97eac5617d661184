//go:build !cgokernels

package asm

func hasCgo() bool { return false }

func cullC(hits *int32, x, y, r *float32, n int, view *Box, base int32) int { panic("unreachable") }
func cullBoxesC(hits *int32, minX, minY, maxX, maxY *float32, n int, view *Box, base int32) int {
	panic("unreachable")
}
func cullMasksC(masks *uint32, runs *uint16, x, y, r *float32, n int, view *Box) {
	panic("unreachable")
}
func selectC(list *Circles, x, y, r *float32, n int, view *Box, base int32) int { panic("unreachable") }
func overlapC(hits *int32, x, y, r *float32, n int, cx, cy, cr float32, base int32) int {
	panic("unreachable")
}
func coverC(pairs *Pair, room int, ax, ay, ar *float32, na int, bx, by, br *float32, nb int, ratio, depth float32, later int) int {
	panic("unreachable")
}
func boundsC(box *Box, x, y, r *float32, n int)                         { panic("unreachable") }
func weighC(sums *[3][lanes]float32, x, y, r *float32, n int)           { panic("unreachable") }
func tickC(f *Flight, from, to int, rules *TickRules)                   { panic("unreachable") }
func advanceC(x, y, vx, vy *float32, n int, dt float32)                 { panic("unreachable") }
func steerC(x, y, r *float32, n int, aimX, aimY, stride, power float32) { panic("unreachable") }
func separateC(x, y, reach *float32, turns *Turn, n, most int) int      { panic("unreachable") }
func jostleC(s *sides, n int) int                                       { panic("unreachable") }
