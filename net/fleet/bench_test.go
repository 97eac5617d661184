package fleet

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/natstest"
	"github.com/morula-engine/morula/net/store"
)

// BenchmarkPlace times one gateway's placements: it checks a guest's token, chooses
// among 1,000 servers of 12 rooms, and signs a ticket. Meanwhile each server sends
// a changed status through a real nats-server every second. No WebSocket is opened.
func BenchmarkPlace(b *testing.B) {
	const fleetSize = 1000
	access, quiet := NATS{URL: natstest.Run(b).URL}, slog.New(slog.DiscardHandler)
	g := must(NewGateway(GatewayConfig{NATS: access, Logger: quiet}))
	defer g.Close()
	others := must(dial(access, "servers", quiet))
	defer others.conn.Close()
	ctx, stop := context.WithCancel(b.Context())
	key := openStore(b, "").Key()
	must(offerKey(ctx, must(others.keys(ctx)), key))
	bucket := must(others.rooms(ctx))
	var beating sync.WaitGroup
	defer beating.Wait()
	defer stop()
	for i := range fleetSize {
		id := fmt.Sprintf("%08d", i)
		beats := [][]byte{simulated(id, i), simulated(id, i+4)}
		beating.Go(func() {
			for n, wait := 0, heartbeatEvery*time.Duration(i)/fleetSize; sleep(ctx, wait); n, wait = n+1, heartbeatEvery {
				_, _ = bucket.Put(ctx, serverPrefix+id, beats[n%2]) // The count of servers shows a failure.
			}
		})
	}
	waitFor(b, "every server", func() bool { return g.Servers() == fleetSize })

	hellos := []*control.Hello{toRoom("world0"), quickMatch("cells"), quickMatch("duel"), toRoom("world3")}
	for i, hello := range hellos {
		hello.Guest, hello.Region = key.GuestToken(store.GuestIdentity{ID: "ann"}), fmt.Sprint("region", i)
	}
	for i := 0; b.Loop(); i++ {
		if _, problem := g.Place(hellos[i%len(hellos)]); problem != nil {
			b.Fatal(problem)
		}
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "placements/s")
	b.ReportMetric(float64(len(simulated("00000000", 0))), "bytes/status")
	if left := g.Servers(); left != fleetSize {
		b.Errorf("only %d servers are still listed", left)
	}
}

func simulated(id string, n int) []byte {
	var rooms []*control.RoomInfo
	for j := range 6 {
		rooms = append(rooms, room(fmt.Sprint("world", j), uint32((n*7+j*31)%200), 200, openWorld),
			room(fmt.Sprint("duel~", j+2), uint32((n+j)%7), 6, control.Phase(1+(n+j)%4)))
	}
	return entry(id, status{Region: fmt.Sprint("region", n%4), Capacity: 2000}, rooms...)
}
