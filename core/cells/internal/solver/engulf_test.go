package solver

import (
	"slices"
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/internal/kernel"
	"github.com/morula-engine/morula/internal/kernel/kerneltest"
)

func TestFindEngulfed(t *testing.T) {
	kerneltest.Check(t, func(c *kerneltest.Trial) {
		na := min(c.N, 1+c.IntN(24))
		ax, ay, ar := c.Numbers(na, -40, 40), kerneltest.Required(c, c.Numbers(na, -40, 40)), kerneltest.Required(c, c.Numbers(na, 1, 30))
		bx, by, br := c.Circles()
		ratio, depth, pairs := c.Number(0, 8)/4, c.Number(0, 8)/4, drawPairs(c)
		pairs = pairs[:FindEngulfed(pairs, ax, ay, ar, bx, by, br, ratio, depth)]
		expectPairs(c, pairs, asm.Circles{X: ax, Y: ay, R: ar}, asm.Circles{X: bx, Y: by, R: br}, ratio, depth, false)
	})
}

func TestFindEngulfedLater(t *testing.T) {
	kerneltest.Check(t, func(c *kerneltest.Trial) {
		side := float32(20 + c.N/8)
		all := asm.Circles{X: c.Numbers(c.N, -side, side), Y: c.Column(-side, side), R: c.Column(1, 12)}
		ratio, depth, pairs := c.Number(0, 8)/4, c.Number(0, 8)/4, drawPairs(c)
		expectPairs(c, pairs[:FindEngulfedLater(pairs, all.X, all.Y, all.R, ratio, depth)], all, all, ratio, depth, true)
	})
}

// drawPairs returns a list that is often too short for all the pairs.
func drawPairs(c *kerneltest.Trial) []Pair {
	return kerneltest.Buffer[Pair](c, 1+c.IntN(min(1+c.N<<c.IntN(6), 2*MaxRangeLength)))
}

// expectPairs records a list of pairs, and holds it to a test of every pair.
func expectPairs(c *kerneltest.Trial, got []Pair, as, bs asm.Circles, ratio, depth float32, later bool) {
	for _, p := range got {
		c.RecordInts(p.A, p.B)
	}
	if !c.Reference {
		return
	}
	var want []Pair
	for a, ra := range as.R {
		for b := (a + 1) * kernel.Bit(later); b < len(bs.R) && len(want) < cap(got); b++ {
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

func TestFindEngulfedOfNothing(t *testing.T) {
	at, big, small, pairs := []float32{0}, []float32{9}, []float32{1}, make([]Pair, 1)
	got := []int{
		FindEngulfed(pairs, at, at, big, at, at, small, 1, 1),
		FindEngulfed(nil, at, at, big, at, at, small, 1, 1),
		FindEngulfed(pairs, nil, nil, nil, at, at, small, 1, 1),
		FindEngulfed(pairs, at, at, big, nil, nil, nil, 1, 1),
	}
	if !slices.Equal(got, []int{1, 0, 0, 0}) {
		t.Errorf("the counts are %v", got)
	}
}

func TestFindEngulfedMoreThanTheSievesHold(t *testing.T) {
	f := kerneltest.NewField(manySieves*sieveSize + 1)
	pairs := make([]Pair, 8*f.N)
	as, bs := asm.Circles{X: f.X[:40], Y: f.Y[:40], R: f.R[:40]}, asm.Circles{X: f.X, Y: f.Y, R: f.R}
	for range kerneltest.Backends() {
		c := &kerneltest.Trial{T: t, N: f.N, Reference: true}
		expectPairs(c, pairs[:FindEngulfed(pairs, as.X, as.Y, as.R, bs.X, bs.Y, bs.R, 0, 0)], as, bs, 0, 0, false)
	}
}
