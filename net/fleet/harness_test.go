package fleet

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"
	"google.golang.org/protobuf/proto"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/server"
	"github.com/morula-engine/morula/net/sqlite"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func waitFor(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func testLog(t *testing.T) *slog.Logger { return slog.New(slog.NewTextHandler(t.Output(), nil)) }

func openStore(t testing.TB, dir string) *sqlite.Store {
	data := must(sqlite.Open(dir, slog.New(slog.DiscardHandler)))
	t.Cleanup(func() { _ = data.Close() })
	return data
}

// room describes a room of the game "cells", or a lobby of "duel" if it has a phase.
func room(name string, players, seats uint32, phase control.Phase) *control.RoomInfo {
	like, _ := original(name)
	info := &control.RoomInfo{Name: name, Game: "cells", Players: players, Seats: seats, Phase: phase, Permanent: like == name}
	if phase != control.Phase_PHASE_OPEN {
		info.Game = "duel"
	}
	return info
}

// entry is what a server with these rooms puts in the bucket. Its socket and instance are its id.
func entry(id string, s status, rooms ...*control.RoomInfo) []byte {
	directory := &control.Directory{Version: control.Version}
	for _, r := range rooms {
		r.Name, r.Region = r.GetName()+serverMark+id, s.Region
		directory.Rooms = append(directory.Rooms, r)
		directory.Games = append(directory.Games, &control.GameInfo{Name: r.GetGame(), Players: r.GetPlayers()})
		s.Players += int(r.GetPlayers())
	}
	s.Socket, s.Instance, s.WaitingSeats, s.Directory = id, id, 10, must(proto.Marshal(directory))
	return must(pack(s))
}

// node is a member with one empty room.
type node struct {
	*Member
	// leave may be called again.
	leave func()
}

func join(t *testing.T, access NATS, name string, data *sqlite.Store) *node {
	n := new(node)
	page := httptest.NewServer(http.NotFoundHandler()) // Gateways probe it while NATS is down.
	t.Cleanup(page.Close)
	n.Member = must(Join(Config{
		NATS: access, Address: page.URL + "/" + name, Capacity: 100, Store: data, Logger: testLog(t).With("node", name),
	}))
	n.Receive(func(context.Context, string, server.MovingRoom) error { return errors.ErrUnsupported })
	n.Start(func() server.ClusterState {
		return server.ClusterState{Directory: &control.Directory{Version: control.Version, Rooms: []*control.RoomInfo{room("ffa", 0, 10, 0)}}}
	})
	n.leave = sync.OnceFunc(n.Close)
	t.Cleanup(n.leave)
	return n
}

func openGateway(t *testing.T, access NATS, cacheDir string) *Gateway {
	g := must(NewGateway(GatewayConfig{NATS: access, CacheDir: cacheDir, Logger: testLog(t).With("node", "gateway")}))
	t.Cleanup(func() { _ = g.Close() })
	return g
}

func toRoom(name string) *control.Hello {
	return &control.Hello{Destination: &control.Hello_Room{Room: name}}
}

func quickMatch(game string) *control.Hello {
	return &control.Hello{Destination: &control.Hello_QuickMatch{QuickMatch: game}}
}
