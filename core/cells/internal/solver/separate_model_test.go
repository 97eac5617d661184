package solver

import (
	"math"
	"slices"
	"testing"

	"github.com/morula-engine/morula/internal/kernel"
	"github.com/morula-engine/morula/internal/kernel/kerneltest"
)

// One range from whole numbers finds the same circles in float64 as in float32.
func TestSeparateFollowsItsModel(t *testing.T) {
	kerneltest.Check(t, func(c *kerneltest.Trial) {
		if c.N == 0 {
			return
		}
		x, y, reach := drawPile(c)
		span, limit := ContactRange{drawRange(c).Self, 0, int32(c.N)}, drawLimit(c)
		wantX, wantY := kerneltest.Widen(x), kerneltest.Widen(y)
		wantContacts, depths := modelRange(wantX, wantY, kerneltest.Widen(reach), span, limit)
		contacts, _ := Separate(x, y, reach, []ContactRange{span}, limit)
		c.ExpectNear("pairs met", []float32{float32(contacts)}, []float64{float64(wantContacts)}, 0)
		c.ExpectNear("x", x, wantX, 1e-2)
		c.ExpectNear("y", y, wantY, 1e-2)
		for i, depth := range depths {
			if c.Modelled() && math.Abs(depth) > 1e-3 && Contained(reach[i]) != (depth > 0) {
				t.Fatalf("%v: circle %d lay %v inside, and its reach is %v", c, i, depth, reach[i])
			}
		}
	})
}

// modelRange also returns how far inside Self each circle lay, or -1.
func modelRange(x, y, reach []float64, span ContactRange, limit int) (contacts int, depths []float64) {
	a := int(span.Self)
	startX, startY, ra := x[a], y[a], math.Abs(reach[a])
	for b := range int(span.To) {
		depths = append(depths, -1)
		rb := math.Abs(reach[b])
		if !(rb <= ra && kerneltest.Distance(startX, startY, x[b], y[b]) < ra+rb) || b == a || reach[a] < 0 && reach[b] < 0 || contacts == min(limit, MaxContacts) {
			continue
		}
		contacts++
		far := kerneltest.Distance(x[a], y[a], x[b], y[b])
		if far == 0 {
			continue
		}
		overlap, ux, uy := max(ra+rb-far, 0), (x[b]-x[a])/far, (y[b]-y[a])/far
		moveA, moveB := min(overlap, ra)*rb*rb/(ra*ra+rb*rb), min(overlap, rb)*ra*ra/(ra*ra+rb*rb)
		x[a], y[a], x[b], y[b] = x[a]-ux*moveA, y[a]-uy*moveA, x[b]+ux*moveB, y[b]+uy*moveB
		depths[b] = ra - rb - far
	}
	return contacts, depths
}

// Every circle is a hit, so this fills every list that a back end keeps.
func TestSeparateBoundsAPileOnOneSpot(t *testing.T) {
	for range kerneltest.Backends() {
		for _, size := range []int32{100, 1000, MaxRangeLength} {
			var ranges []ContactRange
			for group := range int32(20) {
				ranges = append(ranges, ContactRange{group * size, group * size, (group + 1) * size})
			}
			n := len(ranges)*int(size) + RangeSlack
			for limit, want := range map[int]int{-1: 0, 0: 0, 5: 5, 1000: MaxContacts} {
				contacts, dropped := Separate(make([]float32, n), make([]float32, n), slices.Repeat([]float32{1}, n), ranges, limit)
				if contacts != want*len(ranges) || want > 0 && contacts+dropped != int(size-1)*len(ranges) {
					t.Errorf("%v, piles of %d, at most %d: %d pairs met and %d dropped, want %d met", kernel.Active, size, limit, contacts, dropped, want*len(ranges))
				}
			}
		}
	}
}

func TestSeparateRefusesRangesOutOfRange(t *testing.T) {
	const n = MaxRangeLength + 1
	column := make([]float32, n+RangeSlack)
	for _, span := range []ContactRange{{-1, 0, 1}, {n, 0, 1}, {0, -1, 1}, {0, 2, 1}, {0, n, n + 1}, {0, 0, n}, {0, 0, math.MinInt32}} {
		if !kerneltest.Panics(func() { Separate(column, column, column, []ContactRange{{}, span}, 1) }) {
			t.Errorf("%+v did not panic", span)
		}
	}
}
