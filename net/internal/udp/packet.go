// Package udp carries a player's inputs and states in datagrams, beside the
// control connection that registered it. docs/udp.md describes the bytes.
//
// Nothing is resent. Each state is a difference from one that the client is known
// to have, and each of the client's datagrams repeats its unacknowledged inputs.
// What datagrams cannot carry takes the control connection, under the same
// numbers, so play passes from one to the other at any time with no negotiation.
package udp

import (
	"encoding/binary"
	"time"

	"github.com/morula-engine/morula/net/internal/wire"
)

const (
	// MaxDatagramBytes fits the smallest MTU of IPv6, with room for a tunnel.
	MaxDatagramBytes = 1200
	// SendEvery is the time between a client's datagrams.
	SendEvery = 10 * time.Millisecond

	version = 1
	// silence is how long either side waits for a datagram before it turns to the control connection.
	silence = time.Second
	// maxParts is the most datagrams for one state. With more, too few states would arrive whole.
	maxParts = 4
	// maxAge is the most states that one may be ahead of its base.
	maxAge = 31
)

// token is the secret by which the server knows a client's datagrams.
type token [16]byte

// tag starts the server's datagrams, so that a stranger who cannot see them cannot forge one.
func (t *token) tag() uint32 { return binary.LittleEndian.Uint32(t[:]) }

// after compares numbers that wrap round.
func after(a, b uint32) bool { return int32(a-b) > 0 }

// report is a client's datagram.
type report struct {
	token    token
	sequence uint32
	// proof is the server's last challenge, or 0 while the client hears no datagrams.
	proof uint64
	// state is the number of the newest state that the client has.
	state uint32
	// batch is a wire.Batch, or empty.
	batch []byte
}

const reportHeaderBytes = 1 + 16 + 4 + 8 + 4

func (r *report) append(dst []byte) []byte {
	le := binary.LittleEndian
	dst = append(append(dst, version), r.token[:]...)
	dst = le.AppendUint32(le.AppendUint64(le.AppendUint32(dst, r.sequence), r.proof), r.state)
	return append(dst, r.batch...)
}

func parseReport(data []byte) (r report, ok bool) {
	if len(data) < reportHeaderBytes || len(data) > MaxDatagramBytes || data[0] != version {
		return report{}, false
	}
	le := binary.LittleEndian
	return report{token(data[1:]), le.Uint32(data[17:]), le.Uint64(data[21:]), le.Uint32(data[29:]), data[reportHeaderBytes:]}, true
}

// A server's datagram is a tag, a byte that is 0 for a challenge, and then the
// challenge or a part of a state. For a part, the byte has its index and the count of parts.
const (
	replyHeaderBytes = 4 + 1
	challengeBytes   = replyHeaderBytes + 8
	// numberBytes has a state's number and its age: how many states back its base is, or 0 for none.
	numberBytes = 4 + 1
	partBytes   = MaxDatagramBytes - replyHeaderBytes - numberBytes
)

func appendChallenge(dst []byte, tag uint32, challenge uint64) []byte {
	return binary.LittleEndian.AppendUint64(append(binary.LittleEndian.AppendUint32(dst, tag), 0), challenge)
}

func appendPart(dst []byte, tag uint32, index, count int, number uint32, age uint8, part []byte) []byte {
	dst = append(binary.LittleEndian.AppendUint32(dst, tag), byte(index<<4|count))
	return appendState(dst, number, age, part)
}

func appendState(dst []byte, number uint32, age uint8, state []byte) []byte {
	return append(append(binary.LittleEndian.AppendUint32(dst, number), age), state...)
}

// assembly joins the parts of the newest state.
type assembly struct {
	number  uint32
	missing uint8 // a bit for each part
	size    int
	message [1 + numberBytes + maxParts*partBytes]byte
}

// add takes what follows the tag, and returns a wire.OpNumberedState message once it is whole.
func (a *assembly) add(data []byte) []byte {
	if len(data) <= 1+numberBytes {
		return nil
	}
	index, count := int(data[0]>>4), int(data[0]&15)
	number, part := binary.LittleEndian.Uint32(data[1:]), data[1+numberBytes:]
	if count > maxParts || index >= count || len(part) > partBytes || index < count-1 && len(part) < partBytes {
		return nil
	}
	if after(number, a.number) {
		a.number, a.missing, a.size = number, 1<<count-1, 0
		a.message[0] = byte(wire.OpNumberedState)
		copy(a.message[1:], data[1:1+numberBytes])
	}
	if number != a.number || a.missing&(1<<index) == 0 {
		return nil
	}
	start := 1 + numberBytes + index*partBytes
	a.size = max(a.size, start+copy(a.message[start:], part))
	if a.missing &^= 1 << index; a.missing != 0 {
		return nil
	}
	return a.message[:a.size]
}
