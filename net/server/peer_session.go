package server

import (
	"cmp"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/legacy"
	"github.com/morula-engine/morula/net/internal/ogar"
	"github.com/morula-engine/morula/net/internal/ogarx"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/ws"
)

// dialect makes a link and its session speak the protocol of an Ogar server.
type dialect struct {
	ogar.Protocol
	link *link
	host peerHost
}

// peerHello returns the hello that an Ogar server's handshake stands for, and gives
// the link its dialect. It returns nothing if first is no such handshake.
func (s *Server) peerHello(l *link, first ws.Message, v *visitor) (*control.Hello, *control.Problem) {
	if first.Text {
		return nil, nil
	}
	name := cmp.Or(v.dial.room, s.peers.firstCellRoom())
	hello := &control.Hello{Version: control.Version, Destination: &control.Hello_Room{Room: name}}
	d := &dialect{link: l}
	var problem *control.Problem
	if client, profile := ogarx.Greet(first.Data, v.dial.skinsURL); client != nil {
		d.Protocol, hello.Profile = client, profile
		// A browser sends its last uid to every room, and from every tab.
		if token := v.dial.token; token != "" && room.Original(token) == room.Original(name) {
			hello.Destination, v.OnlyIfAway = &control.Hello_Resume{Resume: token}, true
		}
	} else if client, refusal := legacy.Greet(first.Data); client != nil {
		d.Protocol, problem = client, refusal
	} else {
		return nil, nil
	}
	l.dialect.Store(d)
	v.dial.room = name
	if name == "" {
		problem = ogar.Unfit("this server has no room of the cell game")
	}
	return hello, problem
}

func (d *dialect) tell(out *outgoing, message *control.ServerMessage) {
	if d.link.goodbye.Load() == nil {
		d.refuse(d.Tell(out, message))
	}
}

func (d *dialect) show(out *outgoing, u *room.Update) {
	if d.link.goodbye.Load() == nil {
		d.refuse(d.Show(out, u))
	}
}

func (d *dialect) refuse(problem *control.Problem) {
	if problem != nil {
		d.link.Close(problem)
	}
}

// farewell says why in the chat, since these clients do not show the reason in a close frame.
func (d *dialect) farewell(conn *ws.Conn, goodbye *control.Problem) {
	_ = conn.Send(ws.Message{Data: d.AppendNotice(nil, goodbye.GetText())}) // The session hears of a failure.
}

// Start and Send make a write in the making an ogar.Sink.
func (o *outgoing) Start() []byte       { return o.scratch }
func (o *outgoing) Send(message []byte) { o.addScratch(message) }

func (s *session) handlePeer(d *dialect, message ws.Message, now time.Time) *control.Problem {
	if !s.messages.AllowN(now, 1) || !d.IsInput(message.Data) && !s.requests.AllowN(now, 1) {
		return control.Problemf(control.Reason_REASON_FLOOD, "too many messages")
	}
	if message.Text {
		return control.Problemf(control.Reason_REASON_MALFORMED, "the protocol has no text frames")
	}
	d.host = peerHost{s, now}
	if err := d.Read(message.Data, &d.host); err != nil {
		return control.Problemf(control.Reason_REASON_MALFORMED, "a message could not be read: %v", err)
	}
	return nil
}

// peerHost is a session as an ogar.Host, for a message that arrived now.
type peerHost struct {
	*session
	now time.Time
}

func (h *peerHost) Input(in core.Input) {
	h.batch.First++
	h.batch.Inputs = append(h.batch.Inputs[:0], in)
	h.seat.Offer(&h.batch, h.now)
}

func (h *peerHost) Request(request *control.ClientMessage) { h.request(request) }

func (h *peerHost) Reply(message []byte) {
	if conn := h.link.conn; !conn.Congested() {
		_ = conn.Send(ws.Message{Data: message}) // Receive reports the end.
	}
}

func (h *peerHost) Stats() string { return h.link.server.peerStats(room.Original(h.seat.Room())) }
