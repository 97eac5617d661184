package kit

import (
	"slices"
	"testing"

	"github.com/morula-engine/morula/core"
)

func TestIDsGoRoundAndAFreeSeatIsNeverRefused(t *testing.T) {
	var scene core.Scene
	table := NewSeats[int](3, 1, 1)
	first := table.Join()
	table.Get(first).Data = 7
	table.Free(table.Get(first), &scene)
	got := []core.PlayerID{first, table.Join(), table.Join(), table.Join(), table.Join()}
	if want := []core.PlayerID{1, 2, 3, 1, 0}; !slices.Equal(got, want) {
		t.Errorf("ids are %v, want %v", got, want)
	}
	if table.Get(1).Data != 0 {
		t.Error("a newcomer got a leaver's data")
	}
}

func TestBotsAreAnnouncedAndTakeNoPersonsSeat(t *testing.T) {
	var scene core.Scene
	table := NewSeats[int](1, 1, 1)
	bot := table.AddBot(&scene)
	if table.AddBot(&scene) != nil || table.Join() != 1 {
		t.Error("bots and people share seats")
	}
	table.Free(bot, &scene)
	want := []core.Event{{Kind: core.EventBotJoined, Player: 2}, {Kind: core.EventBotLeft, Player: 2}}
	if !slices.Equal(scene.Events, want) {
		t.Errorf("events are %v, want %v", scene.Events, want)
	}
}

func TestWhomTheCameraFollows(t *testing.T) {
	var scene core.Scene
	table := NewSeats[int](3, 0, 1)
	viewer, weak, strong := table.Get(table.Join()), table.Get(table.Join()), table.Get(table.Join())
	expect := func(when string, want *Seat[int]) {
		t.Helper()
		table.UpdateLeader()
		if got := table.Followed(viewer); got != want {
			t.Errorf("%s: follows %d, want %d", when, got.Player, want.Player)
		}
	}
	expect("nobody plays", viewer)
	weak.Spawn(0, 0)
	strong.Spawn(0, 0)
	strong.Score = 5
	expect("a newcomer", strong)
	weak.Score = 5
	expect("a tie", strong)
	viewer.Spawn(0, 0)
	viewer.Alive = false
	expect("just dead", viewer)
	viewer.Spectate(60000)
	expect("an unknown player", strong)
	viewer.Spectate(weak.Player)
	expect("a chosen player", weak)
	table.Free(weak, &scene)
	table.Get(table.Join()).Spawn(0, 0)
	expect("the chosen id has a new holder", strong)
}
