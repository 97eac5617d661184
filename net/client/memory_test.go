package client_test

import (
	"net"
	"runtime"
	"strings"
	"testing"

	gobwas "github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/testgame"
	"github.com/morula-engine/morula/net/internal/wire"
	"github.com/morula-engine/morula/net/server"
)

// BenchmarkServerMemory reports the heap and stack that a server keeps for a seated
// player who sees nothing. It includes the player's bare socket, and not the kernel's buffers.
func BenchmarkServerMemory(b *testing.B) {
	const players = 500
	inUse := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // The first only sets pooled buffers aside.
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc + stats.StackInuse)
	}
	for name, udp := range map[string]bool{"websocket": false, "udp": true} {
		b.Run(name, func(b *testing.B) {
			hello := must(control.Binary.Marshal(&control.ClientMessage{Body: &control.ClientMessage_Hello{Hello: &control.Hello{Version: control.Version, Udp: udp}}}))
			for b.Loop() {
				address, stop := serve(anyPort, server.Config{Rooms: []server.Room{{Name: "field", Game: testgame.Open(), Settings: core.Values{"SEATS": players + 1.0, "SEND_MS": 1000.0}}}})
				var conns []net.Conn
				var before float64
				for i := range players + 1 {
					conn, _, _, err := gobwas.Dial(b.Context(), strings.Replace(address, "http", "ws", 1)+"/ws")
					check(err)
					check(wsutil.WriteClientBinary(conn, hello))
					must(wsutil.ReadServerBinary(conn))
					if conns = append(conns, conn); i == 0 {
						before = inUse() // The world is there by now.
					}
				}
				for _, conn := range conns {
					for op := wire.Op(0); op != wire.OpState && op != wire.OpNumberedState; {
						op = wire.OpOf(must(wsutil.ReadServerBinary(conn)))
					}
				}
				b.ReportMetric((inUse()-before)/players, "B/player")
				for _, conn := range conns {
					check(conn.Close())
				}
				stop()
			}
		})
	}
}
