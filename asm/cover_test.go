package asm

import (
	"slices"
	"testing"
)

func TestCover(t *testing.T) {
	checkKernel(t, func(c *trial) {
		na := min(c.n, 1+c.IntN(24))
		ax, ay, ar := c.numbers(na, -40, 40), required(c, c.numbers(na, -40, 40)), required(c, c.numbers(na, 1, 30))
		bx, by, br := c.circles()
		ratio, depth, pairs := c.number(0, 8)/4, c.number(0, 8)/4, c.pairs()
		pairs = pairs[:Cover(pairs, ax, ay, ar, bx, by, br, ratio, depth)]
		c.expectPairs(pairs, Circles{X: ax, Y: ay, R: ar}, Circles{X: bx, Y: by, R: br}, ratio, depth, false)
	})
}

func TestCoverLater(t *testing.T) {
	checkKernel(t, func(c *trial) {
		side := float32(20 + c.n/8)
		all := Circles{X: c.numbers(c.n, -side, side), Y: c.column(-side, side), R: c.column(1, 12)}
		ratio, depth, pairs := c.number(0, 8)/4, c.number(0, 8)/4, c.pairs()
		c.expectPairs(pairs[:CoverLater(pairs, all.X, all.Y, all.R, ratio, depth)], all, all, ratio, depth, true)
	})
}

// pairs returns a list that is often too short for all the pairs.
func (c *trial) pairs() []Pair { return buffer[Pair](c, 1+c.IntN(min(1+c.n<<c.IntN(6), 2*MaxTurn))) }

// expectPairs records a list of pairs, and holds it to a test of every pair.
func (c *trial) expectPairs(got []Pair, as, bs Circles, ratio, depth float32, later bool) {
	for _, p := range got {
		c.recordInts(p.A, p.B)
	}
	if !c.reference {
		return
	}
	var want []Pair
	for a, ra := range as.R {
		for b := (a + 1) * one(later); b < len(bs.R) && len(want) < cap(got); b++ {
			dx, dy, reach := bs.X[b]-as.X[a], bs.Y[b]-as.Y[a], ra-float32(bs.R[b]*depth)
			if ra > bs.R[b]*ratio && reach > 0 && float32(dx*dx)+float32(dy*dy) < reach*reach {
				want = append(want, Pair{int32(a), int32(b)})
			}
		}
	}
	if !slices.Equal(got, want) {
		c.Fatalf("%v: pairs are %v, want %v", c, got, want)
	}
}

func TestCoverOfNothing(t *testing.T) {
	at, big, small, pairs := []float32{0}, []float32{9}, []float32{1}, make([]Pair, 1)
	got := []int{
		Cover(pairs, at, at, big, at, at, small, 1, 1),
		Cover(nil, at, at, big, at, at, small, 1, 1),
		Cover(pairs, nil, nil, nil, at, at, small, 1, 1),
		Cover(pairs, at, at, big, nil, nil, nil, 1, 1),
	}
	if !slices.Equal(got, []int{1, 0, 0, 0}) {
		t.Errorf("the counts are %v", got)
	}
}

func TestCoverMoreThanTheSievesHold(t *testing.T) {
	defer func(was backend) { active = was }(active)
	f := newField(manySieves*sieveSize + 1)
	as, bs := Circles{X: f.X[:40], Y: f.Y[:40], R: f.R[:40]}, Circles{X: f.X, Y: f.Y, R: f.R}
	for _, active = range available() {
		c := trial{T: t, n: f.n, reference: true}
		c.expectPairs(f.pairs[:Cover(f.pairs, as.X, as.Y, as.R, bs.X, bs.Y, bs.R, 0, 0)], as, bs, 0, 0, false)
	}
}
