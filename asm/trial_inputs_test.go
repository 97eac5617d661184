package asm

import (
	"math"
	"unsafe"
)

// buffer returns n entries that end at a guard page or, for odd seeds, start at one.
func buffer[T any](c *trial, n int) []T {
	if c.buffers == len(*c.memory) {
		*c.memory = append(*c.memory, guarded(c.T, 16*MaxTurn))
	}
	bytes := (*c.memory)[c.buffers]
	c.buffers++
	all := unsafe.Slice((*T)(unsafe.Pointer(&bytes[0])), len(bytes)/int(unsafe.Sizeof(*new(T))))
	if c.seed%2 == 1 {
		return all[:n:n]
	}
	return all[len(all)-n:]
}

// required marks a buffer whose length the kernel must check.
func required[T any](c *trial, entries []T) []T {
	if c.columns++; c.columns == c.short {
		return entries[:len(entries)-1]
	}
	return entries
}

func (c *trial) number(low, high float32) float32 {
	v := low + (high-low)*c.Float32()
	if c.palette == remote && low < 0 {
		v -= float32(int64(1) << (16 + c.n%16))
	}
	if c.palette == smooth || c.palette == remote {
		return v
	}
	if c.palette == awkward && c.IntN(4+12*int(c.seed/2%2)) == 0 {
		odd := []float64{math.NaN(), 0, math.Inf(1), math.MaxFloat32, 1e19, 1e-20, 1e-40, math.SmallestNonzeroFloat32, 1, float64(v)}
		return math.Float32frombits(math.Float32bits(float32(odd[c.IntN(len(odd))])) ^ c.Uint32()&signBit)
	}
	return float32(math.Round(float64(v)))
}

func (c *trial) numbers(n int, low, high float32) []float32 {
	column := buffer[float32](c, n)
	for i := range column {
		column[i] = c.number(low, high)
	}
	return column
}

func (c *trial) column(low, high float32) []float32 { return required(c, c.numbers(c.n, low, high)) }

func (c *trial) circles() (x, y, r []float32) {
	return c.numbers(c.n, -20, 20), c.column(-20, 20), c.column(1, 12)
}

func (c *trial) view() Box {
	return Box{c.number(-25, 0), c.number(-25, 0), c.number(0, 25), c.number(0, 25)}
}

func (c *trial) hits() (hits []int32, base int32) {
	return required(c, buffer[int32](c, c.n+Slack)), c.Int32N(1<<20) - 100
}
