package ws

import "time"

const (
	// dozeBytes is how much must wait in a polled socket for the kernel to wake its receiver anyway.
	dozeBytes = 2 * firstReadBytes
	// attentionSpan is how long polls leave a connection to its receiver after a
	// message that was not quick, so that a client's own pings are answered at once.
	attentionSpan = 2 * time.Second
)

// Poll reads what has arrived, on the caller's goroutine and without waiting, and
// passes it to the handler of the Receive in progress. The handler must not block
// on a message for which quick is true. At any other, the receiving goroutine takes over.
//
// From a Poll until Listen, small messages wake no goroutine: they wait for the
// next Poll. To one who needs them only once a tick, that saves most of their cost.
// Where a socket cannot be polled, Poll does nothing and Receive works as ever.
func (c *Conn) Poll(quick func(Message) bool) {
	in := &c.in
	if !canDoze || c.direct == nil || !in.mu.TryLock() {
		return
	}
	defer in.mu.Unlock()
	if in.quick = quick; in.handle == nil || in.paused || in.holding || in.readAt.Before(in.attentiveUntil) {
		return
	}
	c.setDozing(true)
	in.polling = true
	err := c.direct.raw.Control(in.onPoll)
	in.polling = false
	if err != nil {
		c.abort(err)
	} else if in.paused || in.holding {
		c.Listen()
		_ = c.conn.SetReadDeadline(in.readAt) // it has passed, so the receiver wakes
	}
}

func (c *Conn) pollDirect(fd uintptr) {
	space := c.in.space()
	n, err := tryRead(fd, space)
	if err != nil {
		c.abort(err)
	}
	if c.took(n); n == len(space) {
		c.Listen() // a flood is not the poller's to work off
	}
}

// Listen has messages delivered as they arrive again, until the next Poll.
func (c *Conn) Listen() { c.setDozing(false) }

func (c *Conn) setDozing(dozing bool) {
	if c.dozing.Load() != dozing {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.setDozingLocked(dozing)
	}
}

// setDozingLocked keeps an ending connection awake for the peer's answer.
func (c *Conn) setDozingLocked(dozing bool) {
	dozing = dozing && c.cause == nil
	if c.dozing.Swap(dozing) == dozing {
		return
	}
	if dozing {
		c.direct.wakeAt(dozeBytes)
	} else {
		c.direct.wakeAt(1)
	}
}

// hand passes on a message, or keeps it for the receiving goroutine if a poller may not run it.
func (c *Conn) hand(m Message) {
	in := &c.in
	if c.ending.Load() {
		return
	}
	in.heardAt = in.readAt
	if in.quick != nil && !in.quick(m) {
		in.attentiveUntil = in.readAt.Add(attentionSpan)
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
		c.hand(in.held)
		c.deliver()
	}
}
