package room

import (
	"sync"
	"time"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/replicate"
	"github.com/morula-engine/morula/net/internal/wire"
)

// Link is a room's way to one client, whatever its transport and protocol. No
// method may block. A link that breaks or falls too far behind closes itself,
// and its owner then calls Session.End.
type Link interface {
	// Poll offers the session the inputs that have arrived. Reading them once
	// a step is far cheaper than waking a goroutine for each.
	Poll(now time.Time)
	// SendControl queues a message that must arrive. The first is the welcome.
	SendControl(*Message)
	// SendSnapshot queues what the client sees, or skips it if the client is behind.
	SendSnapshot(*replicate.Update)
	// Flush writes what is queued. It follows each SendSnapshot, and comes several
	// times a second where there is nothing to show.
	Flush(now time.Time)
	// Close says goodbye and ends the connection. Unlike the others, it may be
	// called from any goroutine, and more than once.
	Close(*control.Problem)
}

// Prefetcher is a Link that can ask the CPU for its memory ahead of use.
type Prefetcher interface {
	// Prefetch is called with the depths 0, 1 and 2 before a Poll. Each may read what the one before asked for.
	Prefetch(depth int)
	// PrefetchView comes a little before SendSnapshot.
	PrefetchView(*wire.Frame)
}

// Message is a control message, encoded once however many receive it.
type Message struct {
	Body *control.ServerMessage
	// settings is set for a welcome, and is a message of the same settings.
	settings *Message
	forms    [control.JSON + 1]struct {
		once    sync.Once
		payload []byte
		err     error
	}
}

// Encoded returns the message in one form.
func (m *Message) Encoded(form control.Form) ([]byte, error) {
	f := &m.forms[form]
	f.once.Do(func() {
		if m.settings == nil {
			f.payload, f.err = form.Marshal(m.Body)
		} else if f.payload, f.err = m.settings.Encoded(form); f.err == nil {
			f.payload, f.err = form.MarshalWelcome(m.Body.GetWelcome(), f.payload)
		}
	})
	return f.payload, f.err
}
