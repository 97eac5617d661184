package server_test

import (
	"slices"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/internal/testgame"
	"github.com/morula-engine/morula/net/server"
)

func TestHeadlessStatesDecodeTheSameOnAnyThreads(t *testing.T) {
	const viewers, bots = 50, 10
	var totals []int
	for _, threads := range []int{1, 2} {
		def := testgame.Open()
		h := server.NewHeadless(def, must(def.Resolve("", core.Values{"SEATS": viewers, "BOTS": bots})), 1, threads)
		for range viewers {
			h.World().Input(h.Join(), core.Input{Action: core.ActionSpawn})
		}
		if extra := h.Join(); extra != 0 {
			t.Errorf("a full world seated %d", extra)
		}
		h.Leave(viewers)
		worlds, total := make([]client.World, viewers), 0
		for range 5 {
			h.World().Step(10)
			total += h.Broadcast(func(viewer core.PlayerID, state []byte) { must(worlds[viewer].Apply(state)) })
		}
		for viewer := 1; viewer < viewers; viewer++ {
			if got := len(slices.Collect(worlds[viewer].Moving())); got != viewers-1+bots {
				t.Errorf("on %d threads, viewer %d sees %d entities", threads, viewer, got)
			}
		}
		if allocations := testing.AllocsPerRun(20, func() { h.World().Step(10); h.Broadcast(nil) }); allocations != 0 {
			t.Errorf("on %d threads, a tick allocates %v times", threads, allocations)
		}
		totals = append(totals, total)
		h.Close()
	}
	if totals[0] != totals[1] {
		t.Errorf("the sizes differ: %v", totals)
	}
}
