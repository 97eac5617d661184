// Package session connects clients to rooms. It takes each WebSocket through its handshake
// and admission, holds it to its limits, and gives the room a link in the client's protocol.
//
// A connection has one goroutine, which reads it. The room writes to it, through the link.
package session

import (
	"context"
	"errors"
	"math"
	"net/http"
	"sync"
	"time"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/console"
	"github.com/morula-engine/morula/net/internal/hub"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/transport/udp"
	"github.com/morula-engine/morula/net/internal/transport/ws"
	"github.com/morula-engine/morula/net/protocol"
	"github.com/morula-engine/morula/net/store"
)

// Manager runs a server's connections. Set its fields before the first call of Accept.
type Manager struct {
	*Frontend
	Hub       *hub.Hub
	Console   *console.Console
	Tickets   *Tickets
	Guests    Guests
	Protocols []protocol.Protocol
	Metrics   Metrics
	// UDP is nil if there is no play over UDP.
	UDP *udp.Server
	// Clustered says that a gateway checks the origin of each page, before it brings a ticket here.
	Clustered bool
	// RoomAt returns the room that a request's port and path lead to, or nothing.
	RoomAt func(*http.Request) string
	// Admit, if set, may refuse a newcomer, or change their hello and identity. It may block.
	Admit func(context.Context, *http.Request, *control.Hello, *room.Identity) *control.Problem
	// Chat, if set, may refuse or change a line. It may block.
	Chat func(ctx context.Context, from *room.Session, line string, toParty bool) (string, *control.Problem)

	batches batchPool
	// mu orders the start of each connection against Wait.
	mu      sync.Mutex
	running sync.WaitGroup
}

// Guests says which guest a client of our own protocol is.
type Guests interface {
	// Admit may change the hello's destination. It returns no guest for a resume.
	Admit(*control.Hello) (store.GuestIdentity, *control.Problem)
	// Key signs guests' tokens. It is nil while it cannot be read.
	Key() store.Key
	// Welcome may change a welcome before it is sent.
	Welcome(*control.Welcome)
}

// Accept upgrades a request, and serves the WebSocket until it or ctx ends. The cause of ctx, if it is a *control.Problem, is the goodbye.
func (m *Manager) Accept(ctx context.Context, w http.ResponseWriter, r *http.Request) {
	client := m.Screen(w, r, m.Clustered)
	if client == nil {
		return
	}
	m.mu.Lock()
	stopping := ctx.Err() != nil
	if !stopping {
		m.running.Add(1)
	}
	m.mu.Unlock()
	if stopping {
		client.Release()
		http.Error(w, "the server is stopping", http.StatusServiceUnavailable)
		return
	}
	// The link bounds the backlog, once its room has said by how much.
	conn, err := ws.Upgrade(w, r, ws.Config{MaxMessageBytes: MaxMessageBytes, MaxBacklogBytes: math.MaxInt32, IdleTimeout: HelloTimeout, CloseTimeout: CloseTimeout})
	if err != nil {
		m.Refused("bad_handshake")
		client.Release()
		m.running.Done()
		return
	}
	// A goroutine of its own lets go of net/http's buffers.
	c := &connection{manager: m, life: ctx, client: client, conn: conn, request: r}
	go func() {
		defer m.running.Done()
		c.run()
	}()
}

// Wait returns once every connection has ended. The context given to Accept must have ended.
func (m *Manager) Wait() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.running.Wait()
}

// link is one protocol's side of a connection: a room.Link for the room to write to, and the reading of what arrives.
type link interface {
	room.Link
	base() *socket
	// start is called once the link has a seat.
	start(*connection)
	// receive acts on a message. A problem ends the connection.
	receive(*connection, ws.Message) *control.Problem
	// stop is called when the connection has ended.
	stop()
}

// connection is one WebSocket, from its handshake to its end.
type connection struct {
	manager *Manager
	life    context.Context
	client  *Client
	conn    *ws.Conn
	// request is kept only until the client has a seat.
	request      *http.Request
	link         link
	seat         *room.Session
	cannotResume bool

	messages, requests ws.Limiter
	gameMessages       *ws.Limiter
	chat               chatQueue
}

func (c *connection) run() {
	m := c.manager
	m.Metrics.connections.Inc()
	defer m.Metrics.connections.Dec()
	defer c.client.Release()

	defer context.AfterFunc(c.life, func() {
		if c.stopping().GetResumable() {
			time.AfterFunc(RestartTimeout, c.conn.Abort)
		}
	})()
	err := c.serve()
	reason := c.endReason(err)
	if c.link.stop(); c.seat != nil {
		c.chat.wait()
		c.seat.End(reason)
	}
	c.client.unseat()
	m.Metrics.closes.WithLabelValues(reason.Label()).Inc()
	m.Log.Debug("a connection ended", "address", c.client.Address, "reason", reason.Label(), "cause", err)
	if err == nil { // The goodbye interrupted the reading, and left the socket open.
		c.link.base().linger(c.life)
	}
}

// serve returns why the connection ended.
func (c *connection) serve() error {
	silent := c.newNativeLink(control.Binary)
	c.link = silent
	stopWatching := context.AfterFunc(c.life, func() { silent.Close(c.stopping()) })
	first, err := c.conn.Read()
	if watching := stopWatching(); err != nil {
		return err
	} else if !watching {
		return c.conn.Wait()
	}

	request, problem := c.handshake(first)
	defer context.AfterFunc(c.life, func() { c.link.Close(c.stopping()) })()
	if problem == nil {
		problem = c.join(request)
	}
	if c.request = nil; problem != nil {
		c.link.Close(problem)
		return c.conn.Wait()
	}
	c.messages, c.requests = *c.conn.NewLimiter(MessagesPerSecond, MessageBurst), *c.conn.NewLimiter(RequestsPerSecond, RequestBurst)
	c.link.start(c)
	c.conn.KeepAlive(IdleTimeout)
	return c.conn.Receive(c.receive)
}

// stopping returns the goodbye with which the connection's context has ended.
func (c *connection) stopping() *control.Problem {
	if goodbye, ok := errors.AsType[*control.Problem](context.Cause(c.life)); ok {
		return goodbye
	}
	return room.Stopping()
}

// receive runs on the connection's goroutine or, for inputs that are polled, on the room's.
func (c *connection) receive(message ws.Message) bool {
	c.manager.Metrics.ReceivedBytes.Add(float64(len(message.Data)))
	if !c.link.base().closed() {
		if problem := c.link.receive(c, message); problem != nil {
			c.link.Close(problem)
		}
	}
	return true
}

// endReason prefers the goodbye that was sent, if any, to what the socket reports.
func (c *connection) endReason(err error) control.Reason {
	closed, wasClosed := errors.AsType[*ws.CloseError](err)
	switch goodbye := c.link.base().goodbye.Load(); {
	case goodbye != nil:
		return goodbye.GetReason()
	case errors.Is(err, ws.ErrIdle):
		return control.Reason_REASON_IDLE
	case wasClosed && closed.Remote && closed.Code == ws.CodeNormal:
		return control.Reason_REASON_LEFT
	case !wasClosed || closed.Remote:
		return control.Reason_REASON_DROPPED
	case closed.Code == ws.CodeTooBig:
		return control.Reason_REASON_TOO_BIG
	case closed.Code == ws.CodePolicy:
		return control.Reason_REASON_FLOOD
	}
	return control.Reason_REASON_MALFORMED
}

func flood() *control.Problem {
	return control.Problemf(control.Reason_REASON_FLOOD, "too many messages")
}

func malformed(err error) *control.Problem {
	if err == nil {
		return nil
	}
	return control.Problemf(control.Reason_REASON_MALFORMED, "a message could not be read: %+.200q", err)
}
