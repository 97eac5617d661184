package asm

import "math"

// Turn lets the circle Self push those from index From up to To.
type Turn struct{ Self, From, To int32 }

const (
	// MaxTurn is the most circles that one turn may cover.
	MaxTurn = 4096
	// MaxMeetings is the most circles that one turn may push.
	MaxMeetings = 64
	// TurnSlack is how far past a turn's end Separate may read.
	TurnSlack = 32

	signBit      = 1 << 31
	buriedBits   = 1<<32 - 1
	infinityBits = 0xff << 23
	// tiny keeps a push at a distance of 0, which has no direction, from dividing by 0.
	tiny     = 1e-20
	tinyBits = 0x1e3ce508
)

// Buried reports whether Separate found the circle with this reach wholly inside another.
func Buried(reach float32) bool { return math.Float32bits(reach) == buriedBits }

// Separate pushes overlapping circles apart, turn by turn, and returns how many pairs met.
//
// A circle's reach is its radius, negated if it is soft (two soft circles pass
// through each other), or NaN if it takes no part. A turn lists the circles that
// overlap Self at its start and are no bigger, up to most of them, and then meets
// them in order. With overlap m, each of the two moves away by min(m, its radius)
// times the other's share of their areas. One that lay wholly inside becomes Buried, which is a NaN.
//
// Each push waits for the one before, but where consecutive turns cover rising,
// separate ranges, up to 16 of them run at once, one to a lane. So interleave
// the turns of independent groups.
func Separate(x, y, reach []float32, turns []Turn, most int) int {
	end := int32(min(len(x), len(y), len(reach), math.MaxInt32)) - TurnSlack
	for _, t := range turns {
		if t.Self|t.From|t.To < 0 || t.Self >= end || t.To > end || uint32(t.To-t.From) > MaxTurn {
			panic("asm: a turn is out of range")
		}
	}
	switch most = min(most, MaxMeetings); {
	case len(turns) == 0 || most <= 0:
		return 0
	case active == vector:
		return separateVector(&x[0], &y[0], &reach[0], &turns[0], len(turns), most)
	case active == cgo:
		return separateC(&x[0], &y[0], &reach[0], &turns[0], len(turns), most)
	}
	return separateGo(x[:end], y[:end], reach[:end], turns, most)
}

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ signBit) }

// weighPush returns the length of dx, dy and what turns them into a direction divided by areas.
// It divides by the square of the length, so that the division need not wait for the root.
func weighPush(dx, dy, areas float32) (distance, perArea float32) {
	square := float32(dx*dx) + float32(dy*dy)
	distance = float32(math.Sqrt(float64(square)))
	return distance, distance * (1 / (float32(square*areas) + tiny))
}

// overlapOf is greater(touch-distance, 0) with no branch.
func overlapOf(touch, distance float32) float32 {
	return math.Float32frombits(math.Float32bits(touch-distance) & -uint32(one(touch > distance)))
}

// atMost is lesser with no branch, for sizes from 0 up, which are in the order of their bits.
func atMost(v, limit float32) float32 {
	return math.Float32frombits(min(math.Float32bits(v), math.Float32bits(limit)))
}
