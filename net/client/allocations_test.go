//go:build linux || darwin

package client_test

import (
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/internal/testgame"
)

// The count is of the whole process: both ends of each socket, the room and the
// runtime. A span outlasts the period of every ping, board and deadline. Buffers
// still grow when a busy machine sets a new record of lag, so one clean span is enough.
func TestNothingIsAllocatedFromSocketThroughTickToSocket(t *testing.T) {
	const span, inputEvery = 4 * time.Second, 10 * time.Millisecond
	// With more, the runtime fills each processor's own cache of waiting goroutines, which takes a while.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	game, fired := watch(testgame.Open())
	s := start(t, game, core.Values{"BOTS": 500.0, "SEND_MS": 20.0}, "")
	var players []*client.Client
	var states [4]atomic.Int64
	for i := range states {
		c := s.dial(client.Options{UDP: i%2 == 1})
		s.meet(c, c, 1)
		players = append(players, c)
		go func() {
			_ = c.Receive(s.ctx, func(u client.Update) bool {
				if u.Kind == client.UpdateState {
					states[i].Add(1)
				}
				return true
			})
		}()
	}
	allocations := func() uint64 {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return stats.Mallocs
	}
	seen, cleanSince := allocations(), time.Now()
	for n := 0; time.Since(cleanSince) < span; n++ {
		if s.ctx.Err() != nil {
			t.Fatalf("no %v passed without an allocation", span)
		}
		for _, c := range players {
			check(c.Send(core.Input{X: float32(n % 500), Action: fire, Arg: 1}))
		}
		time.Sleep(inputEvery)
		if now := allocations(); now != seen {
			seen, cleanSince = now, time.Now()
			fired.Store(0)
			for i := range states {
				states[i].Store(0)
			}
		}
	}
	for i, c := range players {
		if states[i].Load() == 0 || fired.Load() == 0 || c.UsesUDP() != (i%2 == 1) {
			t.Errorf("client %d got %d states and the world %d inputs; UDP is %v", i, states[i].Load(), fired.Load(), c.UsesUDP())
		}
	}
}
