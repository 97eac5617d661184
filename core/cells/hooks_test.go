package cells

import (
	"math"
	"slices"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/gametest"
)

// scripted is rules made of a test's functions.
type scripted struct {
	step   func(*World)
	canEat func(eater, food Cell) bool
	state  uint64
}

func (s *scripted) Step(w *World) {
	if s.step != nil {
		s.step(w)
	}
}
func (s *scripted) CanEat(eater, food Cell) bool { return s.canEat == nil || s.canEat(eater, food) }
func (s *scripted) Hash(h *core.Hash)            { h.Add(s.state) }
func (s *scripted) Leave(id core.PlayerID)       { s.state = uint64(id) }
func (s *scripted) Command(core.Command) (string, error) {
	s.state++
	return "counted", nil
}

func variantOf(newRules func() Rules) core.Definition {
	return Variant{
		Name: "test", Commands: []core.CommandDef{{Name: "count"}},
		Settings: []core.Setting{{Name: "OWN", Default: 1.0, Min: 0, Max: 9}},
		New:      func(core.Config) Rules { return newRules() },
	}.Definition()
}

func newHookedTable(t *testing.T, rules Rules) *table {
	values := resolve(t, nil)
	values["OWN"] = 1.0
	world := core.NewWorld(variantOf(func() Rules { return rules }), values, 1, nil)
	return &table{Game: world.Game().(*Game), t: t, world: world}
}

func TestAnEatRuleIsAskedAboutEveryKindOfMeal(t *testing.T) {
	asked, allow := map[[2]uint8]bool{}, false
	w := newHookedTable(t, &scripted{canEat: func(eater, food Cell) bool {
		asked[[2]uint8{eater.Kind, food.Kind}] = true
		return allow
	}})
	w.seat(0, 0, 500)
	prey := w.seat(10, 0, 50)
	w.seat(5000, 0, 20)
	for _, c := range []Cell{
		{Kind: KindPellet, R: 10}, {Kind: KindDead, X: -200, R: 30}, {Kind: KindVirus, X: 200, R: 100},
		{Kind: KindEjected, X: 200, R: 30}, {Kind: KindMother, X: 5000, R: 149},
	} {
		w.Place(c)
	}
	w.tick(1)
	for _, meal := range [][2]uint8{
		{KindPlayer, KindPlayer}, {KindPlayer, KindPellet}, {KindPlayer, KindDead}, {KindPlayer, KindVirus},
		{KindPlayer, KindEjected}, {KindVirus, KindEjected}, {KindMother, KindPlayer},
	} {
		if !asked[meal] {
			t.Errorf("it was not asked whether kind %d may eat kind %d", meal[0], meal[1])
		}
	}
	if len(w.Cells(nil)) != 8 {
		t.Errorf("a forbidden meal happened: %v", w.Cells(nil))
	}
	allow = true
	if w.tick(1); w.Status(prey).Alive {
		t.Error("an allowed meal did not happen")
	}
}

func TestRulesChangeRemoveAndAddCells(t *testing.T) {
	rules := new(scripted)
	w := newHookedTable(t, rules)
	moved, removed, spoiled := w.seat(0, 0, 100), w.seat(1000, 0, 100), w.seat(2000, 0, 100)
	w.Place(Cell{Kind: KindVirus, X: 3000, R: 100})
	rules.step = func(world *World) {
		list := world.Cells()
		list[0].X, list[0].R, list[1].R, list[2].R, list[3].R = 1e30, 200, 0, float32(math.NaN()), -1
		world.Add(Cell{Kind: KindPellet, Y: 700, R: 10})
		world.Add(Cell{Kind: KindPlayer, Player: 900, R: 10})
	}
	w.tick(1)
	want := []Cell{{Player: moved, X: 20000, R: 200, Age: 1e6 + 50}, {Player: spoiled, X: 2000, R: 100, Age: 1e6 + 50}, {Kind: KindPellet, Y: 700, R: 10}}
	if got, died := w.Cells(nil), w.heard(core.EventDied); !slices.Equal(got, want) || len(died) != 1 || died[0].Player != removed || w.Standings(nil)[0].Score != 400 {
		t.Errorf("the cells are %v, the deaths %v and the standings %v", got, died, w.Standings(nil))
	}
}

func TestAMarkerKeepsItsIDUntilItIsRemoved(t *testing.T) {
	rules := new(scripted)
	w := newHookedTable(t, rules)
	w.seat(0, 0, 100)
	show := func(step func(*World)) core.Columns {
		rules.step = step
		w.tick(1)
		w.Show()
		return w.scene.Moving
	}
	first := show(func(w *World) { w.SetMarker(7, Marker{Shape: ShapeStar, Color: 0xff123456, Size: 50}) })
	if !slices.Equal(first.Kind, []uint8{KindPlayer, KindMarker}) || !slices.Equal(first.Extra, []uint32{0, 0x04123456}) {
		t.Fatalf("the scene is %+v", first)
	}
	id := first.ID[1]
	if m := show(func(w *World) { w.SetMarker(7, Marker{X: 9, Size: 50}) }); m.ID[1] != id || m.X[1] != 9 {
		t.Errorf("after a move the scene is %+v", m)
	}
	if m := show(func(w *World) { w.RemoveMarker(7) }); len(m.ID) != 1 || len(m.Extra) != 0 {
		t.Errorf("after its removal the scene is %+v", m)
	}
}

func TestAVariantKeepsTheStockCommandsAndSettings(t *testing.T) {
	rules := new(scripted)
	w := newHookedTable(t, rules)
	id := w.seat(0, 0, 100)
	before := w.Hash()
	if reply, err := w.world.Command(core.Command{Name: "count"}); reply != "counted" || err != nil || w.Hash() == before {
		t.Errorf("its own command gave %q, %v, or its state is not in the hash", reply, err)
	}
	if _, err := w.world.Command(core.Command{Name: "mass", Player: id, Value: 900}); err != nil || !near(w.Standings(nil)[0].Score, 900) {
		t.Errorf("mass gave %v", err)
	}
	values := resolve(t, core.Values{"PLAYER_SPEED": 3})
	if values["OWN"] = 2.0; w.world.Tune(values) || w.Speed == 3 {
		t.Error("rules that are no Tuner took a new setting")
	}
	if values["OWN"] = 1.0; !w.world.Tune(values) || w.Speed != 3 {
		t.Error("a stock setting did not change")
	}
	rules.state = 0
	if w.world.Leave(id); rules.state != uint64(id) {
		t.Error("the rules did not hear of a leave")
	}
}

// meddler uses every hook at random, and its state depends on the order of its calls.
type meddler struct{ scripted }

func newMeddler() Rules {
	m := new(meddler)
	m.canEat = func(eater, food Cell) bool {
		m.state = m.state*31 + uint64(eater.Player)*7 + uint64(math.Float32bits(food.X))
		return m.state%5 != 0
	}
	m.step = func(w *World) {
		r := w.Rand()
		if list := w.Cells(); len(list) > 0 {
			c := &list[r.Below(len(list))]
			c.X, c.R = r.Between(-4000, 4000), r.Between(-100, 300)
		}
		w.Add(Cell{Kind: uint8(r.Below(40)), X: r.Between(-4000, 4000), R: 40})
		w.SetMarker(r.Below(4), Marker{X: r.Between(-4000, 4000), Size: 100})
		w.RemoveMarker(r.Below(8))
	}
	return m
}

func (m *meddler) Fields(c *core.Codec)                        { c.Uint64(&m.state) }
func (m *meddler) Identify(_ core.PlayerID, who core.Identity) { m.state += uint64(len(who.Data)) }
func (m *meddler) Anonymize(func(string) string)               {}
func (m *meddler) Receive(_ core.PlayerID, msg core.Message)   { m.state += uint64(len(msg.Data)) }

func TestAVariantConforms(t *testing.T) {
	if testing.Short() {
		t.Skip("the cell game's own conformance test covers the kernels")
	}
	gametest.Conform(t, gametest.Case{Definition: variantOf(newMeddler), Changes: eventful(), Input: drawInput, Limits: []core.Setting{}})
}

// reversed lends three workers, and runs the tasks backwards.
type reversed struct{ runs *int }

func (reversed) Workers() int { return 3 }

func (r reversed) Run(tasks int, do func(worker, task int)) {
	*r.runs++
	for task := tasks - 1; task >= 0; task-- {
		do(task%3, task)
	}
}

func TestHooksGiveOneWorldOnAnyThreadCount(t *testing.T) {
	play := func(executor core.Executor) uint64 {
		values := resolve(t, core.Values{"MAP_HW": 6000, "MAP_HH": 6000, "PELLET_COUNT": 1000, "PLAYER_MAX_CELLS": 128})
		world, r := core.NewWorld(variantOf(newMeddler), values, 1, executor), core.NewRand(1, 0)
		for range 30 {
			id := world.Join()
			for range 100 {
				world.Game().(interface{ Place(Cell) bool }).Place(Cell{Player: id, X: r.Between(-5000, 5000), Y: r.Between(-5000, 5000), R: r.Between(20, 90)})
			}
		}
		for range 10 {
			world.Step(50)
		}
		return world.Game().Hash()
	}
	runs := 0
	if one, three := play(nil), play(reversed{&runs}); one != three || runs == 0 {
		t.Errorf("one thread gives %#x, and three give %#x in %d shared runs", one, three, runs)
	}
}
