package client_test

import (
	"strings"
	"testing"

	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/internal/testgame"
	"github.com/morula-engine/morula/net/server"
)

func TestReceiveGoesOnThroughARestart(t *testing.T) {
	onBothTransports(t, func(t *testing.T, udp bool) {
		config := server.Config{Rooms: []server.Room{{Name: "field", Game: testgame.Saved(testgame.Open())}}, SaveDir: t.TempDir()}
		s := startAt(t, anyPort, config)
		c := s.dial(client.Options{UDP: udp})
		s.meet(c, c, 5)
		self := c.World().Self

		go s.stop()
		s.until(c, "the goodbye", func(u client.Update) bool { return reasonOf(u.Cause) == "shutdown" })
		s.stop()
		s = startAt(t, strings.TrimPrefix(s.address, "http://"), config)
		s.until(c, "the resume", is(client.UpdateResumed))
		s.until(c, "a state", is(client.UpdateState))
		var xs []float32
		for e := range c.World().Moving() {
			xs = append(xs, e.X)
		}
		if c.World().Self != self || len(xs) != 1 || xs[0] != 5 {
			t.Errorf("player %d came back as %d, and sees dots at %v", self, c.World().Self, xs)
		}
		s.until(c, "datagrams", func(client.Update) bool { return c.UsesUDP() == udp })
		s.meet(c, c, 6)
	})
}
