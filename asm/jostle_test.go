package asm

import (
	"math"
	"slices"
	"testing"
)

func TestJostleGivesTheResultOfTakingTurns(t *testing.T) {
	checkKernel(t, func(c *trial) {
		c.n = min(c.n, MaxJostled)
		side := float32(2 + c.IntN(60))
		x, y, reach := c.numbers(c.n, -side, side), c.column(-side, side), c.numbers(c.n, 1, 12)
		c.mixReaches(reach)
		jostle := Jostle
		if c.reference {
			jostle = jostlePlainly
		}
		c.recordInts(int32(jostle(x, y, required(c, reach))))
		c.recordPile(x, y, reach)
	})
}

func jostlePlainly(x, y, reach []float32) (met int) {
	for a := range x {
		for b := a + 1; b < len(x); b++ {
			bothSoft := math.Signbit(float64(reach[a])) && math.Signbit(float64(reach[b]))
			if !bothSoft && within(x[b]-x[a], y[b]-y[a], abs(reach[a])+abs(reach[b])) {
				pushPlainly(x, y, reach, a, b)
				met++
			}
		}
	}
	return met
}

func TestJostleRefusesTooManyCircles(t *testing.T) {
	column := slices.Repeat([]float32{1}, MaxJostled+1)
	if !panics(func() { Jostle(column, column, column) }) {
		t.Error("it did not panic")
	}
}
