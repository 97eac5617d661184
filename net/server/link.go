package server

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/udp"
	"github.com/morula-engine/morula/net/internal/wire"
	"github.com/morula-engine/morula/net/internal/ws"
)

// link is the writing side of a WebSocket that speaks our own protocol: a room.Link.
type link struct {
	server *Server
	conn   *ws.Conn
	peer   *udp.Peer // Nil unless the client plays over UDP.
	// dialect is nil unless the client speaks an Ogar server's protocol.
	dialect atomic.Pointer[dialect]
	// text says that the hello came as JSON.
	text       atomic.Bool
	maxBacklog atomic.Int64
	goodbye    atomic.Pointer[control.Problem]
	pings      pings
	// guestToken is set before the link has a seat.
	guestToken string

	// The rest belongs to the room.
	told     []*room.Message
	out      *outgoing // Held from Show to Flush.
	baseline wire.Baseline
	// While the client is behind: since when, and the bytes that have been added to its backlog.
	behindSince time.Time
	backlog     int64
}

func (l *link) form() control.Form {
	if l.text.Load() {
		return control.JSON
	}
	return control.Binary
}

func (l *link) Tell(message *room.Message) {
	l.personalise(message.Body.GetWelcome())
	if l.peer != nil {
		l.tellPeer(message.Body)
	}
	l.told = append(l.told, message)
}

// Poll reads the client's inputs on the room's goroutine, but leaves a pong to be timed as it arrives.
func (l *link) Poll() {
	if l.dialect.Load() == nil && !l.pings.awaited.Load() {
		l.conn.Poll(isQuick)
	}
}

// isQuick picks the messages that a session deals with at once, and without the room.
func isQuick(m ws.Message) bool {
	op := wire.OpOf(m.Data)
	return !m.Text && (op == wire.OpInputs || op == wire.OpPong)
}

func (l *link) Show(u *room.Update) {
	if l.conn.Congested() {
		l.server.traffic.skippedUpdates.Inc()
		return
	}
	l.server.traffic.updates.Inc()
	out := l.gather()
	if d := l.dialect.Load(); d != nil {
		d.show(out, u)
		return
	}
	l.addState(out, u)
	if u.LeaderboardDue {
		out.addScratch(u.AppendLeaderboard(out.scratch, u.Player))
	}
	if u.MinimapDue {
		out.Add(ws.Message{Data: u.Minimap()})
	}
	if u.LatenciesDue {
		out.addScratch(wire.AppendLatencies(out.scratch, u.Latencies))
	}
}

func (l *link) Flush(now time.Time) {
	if l.out == nil {
		l.conn.Listen() // With nothing to show, there may be no steps to poll.
	}
	behind := l.out == nil && l.conn.Congested()
	out := l.gather()
	if !behind {
		l.behindSince, l.backlog = now, 0
		if stamp, due := l.pings.next(now); due && l.dialect.Load() == nil {
			l.conn.Listen()
			out.addScratch(wire.AppendPing(out.scratch, stamp))
		}
	} else {
		l.backlog += int64(out.Len())
	}
	if limit := l.maxBacklog.Load(); limit > 0 && l.backlog > limit || now.Sub(l.behindSince) > room.StallTimeout {
		l.Close(control.Problemf(control.Reason_REASON_TOO_SLOW, "the connection does not keep up"))
	} else if l.conn.SendBatch(&out.Batch) == nil { // Otherwise the session hears of it.
		l.server.traffic.sentBytes.Add(float64(out.Len()))
	}
	l.out = nil
	l.server.batches.put(out)
}

// gather returns the coming write, with all that was told so far.
func (l *link) gather() *outgoing {
	if l.out == nil {
		l.out = l.server.batches.get()
	}
	for _, message := range l.told {
		if d := l.dialect.Load(); d != nil {
			d.tell(l.out, message.Body)
		} else if payload, err := message.Encoded(l.form()); err != nil {
			l.server.log.Error("a control message could not be encoded", "error", err)
		} else {
			l.out.Add(ws.Message{Text: l.text.Load(), Data: payload})
		}
	}
	clear(l.told)
	l.told = l.told[:0]
	return l.out
}

func (l *link) Close(goodbye *control.Problem) {
	if !l.goodbye.CompareAndSwap(nil, goodbye) {
		return
	}
	if d := l.dialect.Load(); d != nil {
		d.farewell(l.conn, goodbye)
	} else if payload, err := l.form().Marshal(&control.ServerMessage{Body: &control.ServerMessage_Goodbye{Goodbye: goodbye}}); err == nil {
		_ = l.conn.Send(ws.Message{Text: l.text.Load(), Data: payload}) // The close frame has the reason too.
	}
	code := ws.CodeNormal
	switch goodbye.GetReason() {
	case control.Reason_REASON_SHUTDOWN:
		code = ws.CodeGoingAway
	case control.Reason_REASON_ROOM_FAILED:
		code = ws.CodeInternal
	case control.Reason_REASON_MALFORMED, control.Reason_REASON_FLOOD, control.Reason_REASON_TOO_SLOW, control.Reason_REASON_VERSION:
		code = ws.CodePolicy
	}
	l.conn.Close(code, goodbye.GetText())
}

// outgoing is one write in the making.
type outgoing struct {
	ws.Batch
	scratch []byte
}

// addScratch adds a message that was appended to scratch, and keeps its memory.
func (o *outgoing) addScratch(message []byte) {
	o.Add(ws.Message{Data: message})
	o.scratch = message[:0]
}

// batchPool lends links their write buffers, so that there is one for each
// thread and not for each client. Unlike a sync.Pool it never lets one go,
// so the tick never allocates another.
type batchPool struct {
	mu   sync.Mutex
	free []*outgoing
}

func (p *batchPool) get() *outgoing {
	p.mu.Lock()
	defer p.mu.Unlock()
	last := len(p.free) - 1
	if last < 0 {
		return new(outgoing)
	}
	out := p.free[last]
	p.free = p.free[:last]
	return out
}

func (p *batchPool) put(out *outgoing) {
	out.Reset()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.free = append(p.free, out)
}
