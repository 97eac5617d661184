package server

import (
	"slices"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/replicate"
	"github.com/morula-engine/morula/net/internal/wire"
)

// Headless is a world with viewers but no socket and no clock. It encodes their
// state with the code that a room uses. One goroutine at a time may call it.
type Headless struct {
	stage      *replicate.Replicator
	viewers    []*headlessViewer
	broadcasts int
	each       func(viewer core.PlayerID, state []byte)
	show       func(viewer int, u *replicate.Update)
}

type headlessViewer struct {
	player   core.PlayerID
	baseline wire.Baseline
	bytes    int
}

// NewHeadless starts a world with values from its definition's Resolve. Close it after use.
func NewHeadless(def core.Definition, values core.Values, seed uint64, threads int) *Headless {
	h := &Headless{stage: replicate.New(def, values, seed, threads)}
	h.show = h.showViewer
	return h
}

// World returns the world, to give it inputs and steps.
func (h *Headless) World() *core.World { return h.stage.World }

// Join seats a person who is also a viewer, and returns 0 when the world is full.
func (h *Headless) Join() core.PlayerID {
	player := h.stage.World.Join()
	if player != 0 {
		h.viewers = append(h.viewers, &headlessViewer{player: player})
	}
	return player
}

// Leave unseats a viewer.
func (h *Headless) Leave(player core.PlayerID) {
	h.viewers = slices.DeleteFunc(h.viewers, func(v *headlessViewer) bool { return v.player == player })
	h.stage.World.Leave(player)
}

// Broadcast encodes a state message for each viewer, clears the world's scene
// and returns the messages' total size. Their times are a send period apart.
//
// Unless it is nil, each is given every message, which lasts until it returns.
// With more than one thread, it is called from several goroutines at once.
func (h *Headless) Broadcast(each func(viewer core.PlayerID, state []byte)) (bytes int) {
	h.broadcasts, h.each = h.broadcasts+1, each
	h.stage.Capture(int64(float64(h.broadcasts) * h.stage.Spec.SendMs))
	h.stage.Broadcast(len(h.viewers), h.show)
	for _, v := range h.viewers {
		bytes += v.bytes
	}
	return bytes
}

func (h *Headless) showViewer(viewer int, u *replicate.Update) {
	v := h.viewers[viewer]
	// As if each client sent an input a tick, so that the sizes are a real client's.
	u.Player, u.Ack = v.player, wire.Ack{Sequence: uint32(uint16(h.broadcasts))}
	state := u.State(&v.baseline)
	if next := viewer + 1; next < len(h.viewers) && h.stage.Workers.Alone() {
		h.viewers[next].baseline.Prefetch()
	}
	v.bytes = len(state)
	if h.each != nil {
		h.each(v.player, state)
	}
}

// Close ends the world's threads.
func (h *Headless) Close() { h.stage.Close() }
