//go:build cgokernels

package asm

import "github.com/morula-engine/morula/internal/kernel/ckernels"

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

func boundsC(box *Box, x, y, r *float32, n int) { ckernels.Bounds((*ckernels.Box)(box), x, y, r, n) }

func advanceC(x, y, vx, vy *float32, n int, dt float32) { ckernels.Advance(x, y, vx, vy, n, dt) }
