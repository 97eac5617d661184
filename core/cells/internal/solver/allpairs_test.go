package solver

import (
	"math"
	"slices"
	"testing"

	"github.com/morula-engine/morula/internal/kernel"
	"github.com/morula-engine/morula/internal/kernel/kerneltest"
)

func TestSeparateAllPairsGivesTheResultOfTakingTurns(t *testing.T) {
	kerneltest.Check(t, func(c *kerneltest.Trial) {
		c.N = min(c.N, MaxAllPairs)
		side := float32(2 + c.IntN(60))
		x, y, reach := c.Numbers(c.N, -side, side), c.Column(-side, side), c.Numbers(c.N, 1, 12)
		mixReaches(c, reach)
		separate := SeparateAllPairs
		if c.Reference {
			separate = allPairsPlainly
		}
		c.RecordInts(int32(separate(x, y, kerneltest.Required(c, reach))))
		recordPile(c, x, y, reach)
	})
}

func allPairsPlainly(x, y, reach []float32) (contacts int) {
	for a := range x {
		for b := a + 1; b < len(x); b++ {
			bothSoft := math.Signbit(float64(reach[a])) && math.Signbit(float64(reach[b]))
			if !bothSoft && kernel.Within(x[b]-x[a], y[b]-y[a], abs(reach[a])+abs(reach[b])) {
				pushPlainly(x, y, reach, a, b)
				contacts++
			}
		}
	}
	return contacts
}

func TestSeparateAllPairsRefusesTooManyCircles(t *testing.T) {
	column := slices.Repeat([]float32{1}, MaxAllPairs+1)
	if !kerneltest.Panics(func() { SeparateAllPairs(column, column, column) }) {
		t.Error("it did not panic")
	}
}
