//go:build !amd64 && !arm64

package asm

const vectorName = "none"

func hasVector() bool { return false }

func cullVector(hits *int32, x, y, r *float32, n int, view *Box, base int32) int {
	panic("unreachable")
}
func cullBoxesVector(hits *int32, minX, minY, maxX, maxY *float32, n int, view *Box, base int32) int {
	panic("unreachable")
}
func cullMasksVector(masks *uint32, runs *uint16, x, y, r *float32, n int, view *Box) {
	panic("unreachable")
}
func selectVector(list *Circles, x, y, r *float32, n int, view *Box, base int32) int {
	panic("unreachable")
}
func overlapVector(hits *int32, x, y, r *float32, n int, cx, cy, cr float32, base int32) int {
	panic("unreachable")
}
func coverVector(pairs *Pair, room int, ax, ay, ar *float32, na int, bx, by, br *float32, nb int, ratio, depth float32, later int) int {
	panic("unreachable")
}
func boundsVector(box *Box, x, y, r *float32, n int)                         { panic("unreachable") }
func weighVector(sums *[3][lanes]float32, x, y, r *float32, n int)           { panic("unreachable") }
func tickVector(f *Flight, from, to int, rules *TickRules)                   { panic("unreachable") }
func advanceVector(x, y, vx, vy *float32, n int, dt float32)                 { panic("unreachable") }
func steerVector(x, y, r *float32, n int, aimX, aimY, stride, power float32) { panic("unreachable") }
func separateVector(x, y, reach *float32, turns *Turn, n, most int) int      { panic("unreachable") }
func jostleVector(s *sides, n int) int                                       { panic("unreachable") }
