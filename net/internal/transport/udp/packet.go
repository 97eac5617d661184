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
	// keepAliveEvery is the time between challenges to a proved address, which
	// tell the client that datagrams get through even while there are no states.
	keepAliveEvery = silence / 8
	// inputPatience is how long inputs go unacknowledged before they take the control connection too.
	inputPatience = 300 * time.Millisecond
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

// A server's datagram is a tag, a byte that is 0 for a challenge, and then the challenge or a part of a state.
const (
	replyHeaderBytes = 4 + 1
	challengeBytes   = replyHeaderBytes + 8
	// numberBytes has a state's number and its age: how many states back its base is, or 0 for none.
	numberBytes = 4 + 1
)

func appendChallenge(dst []byte, tag uint32, challenge uint64) []byte {
	return binary.LittleEndian.AppendUint64(append(binary.LittleEndian.AppendUint32(dst, tag), 0), challenge)
}

// appendNumbered appends a wire.OpNumberedState message.
func appendNumbered(dst []byte, number uint32, age uint8, state []byte) []byte {
	return append(append(binary.LittleEndian.AppendUint32(append(dst, byte(wire.OpNumberedState)), number), age), state...)
}
