package asm

import (
	"math"
	"slices"
)

const (
	// MaxJostled is the most circles that Jostle takes.
	MaxJostled = 256
	// With fewer circles than this, laying them out for vectors costs more than it saves.
	fewJostled = 12
)

// Jostle lets each circle in turn meet every later one that it then overlaps, and returns
// how many pairs met. Reaches, pushes and burial are as in [Separate].
//
// It tests every pair, so it suits a dense pile, whose turns Separate would take one by one.
// A meeting waits only for the earlier ones of its two circles. So all the pairs whose
// indexes have one sum, a diagonal, run at once, and the result is that of taking turns.
func Jostle(x, y, reach []float32) int {
	n := len(x)
	if n > MaxJostled {
		panic("asm: too many circles to jostle")
	}
	y, reach = y[:n:len(y)], reach[:n:len(reach)]
	if n < fewJostled || active == pureGo {
		return jostleGo(x, y, reach)
	}
	var s sides
	s.fill(x, y, reach)
	var met int
	if active == vector {
		met = jostleVector(&s, n)
	} else {
		met = jostleC(&s, n)
	}
	for i, column := range [...][]float32{x, y, reach} {
		copy(column, s.selves[i][:n-1])
		column[n-1] = s.others[i][lanes]
	}
	return met
}

// sides holds x, y and reach so that both ends of a diagonal's pairs lie in rising order.
// Circle i starts in others, at lanes+n-1-i, and is copied to selves, at i, when its turn comes.
// A seat with no circle has a NaN reach.
type sides struct{ selves, others [3][sideLength]float32 }

const sideLength = MaxJostled + 2*lanes

func (s *sides) fill(x, y, reach []float32) {
	for i := range len(x) + 2*lanes {
		s.selves[2][i], s.others[2][i] = math.Float32frombits(buriedBits), math.Float32frombits(buriedBits)
	}
	for i, column := range [...][]float32{x, y, reach} {
		slices.Reverse(append(s.others[i][lanes:lanes], column...))
	}
}

func jostleGo(x, y, reach []float32) (met int) {
	var hits [MaxJostled]uint8
	y, reach = y[:len(x)], reach[:len(x)]
	for sum := 1; sum < 2*len(x)-2; sum++ {
		var count uint8
		for a, b := max(0, sum-len(x)+1), min(sum, len(x)-1); a < b; a, b = a+1, b-1 {
			ra, rb := math.Float32bits(reach[a]), math.Float32bits(reach[b])
			touch := math.Float32frombits(ra&^signBit) + math.Float32frombits(rb&^signBit)
			hits[count] = uint8(a)
			count += uint8(one(within(x[b]-x[a], y[b]-y[a], touch))) &^ uint8(ra&rb>>31)
		}
		for _, hit := range hits[:count] {
			a, b := int(hit), sum-int(hit)
			dx, dy, ra, rb := x[b]-x[a], y[b]-y[a], abs(reach[a]), abs(reach[b])
			areaA, areaB := float32(ra*ra), float32(rb*rb)
			distance, perArea := weighPush(dx, dy, areaA+areaB)
			ux, uy, overlap := dx*perArea, dy*perArea, overlapOf(ra+rb, distance)
			moveA, moveB := atMost(overlap, ra)*areaB, atMost(overlap, rb)*areaA
			x[a], y[a] = x[a]-float32(moveA*ux), y[a]-float32(moveA*uy)
			x[b], y[b] = x[b]+float32(moveB*ux), y[b]+float32(moveB*uy)
			if distance+rb < ra && distance > 0 {
				reach[b] = math.Float32frombits(buriedBits)
			}
		}
		met += int(count)
	}
	return met
}
