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
)

// nativeLink speaks our own protocol over a WebSocket.
type nativeLink struct {
	socket
	form control.Form
	// These are what the hello said.
	wide, skipUnchanged bool
	pings               pings
	// guestToken is set before the link has a seat.
	guestToken string
	// baseline belongs to the room, and inputs and pong to whoever reads.
	baseline    wire.Baseline
	inputs      wire.Batch
	pong        []byte
	firstInputs [2]core.Input
}

func (c *connection) newNativeLink(form control.Form) *nativeLink {
	l := &nativeLink{socket: socket{manager: c.manager, conn: c.conn, connection: c}, form: form}
	l.inputs.Inputs = l.firstInputs[:0]
	return l
}

func (*nativeLink) start(*connection) {}

func (*nativeLink) stop() {}

func (l *nativeLink) Prefetch(depth int) {
	if depth == 0 {
		prefetch.Of(l)
	} else {
		l.prefetch(depth)
	}
}

func (l *nativeLink) PrefetchView(frame *wire.Frame) { l.baseline.PrefetchView(frame) }

func (l *nativeLink) SendControl(message *room.Message) {
	if problem := tooWide(message); problem != nil && !l.wide {
		l.Close(problem)
	}
	if welcome := message.Body.GetWelcome(); welcome != nil { // It is this client's alone, so it may be changed.
		welcome.Guest = l.guestToken
		l.manager.Guests.Welcome(welcome)
	} else if message.Body.GetWorld() != nil { // It may be the same world, from another seat.
		l.baseline.Reset()
	}
	l.queued = append(l.queued, message)
}

func (l *nativeLink) encode(out *batch, message *room.Message) {
	if payload, err := message.Encoded(l.form); err != nil {
		l.manager.Log.Error("a control message could not be encoded", "error", err)
	} else {
		out.Add(ws.Message{Text: l.form == control.JSON, Data: payload})
	}
}

func (l *nativeLink) SendSnapshot(u *replicate.Update) {
	if !l.takesSnapshot() {
		return
	}
	var state []byte
	if l.skipUnchanged {
		state = u.News(&l.baseline)
	} else {
		state = u.State(&l.baseline)
	}
	out := l.startSnapshot(u)
	if state != nil {
		l.manager.Metrics.updates.Inc()
		out.Add(ws.Message{Data: state})
	}
	addBoards(out, u)
}

// startSnapshot follows the encoding of a state, and returns the write with all that must come before it.
func (l *nativeLink) startSnapshot(u *replicate.Update) *batch {
	out := l.gather(l.encode)
	if names := u.AppendNames(out.Start(), l.form == control.JSON); len(names) > 0 {
		out.Add(ws.Message{Text: l.form == control.JSON, Data: names})
		out.scratch = names[:0]
	}
	l.pings.rarely = !u.Spec().InputMoves
	return out
}

func addBoards(out *batch, u *replicate.Update) {
	if u.LeaderboardDue {
		out.Send(u.AppendLeaderboard(out.Start(), u.Player))
	}
	if u.MinimapDue {
		out.Add(ws.Message{Data: u.Minimap()})
	}
	if u.LatenciesDue {
		out.Send(wire.AppendLatencies(out.Start(), u.Latencies))
	}
}

func (l *nativeLink) Flush(now time.Time) {
	if l.out == nil {
		l.conn.Listen() // With no snapshot, there may be no steps to poll.
		l.pings.rarely = false
	}
	behind := l.isBehind()
	out := l.gather(l.encode)
	if !behind {
		if stamp, due := l.pings.next(now); due {
			l.conn.Listen()
			out.Send(wire.AppendPing(out.Start(), stamp))
		}
	}
	if tooSlow := l.write(now, behind); tooSlow != nil {
		l.Close(tooSlow)
	}
}

func (l *nativeLink) Close(goodbye *control.Problem) {
	if l.goodbye.CompareAndSwap(nil, goodbye) {
		l.sendNow(&control.ServerMessage{Body: &control.ServerMessage_Goodbye{Goodbye: goodbye}})
		l.sendClose()
	}
}

// sendNow does not wait for a flush. If it fails, the reader hears of that.
func (l *nativeLink) sendNow(message *control.ServerMessage) {
	if payload, err := l.form.Marshal(message); err == nil {
		_ = l.conn.Send(ws.Message{Text: l.form == control.JSON, Data: payload})
	}
}

// Poll reads the client's inputs on the room's goroutine, but leaves a pong to be timed as it arrives.
func (l *nativeLink) Poll(now time.Time) {
	if !l.pings.awaited.Load() {
		l.poll(neverBlocks, now)
	}
}

// neverBlocks picks the messages that receive deals with at once, and without the room's goroutine.
func neverBlocks(m ws.Message) bool {
	op := wire.OpOf(m.Data)
	return !m.Text && (op == wire.OpInputs || op == wire.OpPong)
}

func (l *nativeLink) receive(c *connection, message ws.Message) *control.Problem {
	now, op := l.conn.ReadAt(), wire.OpOf(message.Data)
	switch {
	case !c.messages.Allow(now):
		return flood()
	case message.Text || op == wire.OpControl:
		return l.receiveControl(c, message, now)
	case op == wire.OpInputs:
		err := l.inputs.Decode(message.Data)
		if err == nil {
			l.noteInput()
			c.seat.Offer(&l.inputs, now)
		}
		return malformed(err)
	case op == wire.OpPing && !c.requests.Allow(now):
		return flood()
	case op == wire.OpPing || op == wire.OpPong:
		return malformed(l.receiveStamp(c, op, message.Data, now))
	}
	return malformed(errors.New("no message to the server starts like this"))
}

func (l *nativeLink) receiveStamp(c *connection, op wire.Op, message []byte, now time.Time) error {
	stamp, err := wire.DecodeStamp(message)
	switch {
	case err != nil:
	case op == wire.OpPong:
		if roundTrip, ok := l.pings.answered(stamp, now); ok {
			c.seat.SetRoundTrip(roundTrip)
		}
	case !l.conn.Congested():
		// It cannot wait for the tick's write, which would count as latency.
		l.pong = wire.AppendPong(l.pong[:0], stamp)
		_ = l.conn.Send(ws.Message{Data: l.pong}) // Receive reports the end.
	}
	return err
}

func (l *nativeLink) receiveControl(c *connection, message ws.Message, now time.Time) *control.Problem {
	request := new(control.ClientMessage)
	if err := FormOf(message).Unmarshal(message.Data, request); err != nil {
		return malformed(err)
	}
	limit := &c.requests
	if request.GetGame() != nil {
		if c.gameMessages == nil {
			c.gameMessages = l.conn.NewLimiter(GameMessagesPerSecond, GameMessageBurst)
		}
		limit = c.gameMessages
	}
	switch {
	case request.GetHello() != nil:
		return malformed(errors.New("a second hello"))
	case !limit.Allow(now):
		return flood()
	}
	c.handleRequest(request)
	return nil
}
