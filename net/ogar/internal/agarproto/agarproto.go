// Package agarproto speaks the old agar.io protocols, versions 4 to 22, as OgarII
// and MultiOgarII do. Cigar2 speaks version 6.
//
// Numbers are little-endian, and y points down. Text is UTF-16 below version 6, and UTF-8 from it.
package agarproto

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync/atomic"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/ogar/internal/codec"
	"github.com/morula-engine/morula/net/protocol"
)

// The versions at which something changes.
const (
	firstVersion     = 4
	wideVersion      = 5  // Coordinates have 32 bits.
	flagsVersion     = 6  // A cell's record has optional fields, and text is UTF-8.
	rowsVersion      = 11 // The leaderboard's rows have flags.
	newBoardVersion  = 14
	colourPieVersion = 21
	lastVersion      = 22
)

// What a client sends.
const (
	opSpawn        = 0
	opSpectate     = 1
	opMouse        = 16
	opSplit        = 17
	opQUp          = 19
	opFeed         = 21
	opMinionSplit  = 22
	opMinionFeed   = 23
	opMinionFreeze = 24
	opChat         = 99
	// opStats is the handshake too, when a version follows it.
	opStats = 254

	handshakeBytes = 5
)

// Client is the protocol.Codec of one connection.
type Client struct {
	version uint32
	text    codec.Encoding
	// These are written by the room, and read for inputs.
	alive, hasMinions atomic.Bool

	aim           codec.Pointer
	steersMinions bool
	stats         []byte
	statsOf       func(room string) string

	viewer
}

// Greet returns a client if first is this protocol's handshake, and otherwise nil. If it also returns
// a problem, the client must be refused with it. statsOf answers a request for stats, in JSON.
func Greet(first []byte, statsOf func(room string) string) (*Client, *control.Problem) {
	if len(first) != handshakeBytes || first[0] != opStats {
		return nil, nil
	}
	c := &Client{version: max(binary.LittleEndian.Uint32(first[1:]), firstVersion), statsOf: statsOf}
	if c.version < flagsVersion {
		c.text = codec.UTF16
	}
	if c.version > lastVersion {
		return c, codec.Unfit("your client speaks protocol %d, and the server %d to %d", c.version, firstVersion, lastVersion)
	}
	return c, nil
}

// IsInput is part of protocol.Codec.
func (c *Client) IsInput(message []byte) bool {
	return len(message) > 0 && message[0] >= opMouse && message[0] <= opMinionFreeze
}

// Decode is part of protocol.Codec. Like MultiOgarII it ignores an unknown opcode,
// and like OgarII the key that follows the handshake.
func (c *Client) Decode(message []byte, session protocol.Session) error {
	if len(message) == 0 {
		return errors.New("the message is empty")
	}
	switch op, rest := message[0], message[1:]; op {
	case opMouse:
		return c.readMouse(rest, session)
	case opChat:
		return c.readChat(rest, session)
	case opSpawn:
		if !c.alive.Load() { // Clients send it to close their menu, and do not mean to give up a life.
			text, _ := c.text.Cut(rest)
			name, skin := cutSkin(text)
			codec.Spawn(session, c.press(core.ActionSpawn, 0), name, skin)
		}
	case opSpectate:
		session.Input(c.press(core.ActionSpectate, 0))
	case opStats:
		c.stats = c.text.Append(append(c.stats[:0], opStats), c.statsOf(session.Room()))
		session.Reply(c.stats)
	case opQUp: // Cigar2 never sends it: after Q it uses the minions' own opcodes.
		c.steersMinions = !c.steersMinions && c.hasMinions.Load()
	default:
		if action := c.actionOf(op); action != core.ActionNone {
			session.Input(c.press(action, 1))
		}
	}
	return nil
}

func (c *Client) actionOf(op byte) core.Action {
	switch minions := c.steersMinions && c.hasMinions.Load(); {
	case op == opMinionSplit, op == opSplit && minions:
		return cells.ActionMinionSplit
	case op == opMinionFeed, op == opFeed && minions:
		return cells.ActionMinionFeed
	case op == opMinionFreeze:
		return cells.ActionMinionFreeze
	case op == opSplit:
		return cells.ActionSplit
	case op == opFeed:
		return cells.ActionFeed
	}
	return core.ActionNone
}

// readMouse tells the type of x and y by the length. Four unused bytes follow them.
func (c *Client) readMouse(fields []byte, session protocol.Session) error {
	switch le := binary.LittleEndian; len(fields) - 4 {
	case 2 * 2:
		c.aim.Move(float32(int16(le.Uint16(fields))), float32(int16(le.Uint16(fields[2:]))))
	case 2 * 4:
		c.aim.Move(float32(int32(le.Uint32(fields))), float32(int32(le.Uint32(fields[4:]))))
	case 2 * 8:
		c.aim.Move(float32(math.Float64frombits(le.Uint64(fields))), float32(math.Float64frombits(le.Uint64(fields[8:]))))
	default:
		return fmt.Errorf("a mouse message has 9, 13 or 21 bytes, not %d", 1+len(fields))
	}
	session.Input(c.press(core.ActionNone, 0))
	return nil
}

func (c *Client) readChat(fields []byte, session protocol.Session) error {
	const paddingFlags = 0b1110
	if len(fields) == 0 {
		return codec.ErrCutShort
	}
	start := 1 + 2*int(fields[0]&paddingFlags)
	if len(fields) < start {
		return codec.ErrCutShort
	}
	text, _ := c.text.Cut(fields[start:])
	codec.Say(session, text)
	return nil
}

// cutSkin reads "<skin>name".
func cutSkin(text string) (name, skin string) {
	if before, after, found := strings.Cut(text, ">"); found && strings.HasPrefix(before, "<") {
		return after, before[1:]
	}
	return text, ""
}

func (c *Client) press(action core.Action, arg uint16) core.Input {
	return core.Input{X: c.aim.X, Y: c.aim.Y, Action: action, Arg: arg}
}
