//go:build linux || darwin

package client_test

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/internal/alloctest"
	"github.com/morula-engine/morula/net/internal/testgame"
)

// Both ends of each socket count, and the room. A span outlasts the period of every ping and board.
func TestNothingIsAllocatedFromSocketThroughTickToSocket(t *testing.T) {
	const span, inputEvery = 1500 * time.Millisecond, 10 * time.Millisecond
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
	alloctest.ExpectNone(t, func() {
		for n, end := 0, time.Now().Add(span); time.Now().Before(end); n++ {
			for _, c := range players {
				check(c.Send(core.Input{X: float32(n % 500), Action: fire, Arg: 1}))
			}
			time.Sleep(inputEvery)
		}
	})
	for i, c := range players {
		if states[i].Load() == 0 || fired.Load() == 0 || c.UsesUDP() != (i%2 == 1) {
			t.Errorf("client %d got %d states and the world %d inputs; UDP is %v", i, states[i].Load(), fired.Load(), c.UsesUDP())
		}
	}
}
