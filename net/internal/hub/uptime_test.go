package hub

import (
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/replicate"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/wire"
)

// watcher is a guest who decodes states, as a client does.
type watcher struct {
	guest
	baseline wire.Baseline
	state    wire.State
	err      error
}

func (w *watcher) SendSnapshot(u *replicate.Update) {
	w.guest.SendSnapshot(u)
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.state.Decode(u.State(&w.baseline)); err != nil {
		w.err = err
	}
}

// One player stays in one world. The hub's clock leaps to just before each time at which a narrower
// type would give out, and the player's own numbers and stamps wrap round as they play across it.
func TestMonthsOfUptimeOverflowNoClockOrCounter(t *testing.T) {
	const ms, month, steps = time.Millisecond, 31 * 24 * time.Hour, 400
	withRig(t, dots(core.Values{"INPUT_MOVES": true, "SOCKET_RECONNECT": 1000}), func(t *testing.T, g *rig) {
		ann := &watcher{}
		ann.session, _ = g.Join(room.JoinRequest{Hello: &control.Hello{Version: control.Version}, Link: ann})
		sequence := uint32(math.MaxUint32 - steps/2)
		for _, edge := range []time.Duration{1 << 16 * ms, 1 << 24 * ms, 1 << 31 * ms, month, 1 << 32 * ms, 12 * month} {
			pass(0) // The other rooms read the clock too.
			inRoom(g, "field", func(room.Operator) bool {
				g.shared.Epoch = time.Now().Add(steps/2*10*ms - edge)
				return true
			})
			pass(0)
			bob := g.join("Bob", toRoom("field"))
			bob.drop()
			before, late := ann.seen(), g.metric("morula_late_ticks_total")
			for step := range steps {
				sequence++
				input := core.Input{X: float32(step)}
				if step == 0 {
					input.Action = core.ActionSpawn
				}
				ann.session.Offer(&wire.Batch{First: sequence, StampMs: uint32(time.Since(g.shared.Epoch).Milliseconds()), Inputs: []core.Input{input}}, time.Now())
				pass(10 * ms)
			}
			after := ann.seen()
			if behind := time.Since(g.shared.Epoch).Milliseconds() - ann.state.TimeMs; ann.err != nil || behind < 0 || behind > 10 || time.Since(g.shared.Epoch) < edge {
				t.Fatalf("at %v the client's clock is %d ms behind: %v", edge, behind, ann.err)
			}
			equal(t, "the acknowledgement", after.ack, wire.Ack{Sequence: uint32(uint16(sequence))})
			equal(t, "the acknowledgement on the wire", ann.state.Ack, after.ack)
			equal(t, "the place", ann.state.Moving[0].X, steps-1)
			equal(t, "states", after.states-before.states, steps)
			equal(t, "late ticks since the leap", g.metric("morula_late_ticks_total")-late, 0)
			g.refused(toResume(bob.token()), control.Reason_REASON_BAD_TOKEN)
		}
	})
}

func TestTickHistoryIsRightAfterAnIdleMonth(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := openRig(t, room.Options{}, dots(nil))
		defer g.Close()
		for range 2 {
			ann := g.join("Ann", toRoom("field"))
			pass(3 * time.Second)
			ann.leave()
			history := g.Status(1000)[0].History
			equal(t, "seconds", len(history), room.HistorySeconds)
			equal(t, "the last second's ticks", history[room.HistorySeconds-1].Ticks, 100)
			equal(t, "all ticks", room.Sum(history).Ticks, 300)
			pass(31 * 24 * time.Hour)
		}
	})
}
