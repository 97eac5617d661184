// Package ogar holds what the protocols of the Ogar family of servers share.
//
// A Protocol only translates. What its client asks for becomes our own inputs and
// requests, and what it is shown comes from our own states and control messages.
// So such a client meets the same limits as any other, and sees the same world.
package ogar

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/room"
)

// Game names the one game that these protocols can show.
const Game = "cells"

// Protocol is one connection's translator. IsInput and Read are for whoever reads
// the connection, Tell and Show for the room, and AppendNotice for anyone.
type Protocol interface {
	// IsInput reports whether Read will do no more with a message than call Host.Input.
	IsInput(message []byte) bool
	// Read acts on a client's message. An error ends the connection.
	Read(message []byte, host Host) error
	// Tell translates a control message. A problem says why the protocol cannot hold the room.
	Tell(out Sink, message *control.ServerMessage) *control.Problem
	// Show translates a send. Once its buffers have grown, it allocates nothing.
	Show(out Sink, update *room.Update) *control.Problem
	// AppendNotice appends a message that shows text as the server's words.
	AppendNotice(dst []byte, text string) []byte
}

// Host is the server, to a protocol that reads a message.
type Host interface {
	Input(core.Input)
	Request(*control.ClientMessage)
	// Reply sends at once, since clients time the answer.
	Reply(message []byte)
	// Stats describes the room, as legacy.Stats does.
	Stats() string
}

// Sink gathers messages for one write.
type Sink interface {
	// Start returns an empty buffer for the next message.
	Start() []byte
	// Send takes a message that was appended to that buffer.
	Send(message []byte)
}

// ErrCutShort is the error for a message that ends before its fields do.
var ErrCutShort = errors.New("the message is cut short")

// Pointer is where a client last aimed.
type Pointer struct{ X, Y float32 }

// Move ignores a place that is not finite, which clients send before they have a camera.
func (p *Pointer) Move(x, y float32) {
	if max(x, -x, y, -y) <= math.MaxFloat32 {
		p.X, p.Y = x, y
	}
}

// Spawn asks to enter play under a new name and skin.
func Spawn(host Host, in core.Input, name, skin string) {
	host.Request(&control.ClientMessage{Body: &control.ClientMessage_Profile{Profile: &control.Profile{Name: name, Skin: skin}}})
	in.Action = core.ActionSpawn
	host.Input(in)
}

// Say sends a line of chat, or a command.
func Say(host Host, text string) {
	host.Request(&control.ClientMessage{Body: &control.ClientMessage_Chat{Chat: text}})
}

// Int16 is a coordinate as a 16-bit field holds it. It never wraps.
func Int16(v int32) uint16 { return uint16(min(max(v, math.MinInt16), math.MaxInt16)) }

// AppendFloats appends little-endian numbers.
func AppendFloats(dst []byte, values ...float32) []byte {
	for _, v := range values {
		dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(v))
	}
	return dst
}
