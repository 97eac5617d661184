package session

import (
	"errors"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/internal/prefetch"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/replicate"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/transport/ws"
	"github.com/morula-engine/morula/net/internal/wire"
	"github.com/morula-engine/morula/net/protocol"
)

// codecLink speaks a plug-in's protocol. It is the codec's protocol.Session too.
type codecLink struct {
	socket
	codec         protocol.Codec
	text, lingers bool

	isInput func(ws.Message) bool

	// These belong to whoever reads.
	inputs  wire.Batch
	arrived time.Time
}

func (c *connection) newCodecLink(accepted *protocol.Client) *codecLink {
	l := &codecLink{socket: socket{manager: c.manager, conn: c.conn, connection: c}, codec: accepted.Codec, text: accepted.Text, lingers: accepted.Linger}
	l.isInput = func(m ws.Message) bool { return l.codec.IsInput(m.Data) }
	return l
}

func (*codecLink) start(*connection) {}

func (*codecLink) stop() {}

func (l *codecLink) Poll(now time.Time) { l.poll(l.isInput, now) }

func (l *codecLink) Prefetch(depth int) {
	if depth == 0 {
		prefetch.Of(l)
	} else {
		l.prefetch(depth)
	}
}

func (*codecLink) PrefetchView(*wire.Frame) {}

func (l *codecLink) SendControl(message *room.Message) {
	l.closeIf(tooWide(message))
	l.queued = append(l.queued, message)
}

func (l *codecLink) encode(out *batch, message *room.Message) {
	if out.text = l.text; !l.closed() {
		l.closeIf(l.codec.EncodeControl(out, message.Body))
	}
}

func (l *codecLink) SendSnapshot(u *replicate.Update) {
	if !l.takesSnapshot() {
		return
	}
	l.manager.Metrics.updates.Inc()
	out := l.gather(l.encode)
	if out.text = l.text; !l.closed() {
		l.closeIf(l.codec.EncodeSnapshot(out, u))
	}
}

func (l *codecLink) Flush(now time.Time) {
	if l.out == nil {
		l.conn.Listen() // With no snapshot, there may be no steps to poll.
	}
	behind := l.isBehind()
	l.gather(l.encode)
	l.closeIf(l.write(now, behind))
}

func (l *codecLink) closeIf(problem *control.Problem) {
	if problem != nil {
		l.Close(problem)
	}
}

func (l *codecLink) Close(goodbye *control.Problem) {
	if !l.goodbye.CompareAndSwap(nil, goodbye) {
		return
	}
	_ = l.conn.Send(ws.Message{Text: l.text, Data: l.codec.AppendGoodbye(nil, goodbye)}) // The reader hears of a failure.
	if l.lingers && worthReading(goodbye) {
		l.conn.Interrupt() // The reader frees the seat, and lingers.
	} else {
		l.sendClose()
	}
}

// worthReading leaves out the goodbyes of a client that is broken, gone or should reconnect at once.
func worthReading(goodbye *control.Problem) bool {
	switch goodbye.GetReason() {
	case control.Reason_REASON_MALFORMED, control.Reason_REASON_FLOOD, control.Reason_REASON_TOO_SLOW,
		control.Reason_REASON_LEFT, control.Reason_REASON_SHUTDOWN:
		return false
	default:
		return true
	}
}

func (l *codecLink) receive(c *connection, message ws.Message) *control.Problem {
	l.arrived = l.conn.ReadAt()
	switch {
	case !c.messages.Allow(l.arrived) || !l.codec.IsInput(message.Data) && !c.requests.Allow(l.arrived):
		return flood()
	case message.Text != l.text:
		return malformed(errors.New("the protocol has no frames of this type"))
	}
	return malformed(l.codec.Decode(message.Data, l))
}

func (l *codecLink) Input(in core.Input) {
	l.noteInput()
	l.inputs.First++
	l.inputs.Inputs = append(l.inputs.Inputs[:0], in)
	l.connection.seat.Offer(&l.inputs, l.arrived)
}

func (l *codecLink) Request(request *control.ClientMessage) { l.connection.handleRequest(request) }

func (l *codecLink) Reply(message []byte) {
	if !l.conn.Congested() {
		_ = l.conn.Send(ws.Message{Text: l.text, Data: message}) // Receive reports the end.
	}
}

func (l *codecLink) Room() string { return control.OriginalRoom(l.connection.seat.Room()) }
