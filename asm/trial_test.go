package asm

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// A palette is the kind of numbers that a trial draws.
type palette string

const (
	whole   palette = "whole"   // Many ties, and sums and products that float32 holds exactly.
	smooth  palette = "smooth"  // Every operation rounds.
	remote  palette = "remote"  // So far from 0 that places keep few bits of their fractions.
	awkward palette = "awkward" // Whole numbers among NaN, zeros, infinities, and tiny and huge values.
)

// A trial is one call of a kernel, on seeded columns that touch a guard page.
type trial struct {
	*testing.T
	*rand.Rand
	n       int
	palette palette
	seed    uint64
	// reference marks the first run, on the Go twin, whose results the others must give.
	reference bool

	memory  *[][]byte
	buffers int
	// columns counts the buffers that must be long enough. Number short, counted from 1, is not.
	columns, short int
	results        []uint32
}

func (c *trial) String() string {
	return fmt.Sprintf("%s, n=%d, %s numbers, seed %d", Active(), c.n, c.palette, c.seed)
}

func (c trial) run(kernel func(*trial)) *trial {
	c.Rand = rand.New(rand.NewPCG(c.seed, uint64(c.n)))
	kernel(&c)
	return &c
}

// checkKernel holds every back end to the Go twin's results at many lengths,
// and to panicking on a short column.
func checkKernel(t *testing.T, kernel func(*trial)) {
	defer func(was backend) { active = was }(active)
	lengths := []int{95, 96, 97, 127, 128, 129, 255, 256, 257, 1000}
	if !testing.Short() {
		lengths = append(lengths, MaxTurn-1, MaxTurn)
	}
	for n := range 70 {
		lengths = append(lengths, n)
	}
	var memory [][]byte
	for _, n := range lengths {
		for seed, p := range []palette{whole, whole, smooth, smooth, awkward, awkward, awkward, awkward, remote} {
			c := trial{T: t, n: n, palette: p, seed: uint64(seed), reference: true, memory: &memory}
			active = pureGo
			want := c.run(kernel).results
			c.reference = false
			for _, active = range available() {
				c.run(kernel).expectResults(want)
			}
		}
	}
	for _, active = range available() {
		for _, n := range []int{1, lanes, lanes + 3} {
			c := trial{T: t, n: n, palette: smooth, memory: &memory}
			for c.short = c.run(kernel).columns; c.short > 0; c.short-- {
				if !panics(func() { c.run(kernel) }) {
					t.Errorf("%v: column %d is short, and nothing panicked", &c, c.short)
				}
			}
		}
	}
}

func panics(f func()) (did bool) {
	defer func() { did = recover() != nil }()
	f()
	return false
}

func (c *trial) expectResults(want []uint32) {
	for i := range min(len(want), len(c.results)) {
		if c.results[i] != want[i] {
			c.Fatalf("%v: result %d is %#x, and the twin's is %#x", c, i, c.results[i], want[i])
		}
	}
	if len(want) != len(c.results) {
		c.Fatalf("%v: %d results, and the twin has %d", c, len(c.results), len(want))
	}
}

// record adds to the results that every back end must share.
func (c *trial) record(columns ...[]float32) {
	for _, v := range slices.Concat(columns...) {
		if v != v {
			v = float32(math.NaN())
		}
		c.results = append(c.results, math.Float32bits(v))
	}
}

func (c *trial) recordInts(values ...int32) {
	for _, v := range values {
		c.results = append(c.results, uint32(v))
	}
}

// modelled reports whether a model in float64 will decide every comparison as float32 does.
func (c *trial) modelled() bool { return c.palette == whole && c.short == 0 }

// expectHits records a list of hits, and holds it to a model.
func (c *trial) expectHits(got []int32, base int32, isHit func(i int) bool) {
	c.recordInts(got...)
	if !c.modelled() {
		return
	}
	var want []int32
	for i := range c.n {
		if isHit(i) {
			want = append(want, base+int32(i))
		}
	}
	if !slices.Equal(got, want) {
		c.Fatalf("%v: hits are %v, want %v", c, got, want)
	}
}

// expectNear records a column, and holds it to a model.
func (c *trial) expectNear(name string, got []float32, want []float64, tolerance float64) {
	c.record(got)
	if !c.modelled() {
		return
	}
	for i := range want {
		if g := float64(got[i]); g != want[i] && !(math.Abs(g-want[i]) <= tolerance) {
			c.Fatalf("%v: %s[%d] is %v, want %v", c, name, i, g, want[i])
		}
	}
}

// widen copies a column for a model, with any entry that was cut off it.
func widen(column []float32) []float64 {
	wide := make([]float64, cap(column))
	for i, v := range column[:cap(column)] {
		wide[i] = float64(v)
	}
	return wide
}
