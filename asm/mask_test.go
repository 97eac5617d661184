package asm

import (
	"testing"

	"github.com/morula-engine/morula/internal/kernel/kerneltest"
)

func TestCullMasks(t *testing.T) {
	kerneltest.Check(t, func(c *kerneltest.Trial) {
		count := 1 + c.N/MaskLanes
		column := func(low, high float32) []float32 {
			return kerneltest.Required(c, c.Numbers(count*MaskLanes, low, high))
		}
		x, y, r, view := column(-20, 20), column(-20, 20), column(1, 12), viewOf(c)
		runs, masks := kerneltest.Buffer[uint16](c, c.N%100), kerneltest.Required(c, kerneltest.Buffer[uint32](c, c.N%100))
		for i := range runs {
			runs[i] = uint16(c.IntN(count))
		}
		CullMasks(masks, runs, x, y, r, view)
		for i, run := range runs {
			c.RecordInts(int32(masks[i]))
			for bit := 0; bit < MaskLanes && c.Modelled(); bit++ {
				if at := int(run)*MaskLanes + bit; masks[i]>>bit&1 == 1 != inView(x[at], y[at], r[at], view) {
					c.Fatalf("%v: bit %d of mask %d is wrong", c, bit, i)
				}
			}
		}
	})
}
