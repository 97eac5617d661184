// Package kerneltest holds every back end of a kernel to its Go twin, on awkward
// numbers and beside guard pages, and times them side by side.
package kerneltest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/morula-engine/morula/internal/kernel"
)

// maxLength is the longest column that Check tries.
const maxLength = 4096

// A palette is the kind of numbers that a trial draws.
type palette string

const (
	whole   palette = "whole"   // Many ties, and sums and products that float32 holds exactly.
	smooth  palette = "smooth"  // Every operation rounds.
	remote  palette = "remote"  // So far from 0 that places keep few bits of their fractions.
	awkward palette = "awkward" // Whole numbers among NaN, zeros, infinities, and tiny and huge values.
)

// A Trial is one call of a kernel, on seeded columns that touch a guard page.
type Trial struct {
	*testing.T
	*rand.Rand
	// N is the length of the columns.
	N       int
	palette palette
	seed    uint64
	// Reference marks the first run, on the Go twin, whose results the others must give.
	Reference bool

	memory  *[][]byte
	buffers int
	// columns counts the buffers that must be long enough. Number short, counted from 1, is not.
	columns, short int
	results        []uint32
}

func (c *Trial) String() string {
	return fmt.Sprintf("%s, n=%d, %s numbers, seed %d", kernel.Active, c.N, c.palette, c.seed)
}

func (c Trial) run(call func(*Trial)) *Trial {
	c.Rand = rand.New(rand.NewPCG(c.seed, uint64(c.N)))
	call(&c)
	return &c
}

func (c Trial) runOnGo(call func(*Trial)) *Trial {
	defer func(was kernel.Backend) { kernel.Active = was }(kernel.Active)
	kernel.Active = kernel.Go
	return c.run(call)
}

// Check holds every back end to the Go twin's results at many lengths,
// and to panicking on a short column.
func Check(t *testing.T, call func(*Trial)) {
	lengths := []int{95, 96, 97, 127, 128, 129, 255, 256, 257, 1000}
	if !testing.Short() {
		lengths = append(lengths, maxLength-1, maxLength)
	}
	for n := range 70 {
		lengths = append(lengths, n)
	}
	var memory [][]byte
	for _, n := range lengths {
		for seed, p := range []palette{whole, whole, smooth, smooth, awkward, awkward, awkward, awkward, remote} {
			c := Trial{T: t, N: n, palette: p, seed: uint64(seed), Reference: true, memory: &memory}
			want := c.runOnGo(call).results
			c.Reference = false
			for range Backends() {
				c.run(call).expectResults(want)
			}
		}
	}
	for range Backends() {
		for _, n := range []int{1, kernel.Lanes, kernel.Lanes + 3} {
			c := Trial{T: t, N: n, palette: smooth, memory: &memory}
			for c.short = c.run(call).columns; c.short > 0; c.short-- {
				if !Panics(func() { c.run(call) }) {
					t.Errorf("%v: column %d is short, and nothing panicked", &c, c.short)
				}
			}
		}
	}
}

// Panics reports whether f does.
func Panics(f func()) (did bool) {
	defer func() { did = recover() != nil }()
	f()
	return false
}

func (c *Trial) expectResults(want []uint32) {
	for i := range min(len(want), len(c.results)) {
		if c.results[i] != want[i] {
			c.Fatalf("%v: result %d is %#x, and the twin's is %#x", c, i, c.results[i], want[i])
		}
	}
	if len(want) != len(c.results) {
		c.Fatalf("%v: %d results, and the twin has %d", c, len(c.results), len(want))
	}
}

// Record adds to the results that every back end must share.
func (c *Trial) Record(columns ...[]float32) {
	for _, v := range slices.Concat(columns...) {
		if v != v {
			v = float32(math.NaN())
		}
		c.results = append(c.results, math.Float32bits(v))
	}
}

// RecordInts is Record for whole numbers.
func (c *Trial) RecordInts(values ...int32) {
	for _, v := range values {
		c.results = append(c.results, uint32(v))
	}
}

// Modelled reports whether a model in float64 will decide every comparison as float32 does.
func (c *Trial) Modelled() bool { return c.palette == whole && c.short == 0 }

// ExpectHits records a list of hits, and holds it to a model.
func (c *Trial) ExpectHits(got []int32, base int32, isHit func(i int) bool) {
	c.RecordInts(got...)
	if !c.Modelled() {
		return
	}
	var want []int32
	for i := range c.N {
		if isHit(i) {
			want = append(want, base+int32(i))
		}
	}
	if !slices.Equal(got, want) {
		c.Fatalf("%v: hits are %v, want %v", c, got, want)
	}
}

// ExpectNear records a column, and holds it to a model.
func (c *Trial) ExpectNear(name string, got []float32, want []float64, tolerance float64) {
	c.Record(got)
	if !c.Modelled() {
		return
	}
	for i := range want {
		if g := float64(got[i]); g != want[i] && !(math.Abs(g-want[i]) <= tolerance) {
			c.Fatalf("%v: %s[%d] is %v, want %v", c, name, i, g, want[i])
		}
	}
}

// Widen copies a column for a model, with any entry that was cut off it.
func Widen(column []float32) []float64 {
	wide := make([]float64, cap(column))
	for i, v := range column[:cap(column)] {
		wide[i] = float64(v)
	}
	return wide
}

// Distance returns how far apart two points are, in float64.
func Distance[T float32 | float64](ax, ay, bx, by T) float64 {
	dx, dy := float64(bx)-float64(ax), float64(by)-float64(ay)
	return math.Sqrt(dx*dx + dy*dy)
}
