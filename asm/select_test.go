package asm

import (
	"testing"

	"github.com/morula-engine/morula/internal/kernel/kerneltest"
)

func TestSelect(t *testing.T) {
	kerneltest.Check(t, func(c *kerneltest.Trial) {
		x, y, r := c.Circles()
		view, base, kept := viewOf(c), c.Int32N(1000), c.IntN(10)
		room := kept + c.N + Slack
		list := Circles{c.Numbers(room, 0, 9), c.Numbers(room, 0, 9), c.Numbers(room, 0, 9), kerneltest.Buffer[int32](c, room)}
		list.Truncate(kept)
		list.Select(base, x, y, r, view)
		if cap(list.Tag) != room {
			t.Fatalf("%v: a list with enough room grew", c)
		}
		c.Record(list.X, list.Y, list.R)
		c.ExpectHits(list.Tag[kept:], base, func(i int) bool { return inView(x[i], y[i], r[i], view) })
		for at := kept; at < list.Len() && c.Modelled(); at++ {
			if i := list.Tag[at] - base; list.X[at] != x[i] || list.Y[at] != y[i] || list.R[at] != r[i] {
				t.Fatalf("%v: entry %d is not circle %d", c, at, i)
			}
		}
	})
}

func TestSelectGrowsTheList(t *testing.T) {
	var list Circles
	list.Append(1, 2, 3, -1)
	zeros := make([]float32, 100)
	list.Select(0, zeros, zeros, zeros, Box{})
	if list.Len() != 101 || len(list.R) != 101 || list.R[0] != 3 || list.Tag[0] != -1 || list.Tag[100] != 99 {
		t.Errorf("the list is %v", list)
	}
}
