// Package ogarx speaks the protocol of OgarX's own client.
//
// Numbers are little-endian, text is UTF-16, and y points up. Cells belong to
// pids, of which there are 250: a person with dual control has two.
package ogarx

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math"
	"path"
	"sync/atomic"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/ogar/internal/codec"
	"github.com/morula-engine/morula/net/protocol"
)

// What a client sends.
const (
	opSpawn   = 1
	opInput   = 3
	opRespawn = 7
	opSay     = 10
	opPing    = 69

	handshake  = "\x45\xa4\x01"
	inputBytes = 15
)

// Client is the protocol.Codec of one connection.
type Client struct {
	skinsURL string
	// alive and pids are written by the room, and read for inputs too.
	alive atomic.Bool
	pids  pids

	aim  codec.Pointer
	held uint8
	pong [1]byte

	uid   string
	room  codec.Room
	sight codec.View
}

// Greet returns a client if first is OgarX's handshake, and otherwise nil. The client fetches a skin from skinsURL plus the skin's name.
func Greet(first []byte, skinsURL string) (*Client, *control.Profile) {
	rest, isHandshake := bytes.CutPrefix(first, []byte(handshake))
	if !isHandshake {
		return nil, nil
	}
	name, skin := readProfile(rest)
	return &Client{skinsURL: skinsURL, pong: [1]byte{opPing}}, &control.Profile{Name: name, Skin: skin}
}

// readProfile keeps only the last part of a skin's address. Every viewer would fetch
// that address, so a player may name one of the server's skins and no other site.
func readProfile(message []byte) (name, skin string) {
	name, message = codec.UTF16.Cut(message)
	skin, _ = codec.UTF16.Cut(message)
	_, skin = path.Split(skin)
	return name, skin
}

// Token returns the token in a uid, which a client keeps from a welcome and sends as its whole query.
func Token(uid string) string {
	token, err := base64.RawURLEncoding.DecodeString(uid)
	if err != nil {
		return ""
	}
	return string(token)
}

// IsInput is part of protocol.Codec.
func (c *Client) IsInput(message []byte) bool { return len(message) > 0 && message[0] == opInput }

// Decode is part of protocol.Codec. Like OgarX, it ignores an unknown opcode.
func (c *Client) Decode(message []byte, session protocol.Session) error {
	if len(message) == 0 {
		return errors.New("the message is empty")
	}
	switch op, rest := message[0], message[1:]; op {
	case opInput:
		if len(message) < inputBytes {
			return codec.ErrCutShort
		}
		c.readInput(rest, session)
	case opSpawn:
		name, skin := readProfile(rest)
		codec.Spawn(session, c.press(core.ActionSpawn, 0), name, skin)
	case opRespawn:
		if !c.alive.Load() {
			session.Input(c.press(core.ActionSpawn, 0))
		}
	case opSay:
		text, _ := codec.UTF16.Cut(rest)
		codec.Say(session, text)
	case opPing:
		session.Reply(c.pong[:])
	}
	return nil
}

func (c *Client) readInput(fields []byte, session protocol.Session) {
	le := binary.LittleEndian
	c.aim.Move(math.Float32frombits(le.Uint32(fields)), -math.Float32frombits(le.Uint32(fields[4:])))
	watch, splits, feeds, feeding, lock, tab := fields[8], fields[9], fields[10], fields[11], fields[12], fields[13]
	c.held = min(feeding, 1) * cells.HeldFeed
	session.Input(c.press(core.ActionNone, 0))
	if watch != 0 {
		session.Input(c.press(core.ActionSpectate, uint16(c.pids.player(watch))))
	}
	for _, key := range [...]struct {
		action  core.Action
		presses uint8
	}{{cells.ActionSplit, splits}, {cells.ActionFeed, feeds}, {cells.ActionLock, lock}, {cells.ActionSwitch, tab}} {
		if key.presses != 0 {
			session.Input(c.press(key.action, uint16(key.presses)))
		}
	}
}

func (c *Client) press(action core.Action, arg uint16) core.Input {
	return core.Input{X: c.aim.X, Y: c.aim.Y, Held: c.held, Action: action, Arg: arg}
}
