// Package control holds the messages that are sent on an event: hello, rooms,
// lobby, chat, results and errors. They are defined in control.proto.
package control

//go:generate sh -c "protoc --plugin=protoc-gen-go=$(go tool -n protoc-gen-go) --go_out=. --go_opt=paths=source_relative control.proto"

import (
	"errors"
	"fmt"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/morula-engine/morula/net/internal/wire"
)

// Version is the version of the whole protocol, hand-packed messages included.
const Version = wire.Version

// Form is how a connection spells control messages. Its hello decides.
type Form uint8

const (
	// Binary is wire.OpControl and then protobuf's binary form, in a binary frame.
	Binary Form = iota
	// JSON is protobuf's JSON form, in a text frame. Every scalar and list is written, even when empty.
	JSON
)

// Marshal returns a frame's payload.
func (f Form) Marshal(m proto.Message) ([]byte, error) {
	if f == JSON {
		return protojson.MarshalOptions{EmitDefaultValues: true}.Marshal(m)
	}
	return proto.MarshalOptions{}.MarshalAppend([]byte{byte(wire.OpControl)}, m)
}

// Unmarshal reads a frame's payload. Unknown fields are skipped, so that a later
// version's hello can still be answered.
func (f Form) Unmarshal(payload []byte, m proto.Message) error {
	if f == JSON {
		return protojson.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(payload, m)
	}
	if !IsBinary(payload) {
		return errors.New("not a control message")
	}
	return proto.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(payload[1:], m)
}

// IsBinary reports whether a binary frame holds a control message.
func IsBinary(payload []byte) bool { return wire.OpOf(payload) == wire.OpControl }

// Problemf returns a problem with formatted text.
func Problemf(reason Reason, format string, args ...any) *Problem {
	return &Problem{Reason: reason, Text: fmt.Sprintf(format, args...)}
}

// Label is the reason's name in metrics and logs, such as too_slow.
func (r Reason) Label() string { return strings.ToLower(strings.TrimPrefix(r.String(), "REASON_")) }

// Error makes a problem an error, so that callers can find its reason with errors.As.
func (p *Problem) Error() string { return p.GetText() }
