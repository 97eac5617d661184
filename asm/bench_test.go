package asm

import (
	"testing"

	"github.com/morula-engine/morula/internal/kernel/kerneltest"
)

func view(f *kerneltest.Field) Box {
	x, y := f.NextSpot()
	return BoxAround(x, y, f.Side/3, f.Side/3)
}

func BenchmarkAdvance(b *testing.B) {
	kerneltest.TimeCall(b, func(f *kerneltest.Field) { Advance(f.X, f.Y, f.DirX, f.DirY, 1) })
}

func BenchmarkBounds(b *testing.B) {
	kerneltest.TimeCall(b, func(f *kerneltest.Field) { Bounds(f.X, f.Y, f.R) })
}

func BenchmarkCull(b *testing.B) {
	kerneltest.TimeCall(b, func(f *kerneltest.Field) { Cull(f.Hits, 0, f.X, f.Y, f.R, view(f)) })
}

func BenchmarkCullBoxes(b *testing.B) {
	kerneltest.TimeCall(b, func(f *kerneltest.Field) { CullBoxes(f.Hits, 0, f.X, f.Y, f.X, f.Y, view(f)) })
}

// The smallest size is one whole run.
func BenchmarkCullMasks(b *testing.B) {
	kerneltest.Time(b, func(f *kerneltest.Field) func() {
		runs := make([]uint16, max(f.N/MaskLanes, 1))
		for i := range runs {
			runs[i] = uint16(i)
		}
		masks := make([]uint32, len(runs))
		return func() { CullMasks(masks, runs, f.X[:cap(f.X)], f.Y[:cap(f.Y)], f.R[:cap(f.R)], view(f)) }
	})
}

func BenchmarkOverlap(b *testing.B) {
	kerneltest.TimeCall(b, func(f *kerneltest.Field) {
		x, y := f.NextSpot()
		Overlap(f.Hits, 0, f.X, f.Y, f.R, x-f.Side/3, y-f.Side/3, f.Side/3)
	})
}

func BenchmarkSelect(b *testing.B) {
	var list Circles
	kerneltest.TimeCall(b, func(f *kerneltest.Field) {
		list.Truncate(0)
		list.Select(0, f.X, f.Y, f.R, view(f))
	})
}
