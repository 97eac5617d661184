package core

import (
	"math"
	"reflect"
	"strings"
	"testing"
)

// sociable is a diary that also notes identities and messages.
type sociable struct{ diary }

func (s *sociable) Identify(_ PlayerID, who Identity) { s.heard[len(s.heard)-1].Identity = &who }
func (s *sociable) Receive(id PlayerID, m Message) {
	s.note(Change{Kind: ChangeMessage, Player: id, Message: &m})
}

func newSociable() (*World, *sociable) {
	game := new(sociable)
	return NewWorld(Definition{New: func(Config) Game { return game }}, nil, 0, nil), game
}

func TestIdentitiesAndMessagesReachTheGameWithinTheirLimits(t *testing.T) {
	world, game := newSociable()
	again, replayed := newSociable()
	world.Log = again.Apply
	ann := Identity{Name: "Ann", Guest: "g", Team: "red", Options: map[string]string{"hat": "tall"}, Data: []byte{0, 255}}
	greedy := Identity{Account: "a", Team: "\xff", Options: map[string]string{"hat": strings.Repeat("x", 257)}, Data: make([]byte, MaxDataBytes+1)}
	if ann.Validate() != nil || greedy.Validate() == nil {
		t.Errorf("Validate gave %v and %v", ann.Validate(), greedy.Validate())
	}
	world.JoinAs(ann)
	world.JoinAs(greedy)
	for want, m := range map[string]Message{
		"type":     {Type: "a b"},
		"1 to 32":  {},
		"not JSON": {Type: "a", Data: []byte("{")},
		"is not J": {Type: "a", Data: []byte("\"\xff\"")},
		"limit":    {Type: "a", Data: []byte(strings.Repeat("1", MaxClientMessageBytes+1))},
	} {
		if err := world.Message(1, m); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %q", m, err, want)
		}
	}
	if world.Message(3, Message{Type: "a"}) == nil || world.Message(2, Message{Type: "shop.buy"}) != nil {
		t.Error("a stranger was heard, or a player was not")
	}
	want := []Change{
		{Kind: ChangeJoin, Player: 1, Identity: &ann}, {Kind: ChangeJoin, Player: 2, Identity: &Identity{Account: "a"}},
		{Kind: ChangeMessage, Player: 2, Message: &Message{Type: "shop.buy", Data: []byte("null")}},
	}
	if !reflect.DeepEqual(game.heard, want) || !reflect.DeepEqual(replayed.heard, want) {
		t.Errorf("the game heard %+v, and its replay %+v", game.heard, replayed.heard)
	}
}

func TestAPlainGameLogsNoIdentityAndTakesNoMessage(t *testing.T) {
	world, _ := newDiary()
	world.Log = func(c Change) {
		if !reflect.DeepEqual(c, Change{Kind: ChangeJoin, Player: 1}) {
			t.Errorf("the log has %+v", c)
		}
	}
	if world.WantsIdentity() || world.Message(world.JoinAs(Identity{Name: "Ann"}), Message{Type: "a"}) == nil {
		t.Error("it wants identities, or took a message")
	}
}

func TestTheOutboxDropsAndCountsWhatBreaksALimit(t *testing.T) {
	world, _ := newDiary()
	scene, data := world.Scene(), []byte("1")
	out := &scene.Outbox
	for range 2 {
		for range MaxBroadcastsPerStep + 3 {
			scene.Broadcast("tick", data)
		}
		world.Step(1)
	}
	scene.Send(2, "hi", data)
	data[0] = '2'
	if last := out.Messages[len(out.Messages)-1]; len(out.Messages) != 2*MaxBroadcastsPerStep+1 || out.Dropped != 6 || last.To != 2 || string(last.Data) != "1" {
		t.Errorf("%d messages, %d dropped, and the last is %+v", len(out.Messages), out.Dropped, last)
	}
	out.Clear()
	scene.Save(1, []byte("old"))
	scene.Save(1, []byte("new"))
	scene.Save(1, make([]byte, MaxDataBytes+1))
	scene.Send(0, "hi", nil)
	scene.Send(1, "hi", []byte("{"))
	if !reflect.DeepEqual(out.Saves, []Save{{1, []byte("new")}}) || len(out.Messages) != 0 || out.Dropped != 3 || !strings.Contains(out.DropReason.Error(), "4097") {
		t.Errorf("the outbox is %+v", out)
	}
}

func TestSpecOfNamesWhatIsWrong(t *testing.T) {
	for want, spoil := range map[string]func(*Spec){
		"":                 func(*Spec) {},
		"Spec.Slots is 0":  func(s *Spec) { s.Slots = 0 },
		"Spec.Quantum":     func(s *Spec) { s.Quantum = 0 },
		"Spec.Seats":       func(s *Spec) { s.Seats = -1 },
		"Spec.StepMs":      func(s *Spec) { s.StepMs = math.NaN() },
		"Spec.BatchMs":     func(s *Spec) { s.BatchMs = 0 },
		"Spec.HalfHeight":  func(s *Spec) { s.HalfHeight = float32(math.Inf(1)) },
		"needs 2 players":  func(s *Spec) { s.Seats = 1 },
		"settings: no way": func(*Spec) { panic("no way") },
	} {
		_, err := Definition{Match: &Match{MinPlayers: 2}, Spec: func(Values) Spec {
			spec := Spec{StepMs: 20, SendMs: 20, InputMs: 20, BatchMs: 20, Seats: 2, Slots: 2, HalfWidth: 9, HalfHeight: 9, Quantum: 1}
			spoil(&spec)
			return spec
		}}.SpecOf(nil)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
