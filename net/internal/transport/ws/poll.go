package ws

import "time"

const (
	// pollWakeBytes is how much must wait in a polled socket for the kernel to wake its receiver anyway.
	pollWakeBytes = 2 * firstReadBytes
	// pollBackoff is how long polls leave a connection to its receiver after a
	// message that was not nonBlocking, so that a client's own pings are answered at once.
	pollBackoff = 2 * time.Second
)

// maxPolledReads bounds one Poll of a connection with TLS, which yields one record at a time.
const maxPolledReads = 8

// Poll reads what has arrived, on the caller's goroutine and without waiting, and passes it to the
// handler of the Receive in progress. It reports whether anything had. The handler must not block
// on a message for which nonBlocking is true. At any other, the receiving goroutine takes over.
//
// From a Poll until Listen, small messages wake no goroutine: they wait for the
// next Poll. For a caller that needs them only once a tick, that saves most of their cost.
// Where a socket cannot be polled, Poll does nothing and Receive delivers every message.
func (c *Conn) Poll(nonBlocking func(Message) bool, now time.Time) (heard bool) {
	in := &c.in
	if !canPoll || !in.mu.TryLock() {
		return false
	}
	defer in.mu.Unlock()
	if in.nonBlocking = nonBlocking; !c.direct.pinned || in.paused || in.holding || in.readErr != nil || in.readAt.Before(in.noPollUntil) {
		return false
	}
	c.setPolled(true)
	in.polling, in.polledHandle = true, in.handle
	more := true
	for reads := 0; more && !in.paused && !in.holding && reads < maxPolledReads && (reads == 0 || c.secure != nil); reads++ {
		var n int
		n, more, in.readErr = c.fill(c.direct.fd)
		c.onRead(n, now)
		heard = heard || n > 0
	}
	in.polling = false
	if more || in.paused || in.holding || in.readErr != nil { // A flood is not the poller's to work off.
		c.Listen()
		_ = c.conn.SetReadDeadline(time.Unix(1, 0)) // it has passed, so the receiver wakes
	}
	return heard
}

// Listen ends polling: messages are delivered as they arrive, until the next Poll.
func (c *Conn) Listen() { c.setPolled(false) }

func (c *Conn) setPolled(polled bool) {
	if c.polled.Load() != polled {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.setPolledLocked(polled)
	}
}

// setPolledLocked keeps an ending connection awake for the peer's answer.
func (c *Conn) setPolledLocked(polled bool) {
	polled = polled && c.cause == nil && c.direct.pinned
	if c.polled.Swap(polled) == polled {
		return
	}
	if polled {
		setWakeBytes(c.direct.fd, pollWakeBytes)
	} else {
		setWakeBytes(c.direct.fd, 1)
	}
}

// dispatch passes on a message, or keeps it for the receiving goroutine if a poller may not run it.
func (c *Conn) dispatch(m Message) {
	in := &c.in
	if c.ending.Load() {
		return
	}
	in.heard(in.readAt)
	if in.nonBlocking != nil && !in.nonBlocking(m) {
		in.noPollUntil = in.readAt.Add(pollBackoff)
		if in.polling {
			in.held, in.holding = m, true
			return
		}
		c.Listen()
	}
	in.paused = !in.handle(m)
}

// takeOver goes on where a poller stopped. It must come before the next read, which would move the held bytes.
func (c *Conn) takeOver() {
	if in := &c.in; in.holding {
		in.holding = false
		c.dispatch(in.held)
		c.deliver()
	}
}
