package asm

import "math"

// Turn lets the circle Self push those from index From up to To.
type Turn struct{ Self, From, To int32 }

const (
	// MaxTurn is the most circles that one turn may cover.
	MaxTurn = 4096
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
// overlap Self at its start and are no bigger, and then meets them in order.
// With overlap m, each of the two moves away by min(m, its radius) times the
// other's share of their areas. One that lay wholly inside becomes Buried, which is a NaN.
func Separate(x, y, reach []float32, turns []Turn) int {
	end := int32(min(len(x), len(y), len(reach), math.MaxInt32)) - TurnSlack
	for _, t := range turns {
		if t.Self|t.From|t.To < 0 || t.Self >= end || t.To > end || uint32(t.To-t.From) > MaxTurn {
			panic("asm: a turn is out of range")
		}
	}
	switch {
	case len(turns) == 0:
		return 0
	case active == vector:
		return separateVector(&x[0], &y[0], &reach[0], &turns[0], len(turns))
	case active == cgo:
		return separateC(&x[0], &y[0], &reach[0], &turns[0], len(turns))
	}
	return separateGo(x, y, reach, turns)
}

func separateGo(x, y, reach []float32, turns []Turn) (met int) {
	var hits [MaxTurn]uint16
	for _, t := range turns {
		self := math.Float32bits(reach[t.Self])
		ax, ay, ra := x[t.Self], y[t.Self], math.Float32frombits(self&^signBit)
		if ra != ra {
			continue
		}
		xs, ys, reaches := x[t.From:t.To], y[t.From:t.To], reach[t.From:t.To]
		for _, hit := range hits[:listOverlaps(&hits, xs, ys, reaches, ax, ay, ra)] {
			other := math.Float32bits(reaches[hit])
			if t.From+int32(hit) == t.Self || other&self&signBit != 0 || other&^signBit > self&^signBit {
				continue
			}
			met++
			rb := math.Float32frombits(other &^ signBit)
			dx, dy := xs[hit]-ax, ys[hit]-ay
			distance := length(dx, dy)
			overlap, divisor := greater(ra+rb-distance, 0), greater(distance, tiny)
			ux, uy := dx/divisor, dy/divisor
			areaA, areaB := float32(ra*ra), float32(rb*rb)
			moveA := lesser(overlap, ra) * (-areaB / (areaA + areaB))
			moveB := lesser(overlap, rb) * (areaA / (areaA + areaB))
			ax, ay = ax+float32(moveA*ux), ay+float32(moveA*uy)
			xs[hit], ys[hit] = xs[hit]+float32(moveB*ux), ys[hit]+float32(moveB*uy)
			if distance+rb < ra && distance > 0 {
				reaches[hit] = math.Float32frombits(buriedBits)
			}
		}
		x[t.Self], y[t.Self] = ax, ay
	}
	return met
}

func listOverlaps(hits *[MaxTurn]uint16, x, y, reach []float32, ax, ay, ra float32) (found uint) {
	y, reach = y[:len(x)], reach[:len(x)]
	for i := range x {
		hits[found%MaxTurn] = uint16(i)
		found += uint(one(within(x[i]-ax, y[i]-ay, ra+math.Float32frombits(math.Float32bits(reach[i])&^signBit))))
	}
	return found
}
