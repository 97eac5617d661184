package asm

import (
	"math"
	"testing"
)

// pile returns c.n circles, some soft and some absent, and the slack after them.
func (c *trial) pile() (x, y, reach []float32) {
	size, side := c.n+TurnSlack, float32(2+3*math.Sqrt(float64(c.n)))
	x, y = c.numbers(size, -side, side), required(c, c.numbers(size, -side, side))
	reach = c.numbers(size, 1, 12)
	for i, r := range reach {
		reach[i] = []float32{r, r, r, r, -r, -r, -r, float32(math.NaN())}[c.IntN(8)]
	}
	return x, y, required(c, reach)
}

func (c *trial) turn() Turn {
	n := int32(c.n)
	from := c.Int32N(n + 1)
	return Turn{c.Int32N(n), from, from + c.Int32N(n+1-from)}
}

func TestSeparate(t *testing.T) {
	checkKernel(t, func(c *trial) {
		x, y, reach := c.pile()
		n := int32(c.n)
		turns := buffer[Turn](c, min(2*c.n, 40))
		for i := range turns {
			turns[i] = c.turn()
			if i%2 == 0 {
				turns[i].From, turns[i].To = []int32{0, n, turns[i].From}[i%3], n
			}
		}
		c.recordInts(int32(Separate(x, y, reach, turns)))
		c.record(x, y, reach)
		for _, r := range reach {
			c.recordInts(int32(one(Buried(r))))
		}
	})
}

// One turn from whole numbers finds the same circles in float64 as in float32.
func TestSeparateFollowsItsModel(t *testing.T) {
	checkKernel(t, func(c *trial) {
		if c.n == 0 {
			return
		}
		x, y, reach := c.pile()
		turn := Turn{c.turn().Self, 0, int32(c.n)}
		wantX, wantY := widen(x), widen(y)
		wantMet, depths := modelTurn(wantX, wantY, widen(reach), turn)
		met := Separate(x, y, reach, []Turn{turn})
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
func modelTurn(x, y, reach []float64, turn Turn) (met int, depths []float64) {
	a := int(turn.Self)
	startX, startY, ra := x[a], y[a], math.Abs(reach[a])
	for b := range int(turn.To) {
		depths = append(depths, -1)
		rb := math.Abs(reach[b])
		if !(rb <= ra && distance(startX, startY, x[b], y[b]) < ra+rb) || b == a || reach[a] < 0 && reach[b] < 0 {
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

func TestSeparateMeetsAWholeTurn(t *testing.T) {
	defer func(was backend) { active = was }(active)
	for _, active = range available() {
		const size = 1 + MaxTurn + TurnSlack
		x, y, reach := make([]float32, size), make([]float32, size), make([]float32, size)
		for i := range reach {
			reach[i] = 1
		}
		if met := Separate(x, y, reach, []Turn{{0, 1, 1 + MaxTurn}}); met != MaxTurn {
			t.Errorf("%v: %d pairs met, want %d", active, met, MaxTurn)
		}
	}
}

func TestSeparateRefusesTurnsOutOfRange(t *testing.T) {
	const n = MaxTurn + 1
	column := make([]float32, n+TurnSlack)
	for _, turn := range []Turn{{-1, 0, 1}, {n, 0, 1}, {0, -1, 1}, {0, 2, 1}, {0, n, n + 1}, {0, 0, n}, {0, 0, math.MinInt32}} {
		if !panics(func() { Separate(column, column, column, []Turn{{}, turn}) }) {
			t.Errorf("%+v did not panic", turn)
		}
	}
}
