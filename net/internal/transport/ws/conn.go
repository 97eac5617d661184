// Package ws is a WebSocket (RFC 6455) connection made for game servers: a
// message allocates nothing in either direction, and sending never waits.
//
// One goroutine receives. Any goroutine may send, poll or close.
package ws

import (
	"cmp"
	"crypto/tls"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"

	gobwas "github.com/gobwas/ws"

	"github.com/morula-engine/morula/internal/prefetch"
)

// Config holds a connection's limits. A zero field takes its default.
type Config struct {
	// MaxMessageBytes bounds a received message. The default is 4 KiB.
	MaxMessageBytes int
	// MaxBacklogBytes bounds what waits behind a blocked write. Sending more
	// than that ends the connection with ErrSlow. The default is 256 KiB.
	MaxBacklogBytes int
	// IdleTimeout ends a connection with ErrIdle when no whole message has come
	// for so long. The default is never.
	IdleTimeout time.Duration
	// CloseTimeout is how long the peer has to answer a close. The default is a second.
	CloseTimeout time.Duration
}

// Message is one binary or text message.
type Message struct {
	Text bool
	Data []byte
}

var (
	// ErrSlow ends a connection whose peer does not read.
	ErrSlow = errors.New("the peer does not keep up")
	// ErrIdle ends a connection whose peer sends nothing.
	ErrIdle = errors.New("the peer has gone quiet")
)

// Conn is one end of a WebSocket.
type Conn struct {
	conn net.Conn
	// beneath is conn without its TLS, if this package drives that.
	beneath net.Conn
	direct  socket   // Its raw is nil unless beneath is a plain socket.
	secure  *carrier // nil unless this package drives the TLS
	side    gobwas.State
	config  Config

	in inbox

	ending      atomic.Bool   // whether cause is set
	polled      atomic.Bool   // whether small messages wait for a Poll; changed under mu
	interrupted atomic.Bool   // whether Receive is to return
	done        chan struct{} // closed after conn is

	mu         sync.Mutex
	out        outbox
	cause      error // why the connection ends; the first reason stands
	afterFlush func()
	closeTimer *time.Timer
	aborted    bool

	firstBuffer [firstReadBytes]byte
}

// NewServer returns the server's end of a connection whose handshake is over.
func NewServer(conn net.Conn, config Config) *Conn {
	return newConn(conn, gobwas.StateServerSide, config)
}

// NewClient returns the client's end of a connection whose handshake is over.
func NewClient(conn net.Conn, config Config) *Conn {
	return newConn(conn, gobwas.StateClientSide, config)
}

func newConn(conn net.Conn, side gobwas.State, config Config) *Conn {
	config.MaxMessageBytes = cmp.Or(config.MaxMessageBytes, 4<<10)
	config.MaxBacklogBytes = cmp.Or(config.MaxBacklogBytes, 256<<10)
	config.CloseTimeout = cmp.Or(config.CloseTimeout, time.Second)
	c := &Conn{conn: conn, beneath: conn, side: side, config: config, done: make(chan struct{})}
	c.takeOverTLS()
	c.direct.open(c.beneath)
	c.in.buffer = c.firstBuffer[:0]
	c.in.onReadable, c.in.onPinned, c.out.drain = c.readDirect, c.receivePinned, c.drain
	limitKernelBuffer(conn)
	c.SetIdleTimeout(config.IdleTimeout)
	return c
}

// RemoteAddr returns the peer's address.
func (c *Conn) RemoteAddr() net.Addr { return c.conn.RemoteAddr() }

// Done returns a channel that is closed when the socket closes.
func (c *Conn) Done() <-chan struct{} { return c.done }

// Prefetch asks the CPU for what the connection points to. Whoever polls
// may call it, a little after prefetch.Of(c) and a little before Poll.
func (c *Conn) Prefetch() {
	prefetch.Closure(&c.in.polledHandle)
	if c.secure != nil {
		prefetch.Of(c.secure)
		prefetch.Of(c.conn.(*tls.Conn))
	}
}
