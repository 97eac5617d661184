package kerneltest

import (
	"math"
	"unsafe"
)

// Buffer returns n entries that end at a guard page or, for odd seeds, start at one.
func Buffer[T any](c *Trial, n int) []T {
	if c.buffers == len(*c.memory) {
		*c.memory = append(*c.memory, guarded(c.T, 16*maxLength))
	}
	bytes := (*c.memory)[c.buffers]
	c.buffers++
	all := unsafe.Slice((*T)(unsafe.Pointer(&bytes[0])), len(bytes)/int(unsafe.Sizeof(*new(T))))
	if c.seed%2 == 1 {
		return all[:n:n]
	}
	return all[len(all)-n:]
}

// Required marks a buffer whose length the kernel must check.
func Required[T any](c *Trial, entries []T) []T {
	if c.columns++; c.columns == c.short {
		return entries[:len(entries)-1]
	}
	return entries
}

// Number draws one from the trial's palette.
func (c *Trial) Number(low, high float32) float32 {
	v := low + (high-low)*c.Float32()
	if c.palette == remote && low < 0 {
		v -= float32(int64(1) << (16 + c.N%16))
	}
	if c.palette == smooth || c.palette == remote {
		return v
	}
	if c.palette == awkward && c.IntN(4+12*int(c.seed/2%2)) == 0 {
		odd := []float64{math.NaN(), 0, math.Inf(1), math.MaxFloat32, 1e19, 1e-20, 1e-40, math.SmallestNonzeroFloat32, 1, float64(v)}
		return math.Float32frombits(math.Float32bits(float32(odd[c.IntN(len(odd))])) ^ c.Uint32()&(1<<31))
	}
	return float32(math.Round(float64(v)))
}

// Numbers draws n into a Buffer.
func (c *Trial) Numbers(n int, low, high float32) []float32 {
	column := Buffer[float32](c, n)
	for i := range column {
		column[i] = c.Number(low, high)
	}
	return column
}

// Column draws a Required column.
func (c *Trial) Column(low, high float32) []float32 { return Required(c, c.Numbers(c.N, low, high)) }

// Circles draws three columns, of which the first sets the length.
func (c *Trial) Circles() (x, y, r []float32) {
	return c.Numbers(c.N, -20, 20), c.Column(-20, 20), c.Column(1, 12)
}
