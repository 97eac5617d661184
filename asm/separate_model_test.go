package asm

import (
	"math"
	"slices"
	"testing"
)

// One turn from whole numbers finds the same circles in float64 as in float32.
func TestSeparateFollowsItsModel(t *testing.T) {
	checkKernel(t, func(c *trial) {
		if c.n == 0 {
			return
		}
		x, y, reach := c.pile()
		turn, most := Turn{c.turn().Self, 0, int32(c.n)}, c.most()
		wantX, wantY := widen(x), widen(y)
		wantMet, depths := modelTurn(wantX, wantY, widen(reach), turn, most)
		met := Separate(x, y, reach, []Turn{turn}, most)
		c.expectNear("pairs met", []float32{float32(met)}, []float64{float64(wantMet)}, 0)
		c.expectNear("x", x, wantX, 1e-2)
		c.expectNear("y", y, wantY, 1e-2)
		for i, depth := range depths {
			if c.modelled() && math.Abs(depth) > 1e-3 && Buried(reach[i]) != (depth > 0) {
				t.Fatalf("%v: circle %d lay %v inside, and its reach is %v", c, i, depth, reach[i])
			}
		}
	})
}

// modelTurn also returns how far inside Self each circle lay, or -1.
func modelTurn(x, y, reach []float64, turn Turn, most int) (met int, depths []float64) {
	a := int(turn.Self)
	startX, startY, ra := x[a], y[a], math.Abs(reach[a])
	for b := range int(turn.To) {
		depths = append(depths, -1)
		rb := math.Abs(reach[b])
		if !(rb <= ra && distance(startX, startY, x[b], y[b]) < ra+rb) || b == a || reach[a] < 0 && reach[b] < 0 || met == min(most, MaxMeetings) {
			continue
		}
		met++
		far := distance(x[a], y[a], x[b], y[b])
		if far == 0 {
			continue
		}
		overlap, ux, uy := max(ra+rb-far, 0), (x[b]-x[a])/far, (y[b]-y[a])/far
		moveA, moveB := min(overlap, ra)*rb*rb/(ra*ra+rb*rb), min(overlap, rb)*ra*ra/(ra*ra+rb*rb)
		x[a], y[a], x[b], y[b] = x[a]-ux*moveA, y[a]-uy*moveA, x[b]+ux*moveB, y[b]+uy*moveB
		depths[b] = ra - rb - far
	}
	return met, depths
}

// Every circle is a hit, so this fills every list that a back end keeps.
func TestSeparateBoundsAPileOnOneSpot(t *testing.T) {
	defer func(was backend) { active = was }(active)
	for _, active = range available() {
		for _, size := range []int32{100, 1000, MaxTurn} {
			var turns []Turn
			for group := range int32(20) {
				turns = append(turns, Turn{group * size, group * size, (group + 1) * size})
			}
			n := len(turns)*int(size) + TurnSlack
			for most, want := range map[int]int{-1: 0, 0: 0, 5: 5, 1000: MaxMeetings} {
				met := Separate(make([]float32, n), make([]float32, n), slices.Repeat([]float32{1}, n), turns, most)
				if met != want*len(turns) {
					t.Errorf("%v, piles of %d, at most %d: %d pairs met, want %d", active, size, most, met, want*len(turns))
				}
			}
		}
	}
}

func TestSeparateRefusesTurnsOutOfRange(t *testing.T) {
	const n = MaxTurn + 1
	column := make([]float32, n+TurnSlack)
	for _, turn := range []Turn{{-1, 0, 1}, {n, 0, 1}, {0, -1, 1}, {0, 2, 1}, {0, n, n + 1}, {0, 0, n}, {0, 0, math.MinInt32}} {
		if !panics(func() { Separate(column, column, column, []Turn{{}, turn}, 1) }) {
			t.Errorf("%+v did not panic", turn)
		}
	}
}
