package asm

import (
	"math"
	"slices"
	"testing"
)

// pile returns c.n circles, some soft and some absent, and the slack after them.
func (c *trial) pile() (x, y, reach []float32) {
	size, side := c.n+TurnSlack, float32(2+float64(1+2*c.IntN(3))*math.Sqrt(float64(c.n)))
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

// rota interleaves the turns of independent groups, as a caller does to fill the lanes.
func (c *trial) rota() []Turn {
	groups := int32(1 + c.IntN(20))
	turns, size := buffer[Turn](c, c.n)[:0], (int32(c.n)+groups-1)/groups
	for place := range size {
		for from := int32(0); from+place < int32(c.n); from += size {
			turns = append(turns, Turn{from + place, from + c.Int32N(place+1), min(from+size, int32(c.n))})
		}
	}
	return turns
}

func (c *trial) jumble() []Turn {
	turns := buffer[Turn](c, min(2*c.n, 40))
	for i := range turns {
		turns[i] = c.turn()
		if i%2 == 0 {
			turns[i].From, turns[i].To = []int32{0, int32(c.n), turns[i].From}[i%3], int32(c.n)
		}
	}
	return turns
}

func (c *trial) most() int { return []int{1, 3, MaxMeetings, math.MaxInt}[c.IntN(4)] }

// One turn at a time is too few for the twin's sieve and for a second lane, so it checks both.
func TestSeparateGivesWhatItsTurnsGiveOneByOne(t *testing.T) {
	for name, plan := range map[string]func(*trial) []Turn{"rota": (*trial).rota, "jumble": (*trial).jumble} {
		t.Run(name, func(t *testing.T) {
			checkKernel(t, func(c *trial) {
				x, y, reach := c.pile()
				turns, most, met := plan(c), c.most(), 0
				if c.reference {
					for i := range turns {
						met += Separate(x, y, reach, turns[i:i+1], most)
					}
				} else {
					met = Separate(x, y, reach, turns, most)
				}
				c.recordInts(int32(met))
				c.record(x, y, reach)
				for _, r := range reach {
					c.recordInts(int32(one(Buried(r))))
				}
			})
		})
	}
}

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
