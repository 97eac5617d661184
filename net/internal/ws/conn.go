// Package ws is a WebSocket (RFC 6455) connection made for game servers: a
// message allocates nothing in either direction, and sending never waits.
//
// One goroutine receives. Any goroutine may send, poll or close.
package ws

import (
	"cmp"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"

	gobwas "github.com/gobwas/ws"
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
	conn   net.Conn
	direct *socket // nil unless conn is a plain socket
	side   gobwas.State
	config Config

	in inbox

	ending atomic.Bool   // whether cause is set
	dozing atomic.Bool   // whether small messages wait for a Poll; changed under mu
	done   chan struct{} // closed after conn is

	mu         sync.Mutex
	out        outbox
	cause      error // why the connection ends; the first reason stands
	afterFlush func()
	closeTimer *time.Timer
	aborted    bool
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
	c := &Conn{conn: conn, direct: newSocket(conn), side: side, config: config, done: make(chan struct{})}
	c.in.buffer = make([]byte, 0, firstReadBytes)
	c.in.onReadable, c.in.onPoll, c.out.drain = c.readDirect, c.pollDirect, c.drain
	limitKernelBuffer(conn)
	c.SetIdleTimeout(config.IdleTimeout)
	return c
}

// RemoteAddr returns the peer's address.
func (c *Conn) RemoteAddr() net.Addr { return c.conn.RemoteAddr() }

// Done is closed once the socket is.
func (c *Conn) Done() <-chan struct{} { return c.done }
