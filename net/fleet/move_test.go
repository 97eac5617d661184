//go:build unix

package fleet

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/natstest"
	"github.com/morula-engine/morula/net/server"
	"github.com/morula-engine/morula/net/store"
)

// mover is a member that has one room of a game, and takes whatever it is offered unless it declines.
type mover struct {
	*Member
	taken chan server.MovingRoom
}

type moverSetup struct {
	region, game string
	players      uint32
	declines     bool
}

// startMovers returns once the first knows all the others.
func startMovers(t *testing.T, url string, setups ...moverSetup) (movers []*mover) {
	for i, setup := range setups {
		config := Config{NATS: NATS{URL: url}, Address: "http://127.0.0.1:1/" + strings.Repeat("a", i), Region: setup.region, Capacity: 10}
		config.Store, config.Logger = openStore(t, t.TempDir()), testLog(t)
		m := &mover{must(Join(config)), make(chan server.MovingRoom, 100)}
		m.Receive(func(ctx context.Context, id string, room server.MovingRoom) error {
			if claim, err := m.Claim(ctx, id, map[bool]server.Side{false: server.Taker, true: server.Giver}[setup.declines]); claim.Owner != server.Taker {
				return errors.Join(err, errors.New("not mine"))
			}
			m.taken <- room
			return nil
		})
		m.Start(func() server.ClusterState {
			return server.ClusterState{Directory: &control.Directory{
				Version: control.Version, Rooms: []*control.RoomInfo{{Name: "ffa", Game: setup.game}}, Games: []*control.GameInfo{{Players: setup.players}},
			}}
		})
		t.Cleanup(m.Close)
		movers = append(movers, m)
	}
	waitFor(t, "the takers", func() bool {
		movers[0].takers.all = nil
		return movers[0].CanMove(t.Context()) && len(movers[0].takers.all) == len(setups)-1
	})
	return movers
}

func cellsRoom(tokens ...string) server.MovingRoom {
	room := server.MovingRoom{Name: "ffa", Like: "ffa", Game: "cells", Save: []byte("world")}
	for _, token := range tokens {
		room.Seats = append(room.Seats, server.SeatHash(token))
	}
	return room
}

func TestARoomGoesToTheNearestServerWithItsGameAndSpace(t *testing.T) {
	t.Parallel()
	m := startMovers(t, natstest.Run(t).URL, moverSetup{region: "eu", game: "cells"},
		moverSetup{region: "eu", game: "cells", declines: true}, moverSetup{region: "eu", game: "cells", players: 7},
		moverSetup{region: "us", game: "cells", players: 8}, moverSetup{region: "eu", game: "gems"})
	for _, want := range m[1:4] {
		move := must(m[0].Offer(t.Context(), cellsRoom("a", "b")))
		if err := m[0].Invite(t.Context(), move); move.URL != want.socket || (err == nil) == (want == m[1]) {
			t.Fatalf("the room went to %s, not %s: %v", move.URL, want.socket, err)
		}
	}
	if move, err := m[0].Offer(t.Context(), cellsRoom("a", "b")); err == nil {
		t.Errorf("a full server was offered the room: %s", move.URL)
	}
	if _, err := m[0].Offer(t.Context(), server.MovingRoom{Game: "cells", Save: make([]byte, maxSaveBytes+1)}); err == nil || !strings.Contains(err.Error(), "MiB") {
		t.Errorf("a huge room: %v", err)
	}
}

func TestAMovedRoomArrivesWholeWithItsLivesAndLeavesNoObject(t *testing.T) {
	t.Parallel()
	nats := natstest.Run(t)
	m := startMovers(t, nats.URL, moverSetup{game: "cells"}, moverSetup{game: "cells"})
	g := openGateway(t, NATS{URL: nats.URL}, "")
	life := store.Result{At: time.Now(), Players: []store.Player{{Guest: "ann", Life: "one"}}}
	m[0].store.Save(life, func(error) {})
	m[0].store.Flush()
	room := cellsRoom("ffa#token")
	room.Name, room.Private, room.Lives, room.Save = "ffa~secret", true, []string{"one"}, bytes.Repeat([]byte{0, 255, 7}, 1<<20)
	if err := m[0].Invite(t.Context(), must(m[0].Offer(t.Context(), room))); err != nil || !bytes.Equal((<-m[1].taken).Save, room.Save) {
		t.Fatalf("the room did not arrive whole: %v", err)
	}
	m[1].store.Save(life, func(error) {})
	m[1].store.Flush()
	if played := must(m[1].store.Leaderboard(store.Query{})).Scores[0].Played; played != 0 {
		t.Errorf("the taker counts the life %d times more", played)
	}
	if objects, err := must(m[0].bus.saves(t.Context())).List(t.Context()); !errors.Is(err, jetstream.ErrNoObjectsFound) {
		t.Errorf("NATS still has %v: %v", objects, err)
	}
	for _, hello := range []*control.Hello{toRoom(m[0].qualify(room.Name)), {Destination: &control.Hello_Resume{Resume: m[0].qualify("ffa#token")}}} {
		waitFor(t, "the gateway to forward "+hello.String(), func() bool {
			placement, _ := g.Place(hello)
			return placement.GetUrl() == m[1].socket
		})
	}
}

func TestOnlyOneSideWinsAClaimOnThreeNodes(t *testing.T) {
	t.Parallel()
	f := startCluster(t)
	f.waitForNodes()
	m := startMovers(t, f.nodes.URL(), moverSetup{game: "cells"}, moverSetup{game: "cells"})
	// A cluster that has only just formed can leave a request to make a stream unanswered.
	waitFor(t, "a first offer", func() bool {
		_, err := m[0].Offer(t.Context(), cellsRoom())
		return err == nil
	})
	for range 20 {
		id := must(m[0].Offer(t.Context(), cellsRoom())).ID
		var owners [2]server.Claim
		var claiming sync.WaitGroup
		for i, side := range []server.Side{server.Giver, server.Taker} {
			claiming.Go(func() {
				for err := errAway; err != nil && t.Context().Err() == nil; {
					owners[i], err = m[i].Claim(t.Context(), id, side)
				}
			})
		}
		if claiming.Wait(); owners[0] != owners[1] || owners[0].Owner == server.Nobody {
			t.Fatalf("the owners are %v", owners)
		}
	}
	for _, side := range []server.Side{server.Giver, server.Taker} {
		if owner := must(m[0].Claim(t.Context(), "LOST", side)).Owner; owner != server.Nobody {
			t.Errorf("a claim that NATS has lost goes to the %s", owner)
		}
	}
}
