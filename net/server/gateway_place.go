package server

import (
	"context"
	"net/http"

	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/ws"
)

// receiveHello answers one hello with a placement or a goodbye, so that a client need not know a gateway from a server.
func (g *Gateway) receiveHello(ctx context.Context, w http.ResponseWriter, r *http.Request) {
	g.serving.RLock()
	defer g.serving.RUnlock()
	v := g.receive(w, r, false)
	if v == nil {
		return
	}
	defer v.leave()
	conn, err := ws.Upgrade(w, r, ws.Config{MaxMessageBytes: room.MaxMessageBytes, IdleTimeout: room.HelloTimeout, CloseTimeout: room.CloseTimeout})
	if err != nil {
		g.refused("bad_handshake")
		return
	}
	// Pings would keep an idle timeout from ever coming.
	ctx, cancel := context.WithTimeout(ctx, room.HelloTimeout+room.CloseTimeout)
	defer cancel()
	defer context.AfterFunc(ctx, conn.Abort)()
	first, err := conn.Read()
	if err != nil {
		return
	}
	form := control.Binary
	if first.Text {
		form = control.JSON
	}
	placement, problem := g.place(v, form, first.Data)
	answer, outcome := &control.ServerMessage{Body: &control.ServerMessage_Placement{Placement: placement}}, "placed"
	if problem != nil {
		answer.Body, outcome = &control.ServerMessage_Goodbye{Goodbye: problem}, problem.GetReason().Label()
	}
	g.placements.WithLabelValues(outcome).Inc()
	if payload, err := form.Marshal(answer); err == nil {
		_ = conn.Send(ws.Message{Text: first.Text, Data: payload}) // A client that has gone needs no answer.
	}
	conn.Close(ws.CodeNormal, "")
	_ = conn.Wait()
}

func (g *Gateway) place(v *visitor, form control.Form, first []byte) (*control.Placement, *control.Problem) {
	hello, problem := readHello(form, first)
	if problem == nil {
		problem = room.CheckVersion(hello)
	}
	if ban, banned := g.bans.Find(v.Address); banned {
		problem = ban.Goodbye()
	}
	if problem == nil {
		problem = g.gate.AllowJoin(v.Address)
	}
	if problem != nil {
		return nil, problem
	}
	return g.fleet.Place(hello)
}
