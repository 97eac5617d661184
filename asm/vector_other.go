//go:build !amd64 && !arm64

package asm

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
func boundsVector(box *Box, x, y, r *float32, n int)         { panic("unreachable") }
func advanceVector(x, y, vx, vy *float32, n int, dt float32) { panic("unreachable") }
