//go:build !cgokernels

package asm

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
func boundsC(box *Box, x, y, r *float32, n int)         { panic("unreachable") }
func advanceC(x, y, vx, vy *float32, n int, dt float32) { panic("unreachable") }
