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
	putOffEvery  = time.Second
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
	discarding bool                  // frames are no longer parsed
	discarded  int
	readErr    error
	// ended says that the last Receive met the end of the connection.
	ended bool

	// The time of the last bytes, the read deadline, and when that was last put off.
	readAt, deadline, putOffAt time.Time
	// silentSince is the time of the last whole message or, if that is later, of the last of silentChecks.
	silentSince  time.Time
	silentChecks int
	keepAlive    bool
	stall        stall
	sideFrames   *Limiter // made at the first

	// These serve Poll.
	nonBlocking func(Message) bool
	onPinned    func(fd uintptr) // Conn.receivePinned, bound once
	polling     bool
	held        Message // met by a poller, and left for the receiver
	holding     bool
	noPollUntil time.Time
	// polledHandle is the poller's own copy of handle, which Prefetch can read without the lock.
	polledHandle func(Message) bool

	one     Message
	keepOne func(Message) bool
}

// Receive passes each message to handle. A message's Data is valid until the next one.
// It returns nil when handle returns false or after Interrupt, and may then be called again.
// Otherwise it returns, once the socket is closed, why the connection ended:
// a *CloseError, ErrIdle, ErrSlow or the network's error.
func (c *Conn) Receive(handle func(Message) bool) error {
	in := &c.in
	in.mu.Lock()
	defer in.mu.Unlock()
	in.handle, in.paused = handle, false
	defer func() { in.handle = nil }()
	if c.direct.raw == nil || c.direct.raw.Control(in.onPinned) != nil { // The next read reports a dead socket.
		c.receive()
	}
	if in.ended {
		return c.outcome()
	}
	return nil
}

// receivePinned runs within RawConn.Control, which keeps the descriptor from being closed and reused.
func (c *Conn) receivePinned(fd uintptr) {
	c.pin(fd, true)
	defer c.pin(0, false)
	c.receive()
}

func (c *Conn) pin(fd uintptr, pinned bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.setPolledLocked(false)
	c.direct.fd, c.direct.pinned = fd, pinned
}

func (c *Conn) receive() {
	in := &c.in
	c.deliver()
	for in.ended = false; !in.ended && !in.paused && !c.interrupted.Swap(false); {
		err := c.read()
		switch {
		case errors.Is(err, os.ErrDeadlineExceeded):
			c.takeOver()
			c.checkIdle()
		case err != nil:
			c.abort(err)
			in.ended = true
		default:
			in.ended = c.discardedEnough()
		}
	}
}

// ReadAt returns when the message that is being handled was read. It is for the handler.
func (c *Conn) ReadAt() time.Time { return c.in.readAt }

// Interrupt makes the Receive in progress, or else the next one, return nil. It does not wait.
func (c *Conn) Interrupt() {
	c.interrupted.Store(true)
	_ = c.conn.SetReadDeadline(time.Unix(1, 0)) // it has passed, so the receiver wakes
}

// Read returns the next message, which is valid until the next call. It costs
// one more system call per message than Receive.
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

func (c *Conn) discardedEnough() bool {
	return c.in.discarded/maxDiscardMessages > c.config.MaxMessageBytes
}

func (c *Conn) outcome() error {
	<-c.done
	return c.cause // settled before done was closed
}

func (c *Conn) read() error {
	if c.direct.raw == nil {
		n, err := c.conn.Read(c.in.space())
		c.onRead(n, time.Now())
		if c.in.paused {
			return nil // an error that came with the last bytes comes again
		}
		return err
	}
	if err := c.awaitDirect(); err != nil || c.in.paused {
		return err
	}
	return c.in.readErr
}

func (c *Conn) awaitDirect() error {
	c.in.mu.Unlock()
	defer c.in.mu.Lock()
	return c.direct.raw.Read(c.in.onReadable)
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
	if c.takeOver(); in.paused || in.readErr != nil {
		return true
	}
	n, more, err := c.fill(fd)
	if in.readErr = err; n > 0 {
		c.onRead(n, time.Now())
	}
	return err != nil || in.paused || more || c.discardedEnough() || c.interrupted.Load()
}

// fill reads once into space, without waiting. It says whether more may be waiting.
func (c *Conn) fill(fd uintptr) (n int, more bool, err error) {
	space := c.in.space()
	if c.secure != nil {
		return c.secure.open(fd, space)
	}
	n, err = tryRead(fd, space)
	return n, n == len(space), err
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

// onRead accounts for n bytes that were read into space.
func (c *Conn) onRead(n int, now time.Time) {
	if n == 0 {
		return
	}
	in := &c.in
	in.buffer = in.buffer[:len(in.buffer)+n]
	if c.ending.Load() {
		in.discarded += n
	}
	if now.After(in.readAt) { // A poller's time is that of its tick.
		in.readAt = now
	}
	in.noteStall(in.readAt)
	c.deliver()
	if in.readAt.Sub(in.putOffAt) >= putOffEvery {
		in.putOffAt = in.readAt
		deadline := in.readAt.Add(recheckAfter)
		if due := c.nextIdleCheck(); !due.IsZero() && due.Before(deadline) {
			deadline = due
		}
		c.setDeadline(deadline)
	}
}

// deliver acts on the whole frames in the buffer.
func (c *Conn) deliver() {
	in := &c.in
	for !in.paused && !in.holding && !in.discarding && in.start < len(in.buffer) {
		next, size, violation := in.frames.next(in.buffer[in.start:], c.side, c.config.MaxMessageBytes)
		if violation == nil && size > 0 && !next.isMessage() {
			violation = c.countSideFrame()
		}
		if violation != nil {
			c.fail(violation)
		} else if size == 0 {
			return
		} else {
			in.start += size
			c.act(next)
		}
	}
	if in.discarding {
		in.start = len(in.buffer)
	}
}
