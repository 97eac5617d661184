package cells

import (
	"maps"
	"math"
	"testing"

	"github.com/morula-engine/morula/core"
)

// table is a world that holds only what a test puts in it.
type table struct {
	*Game
	t      testing.TB
	world  *core.World
	events []core.Event
}

func resolve(t testing.TB, changes core.Values) core.Values {
	t.Helper()
	all := core.Values{"BOTS": 0, "PELLET_COUNT": 0, "VIRUS_COUNT": 0, "STATIC_DECAY": 0, "PLAYER_AUTOSPLIT_SIZE": 0, "MAX_PLAYERS": 50}
	maps.Copy(all, changes)
	values, err := Definition().Resolve("default", all)
	if err != nil {
		t.Fatal(err)
	}
	return values
}

func newTable(t testing.TB, changes core.Values) *table {
	t.Helper()
	world := core.NewWorld(Definition(), resolve(t, changes), 1, nil)
	return &table{Game: world.Game().(*Game), t: t, world: world}
}

// seat joins a person with one cell that is old enough for anything.
func (w *table) seat(x, y, r float32) core.PlayerID {
	id := w.world.Join()
	w.Place(Cell{Player: id, X: x, Y: y, R: r, Age: 1e6})
	return id
}

func (w *table) act(id core.PlayerID, action core.Action, arg uint16) {
	at := w.Status(id)
	w.world.Input(id, core.Input{X: at.AimX, Y: at.AimY, Action: action, Arg: arg})
}

func (w *table) tick(count int) {
	for range count {
		w.world.Step(50)
		w.events = append(w.events, w.scene.Events...)
		w.scene.Clear()
	}
}

// until ticks until done, for at most so many ticks.
func (w *table) until(limit int, what string, done func() bool) {
	w.t.Helper()
	for ; !done(); limit-- {
		if limit == 0 {
			w.t.Fatal("it never happened that", what)
		}
		w.tick(1)
	}
}

func (w *table) all(kind uint8) (found []Cell) {
	for _, c := range w.Cells(nil) {
		if c.Kind == kind {
			found = append(found, c)
		}
	}
	return found
}

func (w *table) heard(kind core.EventKind) (found []core.Event) {
	for _, e := range w.events {
		if e.Kind == kind {
			found = append(found, e)
		}
	}
	return found
}

func (w *table) own(id core.PlayerID) []byte {
	var view core.View
	w.View(id, &view)
	return view.Own
}

func totalMass(cells []Cell) (mass float64) {
	for _, c := range cells {
		mass += float64(c.R) * float64(c.R) / 100
	}
	return mass
}

func near[T float32 | float64](got, want T) bool {
	return math.Abs(float64(got-want)) <= 1e-4*math.Abs(float64(want))
}
