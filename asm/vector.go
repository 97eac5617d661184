//go:build amd64 || arm64

package asm

// The assembly kernels. Their callers have checked all lengths, and n is above 0.

//go:noescape
func cullVector(hits *int32, x, y, r *float32, n int, view *Box, base int32) int

//go:noescape
func cullBoxesVector(hits *int32, minX, minY, maxX, maxY *float32, n int, view *Box, base int32) int

//go:noescape
func cullMasksVector(masks *uint32, runs *uint16, x, y, r *float32, n int, view *Box)

//go:noescape
func selectVector(list *Circles, x, y, r *float32, n int, view *Box, base int32) int

//go:noescape
func overlapVector(hits *int32, x, y, r *float32, n int, cx, cy, cr float32, base int32) int

//go:noescape
func boundsVector(box *Box, x, y, r *float32, n int)

//go:noescape
func advanceVector(x, y, vx, vy *float32, n int, dt float32)
