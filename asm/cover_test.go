package asm

import (
	"slices"
	"testing"
)

func TestCover(t *testing.T) {
	checkKernel(t, func(c *trial) {
		na := min(c.n, 1+c.IntN(6))
		ax, ay, ar := c.numbers(na, -20, 20), required(c, c.numbers(na, -20, 20)), required(c, c.numbers(na, 1, 30))
		bx, by, br := c.circles()
		ratio, depth := c.number(0, 8)/4, c.number(0, 8)/4
		pairs := buffer[Pair](c, 1+c.IntN(c.n+1))
		pairs = pairs[:Cover(pairs, ax, ay, ar, bx, by, br, ratio, depth)]
		for _, p := range pairs {
			c.recordInts(p.A, p.B)
		}
		if !c.modelled() {
			return
		}
		var want []Pair
		for a := range ax {
			for b := range bx {
				if ar[a] > br[b]*ratio && distance(ax[a], ay[a], bx[b], by[b]) < float64(ar[a]-br[b]*depth) {
					want = append(want, Pair{int32(a), int32(b)})
				}
			}
		}
		if want = want[:min(len(want), cap(pairs))]; !slices.Equal(pairs, want) {
			t.Fatalf("%v: pairs are %v, want %v", c, pairs, want)
		}
	})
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
