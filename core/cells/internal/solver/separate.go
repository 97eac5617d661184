package solver

import (
	"math"

	"github.com/morula-engine/morula/internal/kernel"
)

// ContactRange asks for the contacts of the circle Self with those from index From up to To.
type ContactRange struct{ Self, From, To int32 }

const (
	// MaxRangeLength is the most circles that one range may span.
	MaxRangeLength = 4096
	// MaxContacts is the most contacts that one range may give.
	MaxContacts = 64
	// RangeSlack is how far past a range's end Separate may read.
	RangeSlack = 32

	signBit       = 1 << 31
	containedBits = 1<<32 - 1
	infinityBits  = 0xff << 23
	// tiny keeps a push at a distance of 0, which has no direction, from dividing by 0.
	tiny     = 1e-20
	tinyBits = 0x1e3ce508
)

// Contained reports whether Separate found the circle with this reach wholly inside another.
func Contained(reach float32) bool { return math.Float32bits(reach) == containedBits }

// Separate pushes overlapping circles apart, and returns the number of contacts, and of those beyond the limit.
//
// A circle's reach is its radius, negated if it is soft (two soft circles pass
// through each other), or NaN if it takes no part. For each range in order, it first
// lists up to limit circles that overlap Self and are no bigger, and then resolves those
// contacts one by one. With overlap m, each of the two moves away by min(m, its radius)
// times the other's share of their areas. One that lay wholly inside becomes Contained, which is a NaN.
//
// Each push depends on the one before. But where consecutive ranges are disjoint and in
// rising order, up to 16 of them run at once, one to a vector lane. So interleave
// the ranges of independent groups.
func Separate(x, y, reach []float32, ranges []ContactRange, limit int) (contacts, dropped int) {
	end := usableEnd(x, y, reach)
	for _, t := range ranges {
		if t.Self|t.From|t.To < 0 || t.Self >= end || t.To > end || uint32(t.To-t.From) > MaxRangeLength {
			panic("solver: a contact range is out of bounds")
		}
	}
	return separate(x, y, reach, ranges, limit)
}

func usableEnd(x, y, reach []float32) int32 {
	return int32(min(len(x), len(y), len(reach), math.MaxInt32)) - RangeSlack
}

// separate is Separate for ranges that are known to be within bounds.
func separate(x, y, reach []float32, ranges []ContactRange, limit int) (contacts, dropped int) {
	switch limit = min(limit, MaxContacts); {
	case len(ranges) == 0 || limit <= 0:
		return 0, 0
	case kernel.Active == kernel.Vector:
		return splitCounts(separateVector(&x[0], &y[0], &reach[0], &ranges[0], len(ranges), limit))
	case kernel.Active == kernel.C:
		return splitCounts(separateC(&x[0], &y[0], &reach[0], &ranges[0], len(ranges), limit))
	}
	end := usableEnd(x, y, reach)
	return separateGo(x[:end], y[:end], reach[:end], ranges, limit)
}

// splitCounts unpacks a kernel's result, which counts the dropped contacts in its high 32 bits.
func splitCounts(both int) (contacts, dropped int) { return int(uint32(both)), int(uint64(both) >> 32) }

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ signBit) }

// pushScale returns the length of dx, dy and what turns them into a direction divided by areas.
// It divides by the square of the length, so that the division need not wait for the root.
func pushScale(dx, dy, areas float32) (distance, perArea float32) {
	square := float32(dx*dx) + float32(dy*dy)
	distance = float32(math.Sqrt(float64(square)))
	return distance, distance * (1 / (float32(square*areas) + tiny))
}

// overlapOf is kernel.Max(touch-distance, 0) with no branch.
func overlapOf(touch, distance float32) float32 {
	return math.Float32frombits(math.Float32bits(touch-distance) & -uint32(kernel.Bit(touch > distance)))
}

// atMost is kernel.Min with no branch, for sizes from 0 up, which are in the order of their bits.
func atMost(v, limit float32) float32 {
	return math.Float32frombits(min(math.Float32bits(v), math.Float32bits(limit)))
}
