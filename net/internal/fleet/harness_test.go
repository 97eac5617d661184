package fleet

import (
	"log/slog"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"
	"google.golang.org/protobuf/proto"

	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/records"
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

func openStore(t testing.TB, dir string) *records.Store {
	store := must(records.Open(dir, slog.New(slog.DiscardHandler)))
	t.Cleanup(func() { _ = store.Close() })
	return store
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
	bans chan records.Ban
	// leave may be called again.
	leave func()
}

func join(t *testing.T, access Access, name string, store *records.Store) *node {
	n := &node{bans: make(chan records.Ban, 16)}
	n.Member = must(NewMember(MemberConfig{
		Access: access, Address: "http://" + name + ".invalid", Capacity: 100, Store: store, Logger: testLog(t).With("node", name),
		OnBan: func(ban records.Ban) { n.bans <- ban },
		State: func() State {
			return State{Directory: &control.Directory{Version: control.Version, Rooms: []*control.RoomInfo{room("ffa", 0, 10, 0)}}}
		},
	}))
	n.Start()
	n.leave = sync.OnceFunc(n.Close)
	t.Cleanup(n.leave)
	return n
}

func openGateway(t *testing.T, access Access, store *records.Store) *Gateway {
	g := must(NewGateway(GatewayConfig{Access: access, Store: store, Logger: testLog(t).With("node", "gateway")}))
	t.Cleanup(g.Close)
	return g
}

func toRoom(name string) *control.Hello {
	return &control.Hello{Destination: &control.Hello_Room{Room: name}}
}

func quickMatch(game string) *control.Hello {
	return &control.Hello{Destination: &control.Hello_QuickMatch{QuickMatch: game}}
}
