package main

import (
	"os"
	"strings"
	"testing"

	"github.com/morula-engine/morula/bench"
)

func TestEveryGameIsPlayedOverUDP(t *testing.T) {
	for _, game := range games() {
		t.Run(game.Name, func(t *testing.T) {
			t.Parallel()
			url, stop := serve(t, "--mode", game.Name)
			defer stop(os.Interrupt)
			// A stalled machine may spend a short run on the lobby, or on proving addresses.
			var out, logs string
			for _, duration := range []string{"1s", "4s", "16s"} {
				out, logs = morula(t, 0, "load", "--url", url, "--udp", "--players", "3", "--duration", duration, "--json")
				if report := decode[bench.LoadReport](t, out); report.Connected != 3 || report.Dropped != 0 {
					break
				} else if report.UpdatesPerSecond >= 2 && !strings.Contains(logs, "no datagrams") {
					return
				}
			}
			t.Errorf("got %s%s", out, logs)
		})
	}
}
