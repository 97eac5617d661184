package core

import (
	"errors"
	"math"
	"reflect"
	"testing"
)

// diary is a game of two seats that notes what reaches it.
type diary struct {
	Game
	heard  []Change
	joined PlayerID
}

func (d *diary) Join() PlayerID {
	if d.joined == 2 {
		return 0
	}
	d.joined++
	d.note(Change{Kind: ChangeJoin, Player: d.joined})
	return d.joined
}
func (d *diary) Leave(id PlayerID) { d.note(Change{Kind: ChangeLeave, Player: id}) }
func (d *diary) Input(id PlayerID, in Input) {
	d.note(Change{Kind: ChangeInput, Player: id, Input: in})
}
func (d *diary) Step(dtMs float64) { d.note(Change{Kind: ChangeStep, DtMs: dtMs}) }
func (d *diary) note(c Change)     { d.heard = append(d.heard, c) }

func newDiary() (*World, *diary) {
	game := new(diary)
	return NewWorld(Definition{New: func(Config) Game { return game }}, nil, 0, nil), game
}

func TestAWorldKeepsOutNonsenseAndLogsTheRest(t *testing.T) {
	world, game := newDiary()
	var log []Change
	world.Log = func(c Change) { log = append(log, c) }
	world.Input(1, Input{})
	for range 3 {
		world.Join()
	}
	world.Input(0, Input{})
	world.Input(1, Input{Y: float32(math.NaN())})
	world.Input(1, Input{X: float32(math.Inf(-1)), Y: 2, Held: 1})
	for range 2 {
		world.Leave(2)
	}
	world.Input(2, Input{})
	world.Leave(9)
	for _, dtMs := range []float64{0, -1, math.NaN(), math.Inf(1), 50} {
		world.Step(dtMs)
	}
	want := []Change{
		{Kind: ChangeJoin, Player: 1}, {Kind: ChangeJoin, Player: 2},
		{Kind: ChangeInput, Player: 1, Input: Input{X: -MaxPointer, Y: 2, Held: 1}},
		{Kind: ChangeLeave, Player: 2}, {Kind: ChangeStep, DtMs: MaxStepMs}, {Kind: ChangeStep, DtMs: 50},
	}
	again, replayed := newDiary()
	for _, c := range log {
		again.Apply(c)
	}
	if !reflect.DeepEqual(game.heard, want) || !reflect.DeepEqual(log, want) || !reflect.DeepEqual(replayed.heard, want) {
		t.Errorf("the game heard %v\nthe log has %v\nits replay gave %v", game.heard, log, replayed.heard)
	}
}

func TestAClearedSceneIsEmptyAndKeepsItsMemory(t *testing.T) {
	var scene Scene
	allocations := testing.AllocsPerRun(10, func() {
		scene.Moving.Append(Entity{ID: 1})
		scene.Place(Entity{ID: 2})
		scene.Eat(2, 1)
		scene.Remove(2)
		scene.Emit(Event{Kind: EventDied})
		scene.Clear()
	})
	if left := len(scene.Moving.ID) + len(scene.Moving.Extra) + len(scene.Fixed) + len(scene.Eaten) + len(scene.Events); left != 0 || allocations != 0 {
		t.Errorf("%d things are left, after %v allocations a tick", left, allocations)
	}
}

// obedient takes any command but "no", and any settings but none.
type obedient struct{ diary }

func (o *obedient) Command(c Command) (string, error) {
	if c.Name == "no" {
		return "", errors.New("no")
	}
	o.note(Change{Kind: ChangeCommand, Command: &c})
	return "done", nil
}

func (o *obedient) Tune(values Values) bool {
	if len(values) > 0 {
		o.note(Change{Kind: ChangeSettings, Values: values})
	}
	return len(values) > 0
}

func TestOnlyCommandsAndSettingsThatTookEffectAreLogged(t *testing.T) {
	yes := Command{Name: "yes", Player: 3, Value: 7}
	plain, _ := newDiary()
	if _, err := plain.Command(yes); err == nil || plain.Tune(Values{"A": 1.0}) {
		t.Error("a game with neither commands nor live settings took them")
	}
	game, replayed := new(obedient), new(obedient)
	commands := []CommandDef{{Name: "yes", TakesPlayer: true, Amount: "count"}, {Name: "no"}, {Name: "bare"}}
	world := NewWorld(Definition{Commands: commands, New: func(Config) Game { return game }}, nil, 0, nil)
	world.Log = NewWorld(Definition{New: func(Config) Game { return replayed }}, nil, 0, nil).Apply
	for _, refused := range []Command{
		{Name: "no"}, {Name: "undeclared"}, {Name: "yes"}, {Name: "yes", Player: 3, Value: math.Inf(1)}, {Name: "bare", Player: 3}, {Name: "bare", Value: 1},
	} {
		if _, err := world.Command(refused); err == nil {
			t.Errorf("%+v was not refused", refused)
		}
	}
	if reply, err := world.Command(yes); err != nil || reply != "done" || world.Tune(nil) || !world.Tune(Values{"A": 1.0}) {
		t.Errorf("got the reply %q and the error %v", reply, err)
	}
	want := []Change{{Kind: ChangeCommand, Command: &yes}, {Kind: ChangeSettings, Values: Values{"A": 1.0}}}
	if !reflect.DeepEqual(game.heard, want) || !reflect.DeepEqual(replayed.heard, want) {
		t.Errorf("the game heard %v, and its replay %v", game.heard, replayed.heard)
	}
}
