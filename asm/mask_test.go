package asm

import "testing"

func TestCullMasks(t *testing.T) {
	checkKernel(t, func(c *trial) {
		count := 1 + c.n/MaskLanes
		column := func(low, high float32) []float32 { return required(c, c.numbers(count*MaskLanes, low, high)) }
		x, y, r, view := column(-20, 20), column(-20, 20), column(1, 12), c.view()
		runs, masks := buffer[uint16](c, c.n%100), required(c, buffer[uint32](c, c.n%100))
		for i := range runs {
			runs[i] = uint16(c.IntN(count))
		}
		CullMasks(masks, runs, x, y, r, view)
		for i, run := range runs {
			c.recordInts(int32(masks[i]))
			for bit := 0; bit < MaskLanes && c.modelled(); bit++ {
				if at := int(run)*MaskLanes + bit; masks[i]>>bit&1 == 1 != inView(x[at], y[at], r[at], view) {
					c.Fatalf("%v: bit %d of mask %d is wrong", c, bit, i)
				}
			}
		}
	})
}
