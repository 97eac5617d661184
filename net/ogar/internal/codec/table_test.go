package codec_test

import (
	"fmt"
	"testing"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/ogartest"
	"github.com/morula-engine/morula/net/internal/replicate"
	"github.com/morula-engine/morula/net/ogar/internal/agarproto"
	"github.com/morula-engine/morula/net/ogar/internal/ogarx"
	"github.com/morula-engine/morula/net/protocol"
)

const tickMs = 50

// table is a world, and one client that is shown it with no socket or clock between them.
type table struct {
	t testing.TB
	*replicate.Replicator
	*ogartest.Client
	game     *cells.Game
	values   core.Values
	protocol protocol.Codec
	self     core.PlayerID
	ticks    int64
	scratch  []byte
	// A client that is stalled is shown nothing, and one that is discarding does not read what it is shown.
	stalled, discarding bool
	show                func(int, *replicate.Update)
}

func forEachProtocol(t *testing.T, versions []uint32, test func(t *testing.T, version uint32)) {
	if versions == nil {
		versions = []uint32{ogartest.OgarX, 4, 5, 6, 11, 14, 22}
	}
	for _, version := range versions {
		t.Run(ogartest.New(version).Name(), func(t *testing.T) { test(t, version) })
	}
}

func empty(more core.Values) core.Values {
	values := core.Values{"BOTS": 0, "PELLET_COUNT": 0, "VIRUS_COUNT": 0, "PLAYER_SPAWN_DELAY": 0, "PLAYER_AUTOSPLIT_SIZE": 0}
	for key, value := range more {
		values[key] = value
	}
	return values
}

func newTable(t testing.TB, version uint32, mode string, changes core.Values) *table {
	return newTableOf(t, cells.Definition(), version, mode, changes)
}

func newTableOf(t testing.TB, game core.Definition, version uint32, mode string, changes core.Values) *table {
	values, err := game.Resolve(mode, changes)
	if err != nil {
		t.Fatal(err)
	}
	b := &table{t: t, Replicator: replicate.New(game, values, 1, 1), Client: ogartest.New(version), values: values}
	t.Cleanup(b.Close)
	b.game, b.self, b.show = b.World.Game().(*cells.Game), b.World.Join(), b.showSelf
	if version == ogartest.OgarX {
		b.protocol, _ = ogarx.Greet(b.Hello(), "/skins/")
	} else {
		b.protocol, _ = agarproto.Greet(b.Hello(), func(string) string { return "{}" })
	}
	return b
}

// welcome names so many players, of whom the first is the client.
func (b *table) welcome(players int) *control.Problem {
	settings, _ := structpb.NewStruct(b.values)
	world := &control.World{Player: uint32(b.self), Spec: &control.Spec{HalfWidth: b.Spec.HalfWidth, HalfHeight: b.Spec.HalfHeight}}
	for id := range uint32(players) {
		world.Players = append(world.Players, &control.Player{Id: id + 1, Name: fmt.Sprint("P", id+1), Skin: "fox"})
	}
	return b.protocol.EncodeControl(b, &control.ServerMessage{Body: &control.ServerMessage_Welcome{Welcome: &control.Welcome{
		Room: &control.RoomInfo{Game: "cells"}, Token: "room#token", Settings: settings, World: world,
	}}})
}

func (b *table) seated(players int) *table {
	b.accept(b.welcome(players))
	return b
}

func (b *table) roster(changes *control.Roster) *control.Problem {
	return b.protocol.EncodeControl(b, &control.ServerMessage{Body: &control.ServerMessage_Roster{Roster: changes}})
}

func (b *table) accept(problem *control.Problem) {
	if problem != nil {
		b.t.Fatal(problem)
	}
}

func (b *table) Start() []byte { return b.scratch[:0] }

func (b *table) Send(message []byte) {
	if b.scratch = message; b.discarding {
		return
	}
	if err := b.Receive(message); err != nil {
		b.t.Fatalf("tick %d: %v", b.ticks, err)
	}
}

func (b *table) Input(in core.Input)          { b.World.Input(b.self, in) }
func (*table) Request(*control.ClientMessage) {}
func (b *table) Reply(message []byte)         { b.Send(append(b.Start(), message...)) }
func (*table) Room() string                   { return "{}" }

func (b *table) send(message []byte) {
	if err := b.protocol.Decode(message, b); err != nil {
		b.t.Fatal(err)
	}
}

func (b *table) run(ticks int) {
	for range ticks {
		b.World.Step(tickMs)
		b.look()
	}
}

// look sends the world as it stands.
func (b *table) look() {
	b.ticks++
	b.Capture(b.ticks * tickMs)
	b.Broadcast(1, b.show)
}

func (b *table) showSelf(_ int, u *replicate.Update) {
	u.Player, u.LeaderboardDue, u.MinimapDue = b.self, true, true
	u.Standings = b.game.Standings(u.Standings[:0])
	u.Update(u.Standings, b.Spec)
	if !b.stalled {
		b.accept(b.protocol.EncodeSnapshot(b, u))
	}
}

// at returns the cell that the client has at x.
func (b *table) at(x int) ogartest.Cell {
	b.t.Helper()
	for _, cell := range b.Cells() {
		if cell.X == x {
			return cell
		}
	}
	b.t.Fatalf("there is no cell at %d among %+v", x, b.Cells())
	return ogartest.Cell{}
}

func (b *table) mine() (count int) {
	for _, cell := range b.Cells() {
		if cell.Mine {
			count++
		}
	}
	return count
}
