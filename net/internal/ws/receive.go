package ws

import (
	"errors"
	"os"
	"slices"
	"sync"
	"time"
)

const (
	// firstReadBytes holds several input messages. The buffer grows only as bytes arrive.
	firstReadBytes = 256
	// maxDiscardMessages bounds, in messages of the largest size, what is read from a peer that goes on sending after a close.
	maxDiscardMessages = 4
	// A connection that falls silent is read once more, within recheckAfter. While
	// bytes flow that deadline is put off, but only every putOffEvery, to spare the timers.
	recheckAfter = 2 * time.Second
	putOffEvery  = 500 * time.Millisecond
)

// inbox is the receiving side of a connection.
type inbox struct {
	// mu is held by the receiving goroutine, except while it waits for a plain socket.
	mu sync.Mutex

	buffer []byte // read from the socket, and parsed up to start
	start  int
	frames frameParser

	handle     func(Message) bool    // nil outside Receive
	onReadable func(fd uintptr) bool // Conn.readDirect, bound once
	paused     bool                  // handle asked to stop
	deaf       bool                  // frames are no longer parsed
	discarded  int
	readErr    error // only the receiving goroutine touches it

	// The times of the last bytes, of the last whole message, and of putting off the deadline.
	readAt, heardAt, putOffAt time.Time

	// These serve Poll.
	quick          func(Message) bool
	onPoll         func(fd uintptr) // Conn.pollDirect, bound once
	polling        bool
	held           Message // met by a poller, and left for the receiver
	holding        bool
	attentiveUntil time.Time

	one     Message
	keepOne func(Message) bool
}

// Receive hands each message to handle, whose Data is good until the next one.
// It returns nil when handle returns false, and may then be called again.
// Otherwise it returns, once the socket is closed, why the connection ended:
// a *CloseError, ErrIdle, ErrSlow or the network's error.
func (c *Conn) Receive(handle func(Message) bool) error {
	in := &c.in
	in.mu.Lock()
	defer in.mu.Unlock()
	in.handle, in.paused = handle, false
	defer func() { in.handle = nil }()
	c.deliver()
	for !in.paused {
		err := c.read()
		switch {
		case errors.Is(err, os.ErrDeadlineExceeded):
			c.takeOver()
			c.checkIdle()
		case err != nil:
			c.abort(err)
			return c.outcome()
		case c.heardEnough():
			return c.outcome()
		}
	}
	return nil
}

// Read returns the next message, which is good until the next call. It costs
// one more system call a message than Receive.
func (c *Conn) Read() (Message, error) {
	in := &c.in
	if in.keepOne == nil {
		in.keepOne = func(m Message) bool { in.one = m; return false }
	}
	if err := c.Receive(in.keepOne); err != nil {
		return Message{}, err
	}
	return in.one, nil
}

func (c *Conn) heardEnough() bool {
	return c.in.discarded/maxDiscardMessages > c.config.MaxMessageBytes
}

func (c *Conn) outcome() error {
	<-c.done
	return c.cause // settled before done was closed
}

func (c *Conn) read() error {
	if c.direct == nil {
		n, err := c.conn.Read(c.in.space())
		c.took(n)
		if c.in.paused {
			return nil // an error that came with the last bytes comes again
		}
		return err
	}
	c.in.mu.Unlock()
	defer c.in.mu.Lock()
	if err := c.direct.raw.Read(c.in.onReadable); err != nil {
		return err
	}
	return c.in.readErr
}

// readDirect reads once, and returns false to sleep until more arrives.
//
// A read that leaves room in the buffer has emptied the socket, so it saves the
// second read that net.Conn makes only to be told so. That is sound only inside
// one RawConn.Read, which forgets earlier wake-ups when it starts. An end of file
// that came with the last bytes brings no wake-up of its own: the read at the deadline finds it.
func (c *Conn) readDirect(fd uintptr) (stop bool) {
	in := &c.in
	in.mu.Lock()
	defer in.mu.Unlock()
	if c.takeOver(); in.paused {
		return true
	}
	space := in.space()
	n, err := tryRead(fd, space)
	if err != nil {
		in.readErr = err
		return true
	}
	c.took(n)
	return in.paused || n == len(space) || c.heardEnough()
}

// space returns room to read into, after the bytes that are not yet parsed.
func (in *inbox) space() []byte {
	if in.start > 0 {
		in.buffer = in.buffer[:copy(in.buffer, in.buffer[in.start:])]
		in.start = 0
	}
	if len(in.buffer) == cap(in.buffer) {
		in.buffer = slices.Grow(in.buffer, len(in.buffer))
	}
	return in.buffer[len(in.buffer):cap(in.buffer)]
}

// took accounts for n bytes that were read into space.
func (c *Conn) took(n int) {
	if n == 0 {
		return
	}
	in := &c.in
	in.buffer = in.buffer[:len(in.buffer)+n]
	if c.ending.Load() {
		in.discarded += n
	}
	in.readAt = time.Now()
	c.deliver()
	if in.readAt.Sub(in.putOffAt) >= putOffEvery {
		in.putOffAt = in.readAt
		deadline := in.readAt.Add(recheckAfter)
		if idleAt := c.idleAt(); !idleAt.IsZero() && idleAt.Before(deadline) {
			deadline = idleAt
		}
		_ = c.conn.SetReadDeadline(deadline) // the next read reports a dead socket
	}
}

// deliver acts on the whole frames in the buffer.
func (c *Conn) deliver() {
	in := &c.in
	for !in.paused && !in.holding && !in.deaf && in.start < len(in.buffer) {
		next, size, violation := in.frames.next(in.buffer[in.start:], c.side, c.config.MaxMessageBytes)
		if violation != nil {
			c.fail(violation)
		} else if size == 0 {
			return
		} else {
			in.start += size
			c.act(next)
		}
	}
	if in.deaf {
		in.start = len(in.buffer)
	}
}

// SetIdleTimeout replaces Config.IdleTimeout, counting from now. Only the
// receiving goroutine may call it, and not from its handler.
func (c *Conn) SetIdleTimeout(timeout time.Duration) {
	c.in.mu.Lock()
	defer c.in.mu.Unlock()
	c.config.IdleTimeout, c.in.heardAt = timeout, time.Now()
	c.checkIdle()
}

// idleAt returns the zero time for never.
func (c *Conn) idleAt() time.Time {
	if c.config.IdleTimeout == 0 || c.ending.Load() {
		return time.Time{}
	}
	return c.in.heardAt.Add(c.config.IdleTimeout)
}

// checkIdle runs at the read deadline, which also finds a connection whose polls have stopped.
func (c *Conn) checkIdle() {
	c.Listen()
	if idleAt := c.idleAt(); !idleAt.IsZero() && !time.Now().Before(idleAt) {
		c.close(CodeGoingAway, "idle for too long", ErrIdle)
	}
	c.in.putOffAt = time.Time{}
	_ = c.conn.SetReadDeadline(c.idleAt()) // the next read reports a dead socket
}
