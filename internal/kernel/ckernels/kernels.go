//go:build cgokernels

package ckernels

/*
#cgo CFLAGS: -O2 -std=c11 -Wno-psabi
#cgo amd64 CFLAGS: -mavx2
#cgo linux LDFLAGS: -lm
#cgo noescape morula_cull
#cgo nocallback morula_cull
#cgo noescape morula_cull_boxes
#cgo nocallback morula_cull_boxes
#cgo noescape morula_cull_masks
#cgo nocallback morula_cull_masks
#cgo noescape morula_select
#cgo nocallback morula_select
#cgo noescape morula_overlap
#cgo nocallback morula_overlap
#cgo noescape morula_find_engulfed
#cgo nocallback morula_find_engulfed
#cgo noescape morula_bounds
#cgo nocallback morula_bounds
#cgo noescape morula_moments
#cgo nocallback morula_moments
#cgo noescape morula_integrate
#cgo nocallback morula_integrate
#cgo noescape morula_advance
#cgo nocallback morula_advance
#cgo noescape morula_steer
#cgo nocallback morula_steer
#cgo noescape morula_separate
#cgo noescape morula_all_pairs
#cgo nocallback morula_separate
#cgo nocallback morula_all_pairs
#include "kernels.h"
*/
import "C"

import "unsafe"

// MaxContacts is the most that Separate has room for.
const MaxContacts = C.MAX_CONTACTS

// Box is asm.Box.
type Box = struct{ MinX, MinY, MaxX, MaxY float32 }

// Pair is solver.Pair.
type Pair = struct{ A, B int32 }

// ContactRange is solver.ContactRange.
type ContactRange = struct{ Self, From, To int32 }

// MotionRules is solver.MotionRules.
type MotionRules = struct{ Dt, Spend, Decay, DecayAbove, HalfWidth, HalfHeight float32 }

type (
	size   = C.ptrdiff_t
	float  = C.float
	floats = *C.float
	ints   = *C.int32_t
)

func boxOf(b *Box) C.Box { return *(*C.Box)(unsafe.Pointer(b)) }

// Cull serves asm.Cull.
func Cull(hits *int32, x, y, r *float32, n int, view *Box, base int32) int {
	return int(C.morula_cull(ints(hits), floats(x), floats(y), floats(r), size(n), boxOf(view), C.int32_t(base)))
}

// CullBoxes serves asm.CullBoxes.
func CullBoxes(hits *int32, minX, minY, maxX, maxY *float32, n int, view *Box, base int32) int {
	return int(C.morula_cull_boxes(ints(hits), floats(minX), floats(minY), floats(maxX), floats(maxY), size(n), boxOf(view), C.int32_t(base)))
}

// CullMasks serves asm.CullMasks.
func CullMasks(masks *uint32, runs *uint16, x, y, r *float32, n int, view *Box) {
	C.morula_cull_masks((*C.uint32_t)(masks), (*C.uint16_t)(runs), floats(x), floats(y), floats(r), size(n), boxOf(view))
}

// Select serves asm.Circles.Select.
func Select(toX, toY, toR *float32, tags *int32, x, y, r *float32, n int, view *Box, base int32) int {
	return int(C.morula_select(floats(toX), floats(toY), floats(toR), ints(tags), floats(x), floats(y), floats(r), size(n), boxOf(view), C.int32_t(base)))
}

// Overlap serves asm.Overlap.
func Overlap(hits *int32, x, y, r *float32, n int, cx, cy, cr float32, base int32) int {
	return int(C.morula_overlap(ints(hits), floats(x), floats(y), floats(r), size(n), float(cx), float(cy), float(cr), C.int32_t(base)))
}

// FindEngulfed serves solver.FindEngulfed and solver.FindEngulfedLater.
func FindEngulfed(pairs *Pair, capacity int, ax, ay, ar *float32, na int, bx, by, br *float32, nb int, ratio, depth float32, later int) int {
	return int(C.morula_find_engulfed((*C.Pair)(unsafe.Pointer(pairs)), size(capacity), floats(ax), floats(ay), floats(ar), size(na),
		floats(bx), floats(by), floats(br), size(nb), float(ratio), float(depth), size(later)))
}

// Bounds serves asm.Bounds.
func Bounds(box *Box, x, y, r *float32, n int) {
	*(*C.Box)(unsafe.Pointer(box)) = C.morula_bounds(boxOf(box), floats(x), floats(y), floats(r), size(n))
}

// Moments serves solver.Moments.
func Moments(sums *[3][8]float32, x, y, r *float32, n int) {
	C.morula_moments(floats(&sums[0][0]), floats(x), floats(y), floats(r), size(n))
}

// Integrate serves solver.Integrate.
func Integrate(x, y, r, age, dirX, dirY, boost *float32, n int, rules *MotionRules) {
	C.morula_integrate(floats(x), floats(y), floats(r), floats(age), floats(dirX), floats(dirY), floats(boost), size(n), *(*C.MotionRules)(unsafe.Pointer(rules)))
}

// Advance serves asm.Advance.
func Advance(x, y, vx, vy *float32, n int, dt float32) {
	C.morula_advance(floats(x), floats(y), floats(vx), floats(vy), size(n), float(dt))
}

// Steer serves solver.Steer.
func Steer(x, y, r *float32, n int, aimX, aimY, stride, power float32, log2Terms *[6]float32, exp2Terms *[5]float32) {
	C.morula_steer(floats(x), floats(y), floats(r), size(n), float(aimX), float(aimY), float(stride), float(power), floats(&log2Terms[0]), floats(&exp2Terms[0]))
}

// Separate serves solver.Separate.
func Separate(x, y, reach *float32, ranges *ContactRange, n, limit int) int {
	return int(C.morula_separate(floats(x), floats(y), floats(reach), (*C.ContactRange)(unsafe.Pointer(ranges)), size(n), size(limit)))
}

// SeparateAllPairs serves solver.SeparateAllPairs.
func SeparateAllPairs(selves, others *float32, length, n int) int {
	return int(C.morula_all_pairs(floats(selves), floats(others), size(length), size(n)))
}
