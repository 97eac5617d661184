package server

import (
	"context"
	"net/http"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/console"
	"github.com/morula-engine/morula/net/internal/session"
	"github.com/morula-engine/morula/net/internal/transport/ws"
)

// receiveHello answers one hello with a placement or a goodbye, so that a client need not know a gateway from a server.
func (g *Gateway) receiveHello(ctx context.Context, w http.ResponseWriter, r *http.Request) {
	g.serving.RLock()
	defer g.serving.RUnlock()
	client := g.site.Screen(w, r, false)
	if client == nil {
		return
	}
	defer client.Release()
	conn, err := ws.Upgrade(w, r, ws.Config{MaxMessageBytes: session.MaxMessageBytes, IdleTimeout: session.HelloTimeout, CloseTimeout: session.CloseTimeout})
	if err != nil {
		g.site.Refused("bad_handshake")
		return
	}
	// Pings would keep an idle timeout from ever coming.
	ctx, cancel := context.WithTimeout(ctx, session.HelloTimeout+session.CloseTimeout)
	defer cancel()
	defer context.AfterFunc(ctx, conn.Abort)()
	first, err := conn.Read()
	if err != nil {
		return
	}
	placement, problem := g.place(client, first)
	answer, outcome := &control.ServerMessage{Body: &control.ServerMessage_Placement{Placement: placement}}, "placed"
	if problem != nil {
		answer.Body, outcome = &control.ServerMessage_Goodbye{Goodbye: problem}, problem.GetReason().Label()
	}
	g.placements.WithLabelValues(outcome).Inc()
	if payload, err := session.FormOf(first).Marshal(answer); err == nil {
		_ = conn.Send(ws.Message{Text: first.Text, Data: payload}) // A client that has gone needs no answer.
	}
	conn.Close(ws.CodeNormal, "")
	_ = conn.Wait()
}

func (g *Gateway) place(client *session.Client, first ws.Message) (*control.Placement, *control.Problem) {
	hello, problem := session.ReadHello(first)
	if problem == nil {
		problem = control.CheckHello(hello)
	}
	if banned := g.site.Bans.Banned(console.SubjectOf(client.Identity)); banned != nil {
		problem = banned
	}
	if problem == nil {
		problem = g.site.Gate.AllowJoin(client.Address)
	}
	if problem != nil {
		return nil, problem
	}
	return g.placer.Place(hello)
}
