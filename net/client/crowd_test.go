package client_test

import (
	"strings"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/internal/transport/ws"
)

func TestInALargeWorldAViewerIsToldOfThoseWhomItMeets(t *testing.T) {
	const bots = 600
	s := start(t, cells.Definition(), core.Values{"BOTS": float64(bots), "BIG_WORLD": true, "MAP_HW": 20_000.0, "MAP_HH": 20_000.0, "PELLET_COUNT": 70_000.0}, "")
	ann := s.dial(client.Options{Name: "Ann"})
	check(ann.Send(core.Input{Action: core.ActionSpawn}))
	met, leaders := map[core.PlayerID]bool{}, 0
	named := func(id core.PlayerID) {
		if player, known := ann.World().Player(id); id != 0 && (!known || player.Name == "") {
			t.Fatalf("player %d came before their name", id)
		}
		met[id] = true
	}
	s.until(ann, "a crowd", func(u client.Update) bool {
		switch u.Kind {
		case client.UpdateState:
			for e := range ann.World().Moving() {
				named(e.Owner)
			}
		case client.UpdateBoards:
			for id := range ann.World().Leaders() {
				named(id)
				leaders++
			}
			for dot := range ann.World().Minimap() {
				named(dot.Player)
			}
		}
		return len(met) > 100 && leaders > 0
	})
	known := 0
	for id := range core.PlayerID(2 * bots) {
		if _, is := ann.World().Player(id); is {
			known++
		}
	}
	if known > bots/2 {
		t.Errorf("she has been told of %d players, and has met %d", known, len(met))
	}

	bob := s.dial(client.Options{Name: "Bob"})
	if player, _ := bob.World().Player(bob.World().Self); player.Name != "Bob" {
		t.Errorf("a newcomer knows himself as %+v", player)
	}
	annsID := ann.World().Self
	knowsAnnAs := func(name string) func(client.Update) bool {
		return func(client.Update) bool {
			player, _ := bob.World().Player(annsID)
			return player.Name == name
		}
	}
	s.until(bob, "Ann, whom he does not see", knowsAnnAs("Ann"))
	ann.Leave()
	s.until(bob, "Ann to leave", knowsAnnAs(""))
}

func TestAClientOfNarrowStatesIsRefusedByABigWorld(t *testing.T) {
	s := start(t, cells.Definition(), core.Values{"BOTS": 0.0, "BIG_WORLD": true}, "")
	conn := must(ws.Dial(s.ctx, "ws"+strings.TrimPrefix(s.address, "http")+"/ws", ws.Config{MaxMessageBytes: 1 << 20}))
	defer conn.Abort()
	check(conn.Send(ws.Message{Text: true, Data: []byte(`{"hello": {"version": 1}}`)}))
	if answer := string(must(conn.Read()).Data); !strings.Contains(answer, "REASON_VERSION") || !strings.Contains(answer, "65536 entities") {
		t.Errorf("got %.200s", answer)
	}
}
