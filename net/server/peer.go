package server

import (
	"context"
	"net/http"
	"time"

	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/ws"
)

// OgarConfig sets up what the clients and tools of Ogar servers use. All of it may be left out.
type OgarConfig struct {
	// Name is the server's name, as those clients show it.
	Name string
	// RestartToken opens the route /restart/TOKEN.
	RestartToken string
	// GatewayOrigin is the site whose pages may read /gateway and /ping. The default is any.
	GatewayOrigin string
}

type peers struct{}

type dial struct{ room, uid, ticket string }

type dialect struct{}

func newPeers(Config) (*peers, error)                                { return &peers{}, nil }
func (p *peers) dialled(*http.Request) bool                          { return false }
func (p *peers) dialOf(*http.Request) dial                           { return dial{} }
func (s *Server) addPeerRoutes(context.Context, *http.ServeMux)      {}
func (s *session) handlePeer(ws.Message, time.Time) *control.Problem { return nil }
func (d *dialect) show(*outgoing, *room.Update)                      {}
func (d *dialect) tell(*outgoing, *control.ServerMessage)            {}
func (d *dialect) farewell(*ws.Conn, *control.Problem)               {}
func (s *Server) peerHello(*link, ws.Message, dial) (*control.Hello, *control.Problem) {
	return nil, nil
}
