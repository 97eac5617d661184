package hub

import (
	"context"
	"slices"
	"time"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/room"
)

// Draining reports whether Drain has been called.
func (h *Hub) Draining() bool { return h.shared.Draining.Load() }

// StopAdmitting seats nobody new and starts no match from now on.
func (h *Hub) StopAdmitting() { h.shared.Draining.Store(true) }

// Drain is StopAdmitting, and then waits for the rooms that a stop would cost something: all that have people or, if rooms
// are saved, those whose world cannot be. It returns when ctx ends, when there are none, or a little after their last
// match: an open world has no end to wait for.
func (h *Hub) Drain(ctx context.Context) {
	h.StopAdmitting()
	warn := !h.warned.Swap(true)
	for lastMatch := time.Now(); ; warn = false {
		phases, err := visit(ctx, h, "", func(o room.Operator) []control.Phase {
			phase, saved := o.Room().Phase(), h.options.Checkpoint != nil && (o.World() == nil || o.World().CanSave())
			if saved || o.Connected() == 0 && phase != control.Phase_PHASE_IN_GAME {
				return nil
			}
			if warn {
				o.Say(&control.Chat{Notice: control.Notice_NOTICE_DRAINING, Text: "The server is about to stop"})
			}
			return []control.Phase{phase}
		})
		if slices.Contains(phases, control.Phase_PHASE_IN_GAME) {
			lastMatch = time.Now()
		}
		if err != nil || len(phases) == 0 || time.Since(lastMatch) >= drainWarning {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(drainCheckEvery):
		}
	}
}
