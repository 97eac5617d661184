package gametest

import (
	"io/fs"
	"math"
	"regexp"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

func (c Case) isSound(t *testing.T) {
	game, seen := c.start(t, 0, nil).world.Game(), map[string]bool{}
	for _, command := range c.Definition.Commands {
		if !regexp.MustCompile(`^[a-z][a-z0-9_-]*$`).MatchString(command.Name) || seen[command.Name] {
			t.Errorf("the command %q must be one word in lower case, and be declared once", command.Name)
		}
		seen[command.Name] = true
	}
	if _, takes := game.(core.Commander); takes != (len(seen) > 0) {
		t.Error("a game with commands must both list them in Definition.Commands and implement core.Commander")
	}
	if _, receives := game.(core.Receiver); !receives && c.Message != nil {
		t.Error("Case.Message is set, but the game does not implement core.Receiver")
	}
	if _, identifies := game.(core.Identifier); !identifies && c.Identity != nil {
		t.Error("Case.Identity is set, but the game does not implement core.Identifier")
	}
	if client := c.Definition.Client; client != nil {
		if _, err := fs.Stat(client, "game.js"); err != nil {
			t.Errorf("Definition.Client must have game.js at its root; use fs.Sub if it is in a folder: %v", err)
		}
	}
	for _, mode := range c.Definition.Modes {
		if _, err := c.Definition.Resolve(mode.Name); err != nil {
			t.Errorf("mode %s: %v", mode.Name, err)
		}
	}
}

// check holds what look saw against the contract of core.
func (r *run) check(t testing.TB) {
	t.Helper()
	scene := r.world.Scene()
	if r.fault != nil {
		t.Error(r.fault)
	}
	if scene.Outbox.Dropped > 0 {
		t.Errorf("%d messages or saves were dropped: %v", scene.Outbox.Dropped, scene.Outbox.DropReason)
	}
	for _, change := range scene.Fixed {
		slot := r.slotOf(change.ID)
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
	m, shown := &scene.Moving, map[int]bool{}
	for i, id := range m.ID {
		if _, placed := r.placed[r.slotOf(id)]; placed || shown[r.slotOf(id)] {
			t.Errorf("two entities have the slot of %#x", id)
		}
		shown[r.slotOf(id)] = true
		r.checkEntity(t, core.Entity{ID: id, Kind: m.Kind[i], X: m.X[i], Y: m.Y[i], Size: m.Size[i]})
	}
	for _, view := range r.views[:len(r.people)] {
		b := view.Box
		if !finite(b.MinX, b.MinY, b.MaxX, b.MaxY) || b.MinX >= b.MaxX || b.MinY >= b.MaxY || len(view.Own) > core.MaxOwnBytes {
			t.Errorf("a view is %+v", view)
		}
	}
	for _, row := range r.rows {
		if row.Player == 0 || !finite(row.Score, row.Base, row.X, row.Y) {
			t.Errorf("a standing is %+v", row)
		}
	}
}

func (r *run) checkEntity(t testing.TB, e core.Entity) {
	if e.ID == 0 || r.slotOf(e.ID) >= r.spec.Slots || e.Kind >= core.MaxKinds || e.Size < 0 || !finite(e.X, e.Y, e.Size) {
		t.Errorf("an entity is %+v", e)
	}
}

func (r *run) slotOf(id pool.ID) int { return int(id & pool.SlotMask(r.spec.Slots)) }

func finite(values ...float32) bool {
	for _, v := range values {
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			return false
		}
	}
	return true
}
