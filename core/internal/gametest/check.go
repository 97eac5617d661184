package gametest

import (
	"math"
	"testing"

	"github.com/morula-engine/morula/core"
)

// check holds what look saw against the contract of core.
func (r *run) check(t *testing.T) {
	t.Helper()
	scene := r.world.Scene()
	for _, change := range scene.Fixed {
		slot := change.ID.Slot()
		switch holder, placed := r.placed[slot]; {
		case change.Gone && holder != change.ID:
			t.Errorf("%#x was removed but never placed", change.ID)
		case change.Gone:
			delete(r.placed, slot)
		case placed:
			t.Errorf("%+v was placed in the slot of %#x", change.Entity, holder)
		default:
			r.checkEntity(t, change.Entity)
			r.placed[slot] = change.ID
		}
	}
	m, shown := &scene.Moving, map[uint16]bool{}
	for i, id := range m.ID {
		if _, placed := r.placed[id.Slot()]; placed || shown[id.Slot()] {
			t.Errorf("two entities have the slot of %#x", id)
		}
		shown[id.Slot()] = true
		r.checkEntity(t, core.Entity{ID: id, Kind: m.Kind[i], X: m.X[i], Y: m.Y[i], Size: m.Size[i]})
	}
	for _, view := range r.views[:len(r.people)] {
		b := view.Box
		if !finite(b.MinX, b.MinY, b.MaxX, b.MaxY) || b.MinX >= b.MaxX || b.MinY >= b.MaxY || len(view.Own) > core.MaxOwnBytes {
			t.Errorf("a view is %+v", view)
		}
	}
	for _, row := range r.rows {
		if row.Player == 0 || !finite(row.Score, row.X, row.Y) {
			t.Errorf("a standing is %+v", row)
		}
	}
}

func (r *run) checkEntity(t *testing.T, e core.Entity) {
	if e.ID == 0 || int(e.ID.Slot()) >= r.spec.Slots || e.Kind >= core.MaxKinds || e.Size < 0 || !finite(e.X, e.Y, e.Size) {
		t.Errorf("an entity is %+v", e)
	}
}

func finite(values ...float32) bool {
	for _, v := range values {
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			return false
		}
	}
	return true
}
