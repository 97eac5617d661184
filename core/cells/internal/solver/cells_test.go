package solver

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/morula-engine/morula/pool"
)

const modelBlocks = 12

// model keeps plain lists of ids beside a Cells, in which every number of a cell derives from its id.
type model struct {
	ids     *pool.IDs
	cells   *Cells
	blocks  [modelBlocks]Block
	lists   [modelBlocks][]pool.ID
	scratch Scratch
	order   []int32
}

func newModel(slots int) *model {
	m := &model{ids: pool.NewIDs(slots), order: make([]int32, 0, slots)}
	m.cells = NewCells(m.ids)
	m.scratch.Reserve(slots)
	for i := range m.lists {
		m.lists[i] = make([]pool.ID, 0, slots)
	}
	return m
}

func mark(id pool.ID, column int) float32 { return float32(id.Slot()*8 + column) }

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
		m.cells.Reserve(2*slots, 2*modelBlocks)
		m.ids.Reserve(slots)
		if allocations := testing.AllocsPerRun(4, func() {
			for range 300 {
				m.change(r)
			}
		}); allocations != 0 {
			t.Errorf("a pool of %d allocated %v times", slots, allocations)
		}
	}
}
