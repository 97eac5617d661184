package asm

import "github.com/morula-engine/morula/internal/kernel"

// Circles is a list of circles, each with a tag that says where it came from.
// The zero value is an empty list. Its columns have one length.
type Circles struct {
	X, Y, R []float32
	Tag     []int32
}

// Len returns the number of circles.
func (c *Circles) Len() int { return len(c.Tag) }

// Truncate keeps the first n circles.
func (c *Circles) Truncate(n int) { c.X, c.Y, c.R, c.Tag = c.X[:n], c.Y[:n], c.R[:n], c.Tag[:n] }

// Append adds one circle.
func (c *Circles) Append(x, y, r float32, tag int32) {
	c.X, c.Y, c.R, c.Tag = append(c.X, x), append(c.Y, y), append(c.R, r), append(c.Tag, tag)
}

// Reserve makes sure that selecting from n more circles will not allocate.
func (c *Circles) Reserve(n int) {
	if n += Slack; min(cap(c.X), cap(c.Y), cap(c.R), cap(c.Tag)) < c.Len()+n {
		c.grow(n)
	}
}

// grow uses make, which unlike slices.Grow leaves fresh pages untouched until they are needed.
func (c *Circles) grow(n int) {
	size := max(c.Len()+n, 2*cap(c.Tag))
	column := func(old []float32) []float32 { return append(make([]float32, 0, size), old...) }
	c.X, c.Y, c.R, c.Tag = column(c.X), column(c.Y), column(c.R), append(make([]int32, 0, size), c.Tag...)
}

// Select appends the circles whose boxes touch view, in order, each tagged with
// base plus its index. It gathers what a query found into runs for the other kernels.
func (c *Circles) Select(base int32, x, y, r []float32, view Box) {
	n, at := len(x), c.Len()
	if n == 0 {
		return
	}
	_, _ = y[n-1], r[n-1]
	c.Reserve(n)
	switch kernel.Active {
	case kernel.Vector:
		at += selectVector(c, &x[0], &y[0], &r[0], n, &view, base)
	case kernel.C:
		at += selectC(c, &x[0], &y[0], &r[0], n, &view, base)
	default:
		c.Truncate(at + n)
		for _, i := range c.Tag[at : at+cullGo(c.Tag[at:], 0, x, y, r, view)] {
			c.X[at], c.Y[at], c.R[at], c.Tag[at] = x[i], y[i], r[i], base+i
			at++
		}
	}
	c.Truncate(at)
}
