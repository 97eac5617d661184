package ogartest

import (
	"fmt"
	"math"
	"testing"
	"unicode/utf8"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/protocol"
)

// session notes what a protocol asks of the server.
type session struct {
	t       *testing.T
	isInput bool
	heard   []string
}

// Read returns a line for each thing that a message asks for, and then any error.
// It fails the test if the protocol passes on what the server cannot take.
func Read(t *testing.T, protocol protocol.Codec, message []byte) []string {
	h := &session{t: t, isInput: protocol.IsInput(message)}
	if err := protocol.Decode(message, h); err != nil {
		return append(h.heard, "error: "+err.Error())
	}
	return h.heard
}

func (h *session) Input(in core.Input) {
	if sum := float64(in.X) + float64(in.Y); math.IsNaN(sum) || math.IsInf(sum, 0) {
		h.t.Errorf("the input %v is not finite", in)
	}
	h.heard = append(h.heard, fmt.Sprintf("at %v,%v held %d action %d×%d", in.X+0, in.Y+0, in.Held, in.Action, in.Arg))
}

func (h *session) Request(request *control.ClientMessage) {
	if profile := request.GetProfile(); profile != nil {
		h.note("name " + profile.GetName() + " skin " + profile.GetSkin())
	} else {
		h.note("say " + request.GetChat())
	}
}

func (h *session) Reply(message []byte) { h.note(fmt.Sprintf("reply %x", message)) }

func (h *session) Room() string { return "{}" }

func (h *session) note(line string) {
	if h.isInput || !utf8.ValidString(line) {
		h.t.Errorf("%q is not UTF-8, or came of a message that passed for an input", line)
	}
	h.heard = append(h.heard, line)
}
