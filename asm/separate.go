package asm

import "math"

// Turn lets the circle Self push those from index From up to To.
type Turn struct{ Self, From, To int32 }

const (
	// MaxTurn is the most circles that one turn may cover, and MaxMeetings the most that it may push.
	MaxTurn     = 4096
	MaxMeetings = 64
	// TurnSlack is how far past a turn's end Separate may read.
	TurnSlack = 32

	signBit    = 1 << 31
	buriedBits = 1<<32 - 1
	// tiny stands in for a distance of 0, where there is no direction to push in.
	tiny = 1e-20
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

func separateGo(x, y, reach []float32, turns []Turn, most int) (met int) {
	var s sieve
	var list [MaxTurn]uint16
	var size float32
	if len(x) <= sieveSize && len(turns) >= len(x)/2 {
		size = typicalSize(reach)
	}
	if size > 0 {
		s.fill(x, y, size)
	}
	for _, t := range turns {
		self := math.Float32bits(reach[t.Self])
		ax, ay, ra := x[t.Self], y[t.Self], abs(reach[t.Self])
		if ra != ra {
			continue
		}
		first, count := int(t.From), 0
		if size > 0 {
			first = 0
			for _, i := range s.near(list[:0], int(t.From), int(t.To), ax, ay, 2*ra) {
				list[count%MaxTurn] = i
				count += one(within(x[i]-ax, y[i]-ay, ra+abs(reach[i]))) & one(int32(i) != t.Self)
			}
		} else {
			count = listOverlaps(&list, x[t.From:t.To], y[t.From:t.To], reach[t.From:t.To], ax, ay, ra)
		}
		limit := met + most
		for _, hit := range list[:count] {
			i := first + int(hit)
			other := math.Float32bits(reach[i])
			if i == int(t.Self) || other&self&signBit != 0 || other&^signBit > self&^signBit || met == limit {
				continue
			}
			met++
			rb := abs(reach[i])
			dx, dy := x[i]-ax, y[i]-ay
			distance := length(dx, dy)
			overlap, divisor := greater(ra+rb-distance, 0), greater(distance, tiny)
			ux, uy := dx/divisor, dy/divisor
			areaA, areaB := float32(ra*ra), float32(rb*rb)
			moveA := lesser(overlap, ra) * (areaB / (areaA + areaB))
			moveB := lesser(overlap, rb) * (areaA / (areaA + areaB))
			ax, ay = ax-float32(moveA*ux), ay-float32(moveA*uy)
			x[i], y[i] = x[i]+float32(moveB*ux), y[i]+float32(moveB*uy)
			if distance+rb < ra && distance > 0 {
				reach[i] = math.Float32frombits(buriedBits)
			}
			if size > 0 {
				s.put(i, x[i], y[i])
			}
		}
		x[t.Self], y[t.Self] = ax, ay
		if size > 0 {
			s.put(int(t.Self), ax, ay)
		}
	}
	return met
}

func listOverlaps(list *[MaxTurn]uint16, x, y, reach []float32, ax, ay, ra float32) int {
	y, reach = y[:len(x)], reach[:len(x)]
	var found uint
	for i := range x {
		list[found%MaxTurn] = uint16(i)
		found += uint(one(within(x[i]-ax, y[i]-ay, ra+abs(reach[i]))))
	}
	return int(found)
}
