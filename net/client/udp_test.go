package client_test

import (
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/internal/testgame"
)

func TestUDPAndWebSocketPlayersShareARoom(t *testing.T) {
	s := start(t, testgame.Open(), nil, "")
	overUDP, overTCP := s.dial(client.Options{UDP: true}), s.dial(client.Options{})
	s.until(overUDP, "datagrams", func(client.Update) bool { return overUDP.UsesUDP() })
	s.meet(overTCP, overUDP, 7)
	s.meet(overUDP, overTCP, 8)
	if overTCP.UsesUDP() {
		t.Error("a client that did not ask uses UDP")
	}
}

func TestNoPressIsLostOrRepeated(t *testing.T) {
	for name, c := range map[string]struct {
		lag       string
		datagrams bool
	}{
		"at 20% loss":      {"delay=30ms,jitter=10ms,loss=0.2,duplicate=0.1,reorder=0.1", true},
		"with UDP blocked": {"loss=1", false},
	} {
		t.Run(name, func(t *testing.T) {
			const presses = 50
			game, fired := watch(testgame.Open())
			s := start(t, game, core.Values{"BOTS": 20.0}, c.lag)
			player, sent, heard := s.dial(client.Options{UDP: true}), uint16(0), false
			s.until(player, "the presses", func(u client.Update) bool {
				if heard = heard || player.UsesUDP(); u.Kind == client.UpdateState && sent < presses && heard == c.datagrams {
					sent++
					check(player.Send(core.Input{Action: fire, Arg: sent}))
				}
				return player.World().LastInput() == presses
			})
			if s.meet(player, player, 9); fired.Load() != presses*(presses+1)/2 {
				t.Errorf("the presses add up to %d", fired.Load())
			}
		})
	}
}
