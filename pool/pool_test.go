package pool

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestIDsAreUniqueUntilThePoolIsFull(t *testing.T) {
	ids, seen := NewIDs(1<<20), map[uint16]bool{}
	var last ID
	for range MaxSlots {
		if last = ids.Take(); last == 0 || seen[last.Slot()] {
			t.Fatalf("id %d is %#x", len(seen), last)
		}
		seen[last.Slot()] = true
	}
	if ids.Free() != 0 || ids.Take() != 0 {
		t.Fatal("a full pool gave an id")
	}
	ids.Release(last)
	if again := ids.Take(); again.Slot() != last.Slot() || again == last {
		t.Errorf("%#x came back as %#x", last, again)
	}
}

func TestAGenerationWrapsPastZero(t *testing.T) {
	ids := NewIDs(1)
	for i := range 2 * MaxSlots {
		id := ids.Take()
		if id == 0 || id.Slot() != 0 {
			t.Fatalf("take %d gave %#x", i, id)
		}
		ids.Release(id)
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

const modelBlocks = 12

// model keeps plain lists of ids beside a Cells, in which every number of a cell derives from its id.
type model struct {
	ids     *IDs
	cells   *Cells
	blocks  [modelBlocks]Block
	lists   [modelBlocks][]ID
	scratch Scratch
	order   []int32
}

func newModel(slots int) *model {
	m := &model{ids: NewIDs(slots), order: make([]int32, 0, slots)}
	m.cells = NewCells(m.ids, modelBlocks)
	m.scratch.Reserve(slots)
	for i := range m.lists {
		m.lists[i] = make([]ID, 0, slots)
	}
	return m
}

func mark(id ID, column int) float32 { return float32(int(id.Slot())*8 + column) }

func (m *model) change(r *rand.Rand) {
	c, k := m.cells, r.IntN(modelBlocks)
	b := &m.blocks[k]
	switch roll := r.IntN(20); {
	case roll == 0:
		c.Clear(b)
		m.lists[k] = m.lists[k][:0]
	case roll < 5:
		m.order, m.lists[k] = m.order[:0], m.lists[k][:0]
		for place := range b.Len() {
			if r.IntN(4) == 0 {
				c.Release(b.Start() + place)
			} else {
				m.order = append(m.order, int32(place))
			}
		}
		slices.Reverse(m.order[r.IntN(len(m.order)+1):])
		for _, place := range m.order {
			m.lists[k] = append(m.lists[k], c.ID[b.Start()+int(place)])
		}
		c.Arrange(b, m.order, &m.scratch)
	default:
		for range r.IntN(1 << r.IntN(10)) {
			if i := c.Add(b, 0, 0, 0); i >= 0 {
				for n, column := range c.numbers() {
					(*column)[i] = mark(c.ID[i], n)
				}
				c.Tag[i], m.lists[k] = uint32(c.ID[i]), append(m.lists[k], c.ID[i])
			}
		}
	}
}

func (m *model) check(t *testing.T, slots int) {
	t.Helper()
	c, owned := m.cells, make([]bool, len(m.cells.ID))
	for k := range m.blocks {
		b := &m.blocks[k]
		if slots -= b.Len(); !slices.Equal(c.ID[b.Start():b.End()], m.lists[k]) {
			t.Fatalf("block %d has other cells than it was given", k)
		}
		for i := b.Start(); i < b.PaddedEnd(); i++ {
			if owned[i] {
				t.Fatalf("block %d overlaps another", k)
			}
			owned[i] = true
			for n, column := range c.numbers() {
				if i < b.End() && ((*column)[i] != mark(c.ID[i], n) || c.Tag[i] != uint32(c.ID[i])) {
					t.Fatalf("block %d: cell %d lost column %d", k, i, n)
				}
			}
		}
	}
	if m.ids.Free() != slots {
		t.Fatalf("%d ids are free, want %d", m.ids.Free(), slots)
	}
}

func TestBlocksKeepTheirCellsThroughGrowthAndAFullPool(t *testing.T) {
	for _, slots := range []int{1, 100, 3000} {
		m, twin, r := newModel(slots), newModel(slots), rand.New(rand.NewPCG(1, uint64(slots)))
		for step := range 600 {
			m.change(r)
			m.check(t, slots)
			if step%50 == 0 {
				twin.cells.Forget()
				twin.ids.CopyFrom(m.ids)
				for k := range m.blocks {
					twin.cells.CopyBlock(&twin.blocks[k], m.cells, &m.blocks[k])
					twin.lists[k] = append(twin.lists[k][:0], m.lists[k]...)
				}
				m, twin = twin, m
			}
		}
		if allocations := testing.AllocsPerRun(4, func() {
			for range 300 {
				m.change(r)
			}
		}); allocations != 0 {
			t.Errorf("a pool of %d allocated %v times", slots, allocations)
		}
	}
}
