package room

import (
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
)

func TestJoinedRostersReadAsControlMessagesAndAllocateNothing(t *testing.T) {
	r := roster{players: map[core.PlayerID]entry{}}
	for id := range core.PlayerID(maxWholeRoster + 1) {
		r.set(id+1, entry{Player: &control.Player{Id: uint32(id + 1), Name: `"é<`}})
	}
	r.remove(9)
	for _, form := range []control.Form{control.Binary, control.JSON} {
		a := acquaintances{roster: &r}
		data := a.AppendUnmet(nil, []core.PlayerID{0, 7, 200, 7, 9, 60_000}, form == control.JSON)
		var message control.ServerMessage
		if err := form.Unmarshal(data, &message); err != nil {
			t.Fatal(err)
		}
		if got := message.GetRoster().GetPlayers(); len(got) != 2 || got[0].GetId() != 7 || got[1].GetId() != 200 || got[1].GetName() != `"é<` {
			t.Errorf("got %v", got)
		}
		if again := a.AppendUnmet(nil, []core.PlayerID{7, 200}, form == control.JSON); len(again) > 0 {
			t.Errorf("they are named again: %q", again)
		}
		next := []core.PlayerID{10}
		if allocations := testing.AllocsPerRun(50, func() {
			next[0]++
			data = a.AppendUnmet(data[:0], next, form == control.JSON)
		}); allocations != 0 {
			t.Errorf("meeting a player makes %v allocations", allocations)
		}
	}
}
