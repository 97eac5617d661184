package pool

import (
	"slices"
	"testing"
)

func TestIDsAreUniqueUntilThePoolIsFull(t *testing.T) {
	for _, slots := range []int{NarrowSlots, NarrowSlots + 1, MaxSlots} {
		fillIDs(t, slots)
	}
}

func fillIDs(t *testing.T, slots int) {
	ids, seen := NewIDs(slots), make([]bool, slots)
	var last ID
	for i := range slots {
		if last = ids.Take(); last == 0 || seen[ids.Slot(last)] {
			t.Fatalf("id %d is %#x", i, last)
		}
		seen[ids.Slot(last)] = true
	}
	if ids.Free() != 0 || ids.Take() != 0 {
		t.Fatal("a full pool gave an id")
	}
	ids.Release(last)
	if again := ids.Take(); ids.Slot(again) != ids.Slot(last) || again == last {
		t.Errorf("%#x came back as %#x", last, again)
	}
}

func TestAGenerationWrapsPastZero(t *testing.T) {
	for slots, first := range map[int]ID{1: 1 << 16, NarrowSlots: 1 << 16, MaxSlots: 1 << 20} {
		ids := NewIDs(slots)
		for i := range 2 * NarrowSlots {
			id := ids.Take()
			if id == 0 || id&SlotMask(slots) != 0 || i == 0 && id != first {
				t.Fatalf("take %d of %d slots gave %#x", i, slots, id)
			}
			ids.Release(id)
		}
	}
}

func TestBodiesStayDenseAndSayNoWhenFull(t *testing.T) {
	ids := NewIDs(4)
	a, b := NewBodies[string](ids, 3), NewBodies[string](ids, 3)
	for i, name := range []string{"first", "second", "third"} {
		a.VX[a.Add(float32(i), 0, 1, name)] = 7
	}
	if a.Add(0, 0, 1, "no room") != -1 || b.Add(0, 0, 1, "fourth") != 0 || b.Add(0, 0, 1, "no id") != -1 {
		t.Error("the limits did not hold")
	}
	a.Remove(0)
	a.Add(9, 0, 1, "new")
	if !slices.Equal(a.Data, []string{"third", "second", "new"}) || !slices.Equal(a.X, []float32{2, 1, 9}) || !slices.Equal(a.VX, []float32{7, 7, 0}) {
		t.Errorf("the bodies are %+v", a)
	}
}
