// Package wire encodes and decodes the binary messages that are sent many times a second:
// inputs, states, leaderboards, minimaps and pings. docs/protocol.md describes their bytes.
//
// For each broadcast, a room captures its scene in a Frame. An Encoder then writes, for
// each viewer, the difference from that viewer's Baseline, and the client
// applies it to its State. Nothing allocates once its buffers have grown.
//
// Entities are either moving or fixed. A fixed one never changes between its add and its remove.
// Positions and sizes are sent as whole multiples of core.Spec.Quantum, called quanta.
// Entities are stored in columns, and a page is the 32 neighbouring entries that one bit mask covers.
package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// Version is the protocol's version. Raise it whenever a message's bytes change.
const Version = 1

// Op is the first byte of a binary message.
type Op uint8

const (
	// OpControl is followed by a control message in binary protobuf.
	OpControl Op = iota + 1
	// OpInputs carries a Batch to the server.
	OpInputs
	// OpState carries a change to a client's State.
	OpState
	// OpLeaderboard carries a Leaderboard.
	OpLeaderboard
	// OpMinimap carries Dots.
	OpMinimap
	// OpPing asks either side for an OpPong with the same stamp.
	OpPing
	// OpPong answers an OpPing.
	OpPong
	// OpLatencies carries players' round trips.
	OpLatencies
	// OpNumberedState carries a state to a client that plays over UDP; see package udp.
	OpNumberedState
	// OpWideState is OpState in a world of more than pool.NarrowSlots.
	OpWideState
)

// OpOf returns a message's opcode, or 0 if it is empty.
func OpOf(msg []byte) Op {
	if len(msg) == 0 {
		return 0
	}
	return Op(msg[0])
}

// IsState reports whether a message is a state, of a world of any size.
func IsState(msg []byte) bool { return OpOf(msg) == OpState || OpOf(msg) == OpWideState }

// ErrMalformed is the cause of every error from decoding.
var ErrMalformed = errors.New("malformed message")

func malformed(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrMalformed, fmt.Sprintf(format, args...))
}

// rowsOf returns what follows a header, having checked that it is whole rows, and at most maxRows.
func rowsOf(msg []byte, op Op, name string, headerBytes, rowBytes, maxRows int) ([]byte, error) {
	size := len(msg) - headerBytes
	if OpOf(msg) != op || size < 0 || size%rowBytes != 0 || size > maxRows*rowBytes {
		return nil, malformed("%d bytes with opcode %d are no %s", len(msg), OpOf(msg), name)
	}
	return msg[headerBytes:], nil
}

const pingBytes = 5

// AppendPing appends a ping. The stamp means something only to its sender.
func AppendPing(dst []byte, stamp uint32) []byte {
	return binary.LittleEndian.AppendUint32(append(dst, byte(OpPing)), stamp)
}

// AppendPong appends the answer to the ping with this stamp.
func AppendPong(dst []byte, stamp uint32) []byte {
	return binary.LittleEndian.AppendUint32(append(dst, byte(OpPong)), stamp)
}

// DecodeStamp returns the stamp of a ping or a pong.
func DecodeStamp(msg []byte) (uint32, error) {
	if op := OpOf(msg); len(msg) != pingBytes || op != OpPing && op != OpPong {
		return 0, malformed("%d bytes with opcode %d are no ping or pong", len(msg), op)
	}
	return binary.LittleEndian.Uint32(msg[1:]), nil
}
