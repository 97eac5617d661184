package server_test

import (
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/wire"
)

// A pong that waited in its socket for the next step, as inputs do, would always
// take a whole step. A busy machine only delays some, so one quick trip is enough.
func TestARoundTripDoesNotIncludeTheWaitForAStep(t *testing.T) {
	const stepMs = 100.0
	r := start(t, dots(core.Values{"STEP_MS": stepMs, "SEND_MS": stepMs})).dialRaw()
	r.text(hello)
	for pongs := 0; ; {
		switch _, message := r.next(); wire.OpOf(message) {
		case wire.OpPing:
			r.binary(wire.AppendPong(nil, must(wire.DecodeStamp(message))))
			pongs++
		case wire.OpLatencies:
			if pongs >= 3 && must(wire.DecodeLatencies(nil, message))[0].RoundTripMs < stepMs/2 {
				return
			}
		default:
		}
	}
}
