// Package protocol lets a server speak a WebSocket protocol other than its own, such as
// that of an existing game's clients. Package ogar is built on it.
//
// A Codec only translates. What its client sends becomes Morula's inputs and requests, and what
// it is sent comes from the room's own frames and control messages. So such a client meets the same
// limits as any other, and sees the same world. It is refused by a world of more than 65,536 entities.
package protocol

import (
	"net/http"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
)

// Protocol recognises its clients by their first message.
type Protocol interface {
	// Accept returns nil unless this is the protocol's handshake. It is called for many connections at once.
	Accept(Handshake) *Client
}

// Handshake is the start of a connection. It is valid only during Accept.
type Handshake struct {
	// Request is the one that opened the WebSocket.
	Request *http.Request
	// Room is the room that the port and path lead to, or empty if they name none.
	Room string
	// Message is the first message, and Text says that it came in a text frame.
	Message []byte
	Text    bool
}

// Client is a connection that a protocol has accepted. It has no guest token, so it stays off the leaderboards.
type Client struct {
	Codec Codec
	// Hello is what the handshake asks for. Its version may be left out.
	Hello *control.Hello
	// Refusal, if set, turns the client away with that reason.
	Refusal *control.Problem
	// Resume, if set, is the token of a seat to take back if it is held. Otherwise Hello applies.
	Resume string
	// CanResume says that the protocol has a way to keep and bring a token, so that a restored room waits for the client.
	CanResume bool
	// Text makes every frame a text frame, in both directions.
	Text bool
	// Linger keeps the socket open for some seconds after a goodbye, for a client that hides the reason once it closes.
	Linger bool
}

// Codec translates for one connection. IsInput and Decode are called by whoever reads the
// connection, one at a time, and EncodeControl and EncodeSnapshot by the room, so these two groups can run at once.
// AppendGoodbye may be called from anywhere. No method may block.
type Codec interface {
	// IsInput reports whether Decode will do no more with a message than call Session.Input. Other messages have a lower rate limit.
	IsInput(message []byte) bool
	// Decode acts on a client's message. An error ends the connection.
	Decode(message []byte, session Session) error
	// EncodeControl translates a control message, which it must not change. The first is the welcome. A problem ends the connection.
	EncodeControl(out Sink, message *control.ServerMessage) *control.Problem
	// EncodeSnapshot translates what the client sees, with a Viewer. It is on the hot path, and should not allocate.
	EncodeSnapshot(out Sink, snapshot *Snapshot) *control.Problem
	// AppendGoodbye appends the last message, which says why the connection ends.
	AppendGoodbye(dst []byte, goodbye *control.Problem) []byte
}

// Session is a client's seat, to a Codec that decodes a message.
type Session interface {
	// Input queues an input for the next step.
	Input(core.Input)
	// Request passes on a line of chat, a profile or any other control message but a hello.
	Request(*control.ClientMessage)
	// Reply sends a message at once, for a client that times the answer. It is dropped if the client is behind.
	Reply(message []byte)
	// Room returns the name of the operator's room that the client is in, or in a copy of.
	Room() string
}

// Sink gathers messages for one write.
type Sink interface {
	// Start returns an empty buffer for the next message.
	Start() []byte
	// Send takes a message that was appended to that buffer.
	Send(message []byte)
}
