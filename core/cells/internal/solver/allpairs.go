package solver

import (
	"math"
	"slices"

	"github.com/morula-engine/morula/internal/kernel"
)

const (
	// MaxAllPairs is the most circles that SeparateAllPairs takes.
	MaxAllPairs = 256
	// With fewer circles than this, laying them out for vectors costs more than it saves.
	minVectorPairs = 12
)

// SeparateAllPairs resolves each circle's contacts with every later circle, in order, and
// returns the number of contacts. Reaches, pushes and containment are as in [Separate].
//
// It tests every pair, so it suits a dense pile, whose ranges Separate would take one by one.
// A contact depends only on the earlier contacts of its two circles. So all the pairs whose
// indexes have one sum, a diagonal, run at once, with the same result as going in order.
func SeparateAllPairs(x, y, reach []float32) int {
	n := len(x)
	if n > MaxAllPairs {
		panic("solver: too many circles for SeparateAllPairs")
	}
	y, reach = y[:n:len(y)], reach[:n:len(reach)]
	if n < minVectorPairs || kernel.Active == kernel.Go {
		return allPairsGo(x, y, reach)
	}
	var s pairColumns
	s.fill(x, y, reach)
	var contacts int
	if kernel.Active == kernel.Vector {
		contacts = allPairsVector(&s, n)
	} else {
		contacts = allPairsC(&s, n)
	}
	for i, column := range [...][]float32{x, y, reach} {
		copy(column, s.selves[i][:n-1])
		column[n-1] = s.others[i][lanes]
	}
	return contacts
}

// pairColumns holds x, y and reach so that both ends of a diagonal's pairs lie in rising order.
// Circle i starts in others, at lanes+n-1-i, and is copied to selves, at i, when its own contacts begin.
// An entry with no circle has a NaN reach.
type pairColumns struct{ selves, others [3][columnLength]float32 }

const columnLength = MaxAllPairs + 2*lanes

func (s *pairColumns) fill(x, y, reach []float32) {
	for i := range len(x) + 2*lanes {
		s.selves[2][i], s.others[2][i] = math.Float32frombits(containedBits), math.Float32frombits(containedBits)
	}
	for i, column := range [...][]float32{x, y, reach} {
		slices.Reverse(append(s.others[i][lanes:lanes], column...))
	}
}

func allPairsGo(x, y, reach []float32) (contacts int) {
	var hits [MaxAllPairs]uint8
	y, reach = y[:len(x)], reach[:len(x)]
	for sum := 1; sum < 2*len(x)-2; sum++ {
		var count uint8
		for a, b := max(0, sum-len(x)+1), min(sum, len(x)-1); a < b; a, b = a+1, b-1 {
			ra, rb := math.Float32bits(reach[a]), math.Float32bits(reach[b])
			touch := math.Float32frombits(ra&^signBit) + math.Float32frombits(rb&^signBit)
			hits[count] = uint8(a)
			count += uint8(kernel.Bit(kernel.Within(x[b]-x[a], y[b]-y[a], touch))) &^ uint8(ra&rb>>31)
		}
		for _, hit := range hits[:count] {
			a, b := int(hit), sum-int(hit)
			dx, dy, ra, rb := x[b]-x[a], y[b]-y[a], abs(reach[a]), abs(reach[b])
			areaA, areaB := float32(ra*ra), float32(rb*rb)
			distance, perArea := pushScale(dx, dy, areaA+areaB)
			ux, uy, overlap := dx*perArea, dy*perArea, overlapOf(ra+rb, distance)
			moveA, moveB := atMost(overlap, ra)*areaB, atMost(overlap, rb)*areaA
			x[a], y[a] = x[a]-float32(moveA*ux), y[a]-float32(moveA*uy)
			x[b], y[b] = x[b]+float32(moveB*ux), y[b]+float32(moveB*uy)
			if distance+rb < ra && distance > 0 {
				reach[b] = math.Float32frombits(containedBits)
			}
		}
		contacts += int(count)
	}
	return contacts
}
