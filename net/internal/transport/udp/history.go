package udp

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/morula-engine/morula/net/internal/wire"
)

type numberedState struct {
	wire.State
	number uint32
}

// history holds the states that the server may still take as a base. Bases only
// move forward, so those are the last one used and what came after it: a round trip's worth.
type history struct {
	held, free []*numberedState // held is oldest first
}

func (h *history) apply(message []byte) (*numberedState, error) {
	if len(message) <= 1+numberBytes || message[numberBytes] > maxAge {
		return nil, fmt.Errorf("%w: %d bytes are no numbered state", wire.ErrMalformed, len(message))
	}
	number, age := binary.LittleEndian.Uint32(message[1:]), uint32(message[numberBytes])
	if len(h.held) > 0 && !after(number, h.held[len(h.held)-1].number) {
		return nil, nil
	}
	base := len(h.held)
	if age > 0 {
		if base = slices.IndexFunc(h.held, func(s *numberedState) bool { return s.number == number-age }); base < 0 {
			return nil, nil
		}
	}
	h.release(base)
	if len(h.free) == 0 {
		h.free = append(h.free, new(numberedState))
	}
	next := h.free[len(h.free)-1]
	if next.number = number; age > 0 {
		next.CopyFrom(&h.held[0].State)
	} else {
		next.Reset()
	}
	if err := next.Decode(message[1+numberBytes:]); err != nil {
		return nil, err
	}
	h.free, h.held = h.free[:len(h.free)-1], append(h.held, next)
	return next, nil
}

// release lets go of the oldest states.
func (h *history) release(count int) {
	h.free = append(h.free, h.held[:count]...)
	h.held = slices.Delete(h.held, 0, count)
}
