package replicate

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/wire"
)

// StateOf is State for a view that the host has chosen, such as a free camera's.
func (u *Update) StateOf(view *core.View, base *wire.Baseline) []byte {
	return u.encoder.Encode(u.replicator.frame, base, u.Player, view, u.Ack)
}
