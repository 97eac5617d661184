// Package codec holds the code that the ogarx and agarproto protocols share: tracking a
// client's room and view, and encoding text and numbers.
package codec

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/protocol"
)

// Game names the one game that these protocols can show.
const Game = "cells"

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
func Spawn(session protocol.Session, in core.Input, name, skin string) {
	session.Request(&control.ClientMessage{Body: &control.ClientMessage_Profile{Profile: &control.Profile{Name: name, Skin: skin}}})
	in.Action = core.ActionSpawn
	session.Input(in)
}

// Say sends a line of chat, or a command.
func Say(session protocol.Session, text string) {
	session.Request(&control.ClientMessage{Body: &control.ClientMessage_Chat{Chat: text}})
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
