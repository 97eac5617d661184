package room

import (
	"context"
	"slices"
	"time"

	"github.com/morula-engine/morula/net/internal/control"
)

func stopping() *control.Problem {
	return control.Problemf(control.Reason_REASON_SHUTDOWN, "the server is stopping")
}

// Draining reports whether Drain has been called.
func (h *Hub) Draining() bool { return h.draining.Load() }

// Drain seats nobody new and starts no match from now on. It returns when ctx ends, when
// nobody is connected, or a little after the last match: an open world has no end to wait for.
func (h *Hub) Drain(ctx context.Context) {
	if !h.draining.Swap(true) {
		_, _ = h.order(ctx, "", func(r *Room) bool { // It fails only if ctx has ended.
			r.say(&control.Chat{Notice: control.Notice_NOTICE_DRAINING, Text: "The server is about to stop"})
			return true
		})
	}
	for lastMatch := h.now(); ; {
		phases, err := visit(ctx, h, "", func(r *Room) []control.Phase {
			if present, _ := r.headcount(); present > 0 || r.lobby != nil && r.play != nil {
				return []control.Phase{control.Phase(r.phase.Load())}
			}
			return nil
		})
		if slices.Contains(phases, inGame) {
			lastMatch = h.now()
		}
		if err != nil || len(phases) == 0 || h.now()-lastMatch >= drainWarning {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(choresEvery):
		}
	}
}

// dismissIfDraining empties a lobby that would wait for a match that cannot come.
func (r *Room) dismissIfDraining() {
	for r.hub.Draining() && len(r.members) > 0 {
		r.remove(r.members[0], stopping())
	}
}
