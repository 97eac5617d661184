package asm

import "testing"

func TestBoxesTouchAtTheirEdges(t *testing.T) {
	box := BoxAround(0, 0, 2, 1)
	for other, want := range map[Box]bool{
		{2, 1, 3, 3}: true, {-9, -9, 9, 9}: true, {-3, -3, -2, -1}: true, EmptyBox(): false,
		{3, 0, 4, 0}: false, {-4, 0, -3, 0}: false, {0, 2, 0, 3}: false, {0, -3, 0, -2}: false,
	} {
		if box.Touches(other) != want || other.Touches(box) != want {
			t.Errorf("%v touches %v: want %v", box, other, want)
		}
	}
	if got := box.Union(EmptyBox()); got != box {
		t.Errorf("the union with nothing is %v", got)
	}
}
