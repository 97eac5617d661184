package ws

import "time"

// idleChecks is how many checks in a row must find a connection silent before it is closed.
// Each is timed from the one before, so a stall of this process, however long, uses up only one.
const idleChecks = 4

// SetIdleTimeout replaces Config.IdleTimeout, counting from now. Only the
// receiving goroutine may call it, and not from its handler.
func (c *Conn) SetIdleTimeout(timeout time.Duration) { c.setIdle(timeout, false) }

// KeepAlive is SetIdleTimeout, but pings a silent peer and takes its pong as a sign
// of life. A browser answers pings even while its tab's timers are stopped.
func (c *Conn) KeepAlive(timeout time.Duration) { c.setIdle(timeout, true) }

func (c *Conn) setIdle(timeout time.Duration, keepAlive bool) {
	c.in.mu.Lock()
	defer c.in.mu.Unlock()
	c.config.IdleTimeout, c.in.keepAlive = timeout, keepAlive
	c.in.heard(time.Now())
	c.checkIdle()
}

func (in *inbox) heard(at time.Time) { in.silentSince, in.silentChecks = at, 0 }

// nextIdleCheck returns the zero time for never.
func (c *Conn) nextIdleCheck() time.Time {
	if c.config.IdleTimeout == 0 || c.ending.Load() {
		return time.Time{}
	}
	return c.in.silentSince.Add(c.config.IdleTimeout / idleChecks)
}

// checkIdle runs at the read deadline, which also finds a connection whose polls have stopped.
func (c *Conn) checkIdle() {
	c.Listen()
	in, now := &c.in, time.Now()
	in.noteStall(now)
	if due := c.nextIdleCheck(); !due.IsZero() && !now.Before(due) {
		in.silentSince = now
		if in.silentChecks++; in.silentChecks == idleChecks {
			c.close(CodeGoingAway, "idle for too long", ErrIdle)
		} else if in.keepAlive {
			c.ping()
		}
	}
	in.putOffAt = time.Time{}
	c.setDeadline(c.nextIdleCheck())
}

func (c *Conn) setDeadline(deadline time.Time) {
	c.in.deadline = deadline
	_ = c.conn.SetReadDeadline(deadline) // the next read reports a dead socket
}
