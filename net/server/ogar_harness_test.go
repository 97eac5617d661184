package server_test

import (
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	gobwas "github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/ogartest"
	"github.com/morula-engine/morula/net/internal/wire"
	"github.com/morula-engine/morula/net/ogar"
	"github.com/morula-engine/morula/net/server"
)

// ownVersion stands for our own protocol among the versions of ogartest.
const ownVersion = 1000

var everyProtocol = []uint32{ownVersion, ogartest.OgarX, 4, 6, 22}

func underEveryProtocol(t *testing.T, test func(t *testing.T, version uint32)) {
	for _, version := range everyProtocol {
		name := ogartest.New(version).Name()
		if version == ownVersion {
			name = "ours"
		}
		t.Run(name, func(t *testing.T) { test(t, version) })
	}
}

// dish is a server with one cell room, in which everyone sees the whole map and nobody can eat another.
func dish(changes core.Values) server.Config {
	settings := core.Values{
		"BOTS": 0, "PELLET_COUNT": 0, "VIRUS_COUNT": 0, "MAP_HW": 5000, "MAP_HH": 5000, "PLAYER_VIEW_MIN": 100_000, "EAT_MULT": 2,
		"PLAYER_SPAWN_SIZE": 100, "PLAYER_SPAWN_DELAY": 0, "PLAYER_MERGE_TIME": 1000, "PHYSICS_TPS": 50, "LEADERBOARD_TPS": 20,
	}
	maps.Copy(settings, changes)
	return server.Config{Rooms: []server.Room{{Name: "dish", Game: cells.Definition(), Mode: "default", Settings: settings}}, Protocols: []server.Protocol{ogar.New(ogar.Config{})}}
}

// caller is a client of any protocol on a bare socket.
type caller struct {
	*ogartest.Client
	site *site
	conn net.Conn
	// The rest is for our own protocol, which fills in the Client's Lines and Updates too.
	state    wire.State
	players  map[uint32]*control.Player
	self     core.PlayerID
	sequence uint32
}

func (s *site) tryCall(version uint32, path string, header http.Header) (*caller, error) {
	dialer := gobwas.Dialer{Header: gobwas.HandshakeHeaderHTTP(header)}
	conn, _, _, err := dialer.Dial(s.ctx, strings.Replace(s.public, "http", "ws", 1)+path)
	if err != nil {
		return nil, err
	}
	s.t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(patience))
	return &caller{Client: ogartest.New(version), site: s, conn: conn, players: map[uint32]*control.Player{}}, nil
}

// call connects, and says nothing.
func (s *site) call(version uint32, path string) *caller {
	s.t.Helper()
	c, err := s.tryCall(version, path, nil)
	s.check(err)
	return c
}

// seat joins, and waits to be shown the world.
func (s *site) seat(version uint32, path string) *caller {
	s.t.Helper()
	c := s.call(version, path)
	c.send(c.hello())
	c.until("the world", func() bool { return c.Updates > 0 })
	return c
}

// turnedAway returns why a join fails, or nothing if it does not.
func (c *caller) turnedAway() string {
	c.send(c.hello())
	for c.Updates == 0 {
		if err := c.next(); err != nil {
			return err.Error()
		}
		if isLegacy := c.Version != ownVersion && c.Version != ogartest.OgarX; isLegacy && len(c.Lines) > 0 && c.HalfWidth == 0 {
			return c.Lines[0] // Its socket stays open for a while.
		}
	}
	return ""
}

func (c *caller) send(messages ...[]byte) {
	for _, message := range messages {
		_ = wsutil.WriteClientBinary(c.conn, message) // The next read tells of a close.
	}
}

func asks(request *control.ClientMessage) []byte { return must(control.Binary.Marshal(request)) }

func (c *caller) input(in core.Input) []byte {
	c.sequence++
	return (&wire.Batch{First: c.sequence, Inputs: []core.Input{in}}).Append(nil)
}

func (c *caller) hello() []byte {
	if c.Version != ownVersion {
		return c.Hello()
	}
	return asks(&control.ClientMessage{Body: &control.ClientMessage_Hello{Hello: &control.Hello{Version: control.Version}}})
}

func (c *caller) spawn(name, skin string) [][]byte {
	if c.Version != ownVersion {
		return [][]byte{c.Spawn(name, skin)}
	}
	profile := &control.ClientMessage_Profile{Profile: &control.Profile{Name: name, Skin: skin}}
	return [][]byte{asks(&control.ClientMessage{Body: profile}), c.input(core.Input{Action: core.ActionSpawn})}
}

func (c *caller) split() []byte {
	if c.Version != ownVersion {
		return c.Split()
	}
	return c.input(core.Input{Action: cells.ActionSplit, Arg: 1})
}

func (c *caller) say(text string) []byte {
	if c.Version != ownVersion {
		return c.Say(text)
	}
	return asks(&control.ClientMessage{Body: &control.ClientMessage_Chat{Chat: text}})
}

// next reads one message. A close is a wsutil.ClosedError, which it does not answer.
func (c *caller) next() error {
	message, _, err := wsutil.ReadServerData(struct {
		io.Reader
		io.Writer
	}{c.conn, io.Discard})
	switch {
	case err != nil:
		return err
	case c.Version != ownVersion:
		return c.Receive(message)
	case wire.OpOf(message) == wire.OpState:
		c.Updates++
		return c.state.Decode(message)
	case control.IsBinary(message):
		return c.hear(message)
	}
	return nil
}

func (c *caller) hear(message []byte) error {
	var told control.ServerMessage
	err := control.Binary.Unmarshal(message, &told)
	for _, world := range []*control.World{told.GetWelcome().GetWorld(), told.GetWorld()} {
		if world != nil {
			c.self = core.PlayerID(world.GetPlayer())
		}
		for _, player := range slices.Concat(world.GetPlayers(), told.GetRoster().GetPlayers()) {
			c.players[player.GetId()] = player
		}
	}
	if line := told.GetChat(); line.GetNotice() != control.Notice_NOTICE_NONE {
		c.Lines = append(c.Lines, line.GetText())
	} else if line != nil {
		c.Lines = append(c.Lines, line.GetName()+": "+line.GetText())
	}
	return err
}

func (c *caller) cells() []ogartest.Cell {
	all := c.Cells()
	for _, e := range slices.Concat(c.state.Moving, c.state.Fixed) {
		player := c.players[uint32(e.Owner)]
		all = append(all, ogartest.Cell{X: int(e.X), Y: int(e.Y), R: int(e.Size), Name: player.GetName(), Skin: player.GetSkin(), Mine: e.Owner == c.self})
	}
	return all
}

func (c *caller) named(name string) []ogartest.Cell {
	return slices.DeleteFunc(c.cells(), func(cell ogartest.Cell) bool { return cell.Name != name })
}

func (c *caller) heard(line string) bool {
	return slices.ContainsFunc(c.Lines, func(other string) bool { return strings.Contains(other, line) })
}

func (c *caller) until(what string, done func() bool) {
	c.site.t.Helper()
	for !done() {
		if err := c.next(); err != nil {
			c.site.t.Fatalf("%s, waiting for %s: %v", c.Name(), what, err)
		}
	}
}

// closed reads to the close frame.
func (c *caller) closed() wsutil.ClosedError {
	c.site.t.Helper()
	for {
		err := c.next()
		if closed, ok := errors.AsType[wsutil.ClosedError](err); ok {
			return closed
		}
		c.site.check(err)
	}
}

// leave closes with code 1000, which frees the seat.
func (c *caller) leave() {
	_ = wsutil.WriteClientMessage(c.conn, gobwas.OpClose, gobwas.NewCloseFrameBody(gobwas.StatusNormalClosure, ""))
	_, _ = io.Copy(io.Discard, c.conn)
}
