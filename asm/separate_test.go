package asm

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// pile returns c.n circles, some soft and some absent, and the slack after them.
func (c *trial) pile() (x, y, reach []float32) {
	size, side := c.n+TurnSlack, float32(2+float64(1+2*c.IntN(3))*math.Sqrt(float64(c.n)))
	x, y = c.numbers(size, -side, side), required(c, c.numbers(size, -side, side))
	reach = c.numbers(size, 1, 12)
	c.mixReaches(reach)
	return x, y, required(c, reach)
}

func (c *trial) mixReaches(reach []float32) {
	for i, r := range reach {
		reach[i] = []float32{r, r, r, r, -r, -r, -r, float32(math.NaN())}[c.IntN(8)]
	}
}

func (c *trial) recordPile(x, y, reach []float32) {
	c.record(x, y, reach)
	for _, r := range reach {
		c.recordInts(int32(one(Buried(r))))
	}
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

func TestSeparate(t *testing.T) {
	for name, plan := range map[string]func(*trial) []Turn{"rota": (*trial).rota, "jumble": (*trial).jumble} {
		t.Run(name, func(t *testing.T) {
			checkKernel(t, func(c *trial) {
				x, y, reach := c.pile()
				separate := Separate
				if c.reference {
					separate = separatePlainly
				}
				c.recordInts(int32(separate(x, y, reach, plan(c), c.most())))
				c.recordPile(x, y, reach)
			})
		})
	}
}

// separatePlainly does what Separate's comment says, with no sieve and no lanes.
func separatePlainly(x, y, reach []float32, turns []Turn, most int) (met int) {
	isSoft := func(i int32) bool { return math.Signbit(float64(reach[i])) }
	for _, t := range turns {
		a, ra := t.Self, abs(reach[t.Self])
		var list []int32
		for b := t.From; b < t.To && len(list) < min(most, MaxMeetings); b++ {
			if rb := abs(reach[b]); b != a && rb <= ra && (!isSoft(a) || !isSoft(b)) && within(x[b]-x[a], y[b]-y[a], ra+rb) {
				list = append(list, b)
			}
		}
		for _, b := range list {
			pushPlainly(x, y, reach, int(a), int(b))
		}
		met += len(list)
	}
	return met
}

func pushPlainly(x, y, reach []float32, a, b int) {
	dx, dy, ra, rb := x[b]-x[a], y[b]-y[a], abs(reach[a]), abs(reach[b])
	areaA, areaB := float32(ra*ra), float32(rb*rb)
	far, perArea := weighPush(dx, dy, areaA+areaB)
	overlap, ux, uy := greater(ra+rb-far, 0), dx*perArea, dy*perArea
	moveA, moveB := lesser(overlap, ra)*areaB, lesser(overlap, rb)*areaA
	x[a], y[a], x[b], y[b] = x[a]-float32(moveA*ux), y[a]-float32(moveA*uy), x[b]+float32(moveB*ux), y[b]+float32(moveB*uy)
	if far > 0 && far+rb < ra {
		reach[b] = math.Float32frombits(buriedBits)
	}
}

// The twin's blocks then put each other out of its cache, and giants move circles by many steps.
func TestSeparateManyCirclesOfVeryUnequalSizes(t *testing.T) {
	defer func(was backend) { active = was }(active)
	const n = 3 * MaxTurn
	random, f := rand.New(rand.NewPCG(3, 4)), newField(n+TurnSlack)
	for i := 0; i < n; i += 1 + random.IntN(30) {
		f.R[i] *= 1 + 40*random.Float32()
	}
	turns := make([]Turn, 400)
	for i := range turns {
		from := random.Int32N(n - MaxTurn)
		turns[i] = Turn{random.Int32N(n), from, from + 1 + random.Int32N(MaxTurn)}
	}
	run := func(separate func(x, y, reach []float32, turns []Turn, most int) int) (int, []float32) {
		x, y := slices.Clone(f.X), slices.Clone(f.Y)
		return separate(x, y, slices.Clone(f.R), turns, MaxMeetings), slices.Concat(x, y)
	}
	wantMet, want := run(separatePlainly)
	for _, active = range available() {
		if met, got := run(Separate); met != wantMet || met < len(turns) || !slices.Equal(got, want) {
			t.Errorf("%v: %d pairs met, want %d and the same places", active, met, wantMet)
		}
	}
}
