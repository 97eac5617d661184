package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/transport/ws"
)

const (
	// resumePatience is how long a client tries to get its seat back.
	resumePatience = 5 * time.Minute
	// attemptTimeout bounds one try. It is long, because a welcome that is abandoned takes the seat's token with it.
	attemptTimeout = 20 * time.Second
	// A server that does not answer is looked up at the gateway from askGatewayAfter on. A gateway also
	// takes a restarting server for dead, so it is believed only from believeGatewayAfter on.
	askGatewayAfter, believeGatewayAfter = time.Second, 30 * time.Second

	minResumeRetry, minJoinRetry, maxRetry = 25 * time.Millisecond, 100 * time.Millisecond, 3 * time.Second
)

// outage is the time from a lost connection to the next.
type outage struct {
	began time.Time
	// socket is where the seat is thought to be.
	socket string
}

func newOutage(lost *connection, cause error) *outage {
	o := &outage{began: time.Now(), socket: lost.url}
	o.follow(cause)
	return o
}

// follow takes note of a goodbye that says where the room has moved.
func (o *outage) follow(err error) {
	if problem, ok := errors.AsType[*Problem](err); ok {
		o.socket = cmp.Or(problem.url, o.socket)
	}
}

// leavesSeat reports whether the server holds the seat of a connection that ended so.
func leavesSeat(err error) bool {
	if problem, ok := errors.AsType[*Problem](err); ok {
		return problem.resumable || problem.Reason == "too_slow" || problem.Reason == "idle"
	}
	return !errors.Is(err, errBadMessage)
}

// isTemporary reports whether a resume that failed so may succeed later.
func isTemporary(err error) bool {
	if problem, ok := errors.AsType[*Problem](err); ok {
		switch problem.Reason {
		case "shutdown", "no_server", "joins_too_fast", "crowded", "full":
			return true
		}
	}
	return leavesSeat(err)
}

// backOff waits for about an eighth of the time since began, so that a short gap ends soon and a
// long one costs little. The jitter spreads out a server's players. It returns false if ctx ends first.
func backOff(ctx context.Context, began time.Time, shortest time.Duration) bool {
	delay := min(max(time.Since(began)/8, shortest), maxRetry)
	select {
	case <-ctx.Done():
		return false
	case <-time.After(delay/2 + rand.N(delay)):
		return true
	}
}

// resume ends the outage, or returns why it cannot be ended.
func (c *Client) resume() error {
	hello := proto.CloneOf(c.dialer.hello)
	hello.Guest, hello.Destination = c.Guest(), &control.Hello_Resume{Resume: c.Token()}
	for o := c.outage; backOff(c.life, o.began, minResumeRetry); {
		conn, err := c.dialer.resume(c.life, o, hello)
		switch {
		case err == nil:
			c.adopt(conn)
			c.announceResume(conn.welcome)
			return nil
		case c.life.Err() != nil:
		case !isTemporary(err) || time.Since(o.began) > resumePatience:
			return fmt.Errorf("resume the seat: %w", err)
		}
		o.follow(err)
	}
	return net.ErrClosed
}

// resume tries once: at the seat's server and, if that does not answer, at the gateway.
func (d *dialer) resume(ctx context.Context, o *outage, hello *control.Hello) (*connection, error) {
	try := func(socket string) (*connection, error) {
		ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
		defer cancel()
		conn, _, err := reach(ctx, socket, hello)
		return conn, err
	}
	conn, err := try(o.socket)
	if _, answered := errors.AsType[*Problem](err); err == nil || answered || o.socket == d.entry || time.Since(o.began) < askGatewayAfter {
		return conn, err
	}
	conn, gatewayErr := try(d.entry)
	if gatewayErr != nil && !isTemporary(gatewayErr) && time.Since(o.began) < believeGatewayAfter {
		return nil, err
	}
	return conn, gatewayErr
}

// adopt makes a connection the client's, and sends the requests that waited for it.
func (c *Client) adopt(conn *connection) {
	c.outage, c.lobby = nil, lobbyOf(conn.welcome.GetLobby())
	if world := conn.welcome.GetWorld(); world != nil {
		c.world = worldOf(world)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.conn.Store(conn)
	if c.life.Err() != nil {
		conn.Abort()
	}
	for _, request := range c.held {
		_ = conn.Send(ws.Message{Data: request}) // Receive reports the end.
	}
	c.held = nil
}

func (c *Client) announceResume(welcome *control.Welcome) {
	c.pending = append(c.pending, Update{Kind: UpdateResumed})
	if welcome.GetWorld() != nil {
		c.pending = append(c.pending, Update{Kind: UpdateWorld})
	}
	if welcome.GetLobby() != nil {
		c.pending = append(c.pending, Update{Kind: UpdateLobby})
	}
}
