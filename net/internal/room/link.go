package room

import (
	"sync"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/wire"
)

// Link is a room's way to one client, whatever its transport and protocol. No
// method may block. A link that breaks or falls too far behind closes itself,
// and its owner then calls Seat.End.
type Link interface {
	// Tell queues a message that must arrive. The first is the welcome.
	Tell(*Message)
	// Show queues what the client sees, or skips it if the client is behind.
	Show(*Update)
	// Flush writes what is queued. It follows each Show, and comes several
	// times a second where there is nothing to show.
	Flush(now time.Time)
	// Close says goodbye and ends the connection. Unlike the others, it may be
	// called from any goroutine, and more than once.
	Close(*control.Problem)
}

// Message is a control message, encoded once however many are told it.
type Message struct {
	Body  *control.ServerMessage
	forms [control.JSON + 1]struct {
		once    sync.Once
		payload []byte
		err     error
	}
}

// Encoded returns the message in one form.
func (m *Message) Encoded(form control.Form) ([]byte, error) {
	f := &m.forms[form]
	f.once.Do(func() { f.payload, f.err = form.Marshal(m.Body) })
	return f.payload, f.err
}

// Update is one viewer's share of a send. It lasts until Link.Show returns.
type Update struct {
	Player core.PlayerID
	Ack    wire.Ack
	// Latencies has the viewer's own round trip and, in a game that draws others ahead by theirs, everyone's.
	Latencies []wire.Latency
	// Stage has the world, for a protocol that encodes it by itself.
	Stage *Stage
	*Boards

	encoder *wire.Encoder
	view    core.View
}

// Boards are the parts of a send that come at slower rates.
type Boards struct {
	wire.Boards
	LeaderboardDue, MinimapDue, LatenciesDue bool
	Standings                                []core.Standing
}

// View returns what the viewer sees.
func (u *Update) View() *core.View {
	u.view.Own = u.view.Own[:0]
	u.Stage.World.Game().View(u.Player, &u.view)
	return &u.view
}

// State returns the state message that brings base up to date. It must be delivered.
func (u *Update) State(base *wire.Baseline) []byte {
	return u.encoder.Encode(u.Stage.frame, base, u.View(), u.Ack)
}
