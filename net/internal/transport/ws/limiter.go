package ws

import "time"

const (
	// minStall is how late the receiver must be to count as stalled. A limiter's burst covers less.
	minStall = time.Second
	// catchUpTime is how long after a stall the messages that it held back may take to arrive.
	catchUpTime = 30 * time.Second
)

// stall is a time in which this end did not read, because its process was stopped or its
// handler was blocked. Stalls that follow each other within catchUpTime are added up.
type stall struct {
	length  time.Duration
	endedAt time.Time
	// serial tells one stall from the next.
	serial int
}

// noteStall compares now with the read deadline, at which a receiver that was running would have woken.
func (in *inbox) noteStall(now time.Time) {
	if in.deadline.IsZero() || now.Sub(in.deadline) < minStall {
		return
	}
	if in.deadline.Sub(in.stall.endedAt) > catchUpTime {
		in.stall = stall{serial: in.stall.serial + 1}
	}
	in.stall.length += now.Sub(in.deadline)
	in.stall.endedAt, in.deadline = now, now
}

// Limiter bounds the rate of a connection's messages. What the peer sent while
// this end was stalled arrives all at once, and is allowed on top of the burst.
type Limiter struct {
	conn *Conn
	// It is a token bucket. Only the handler uses it, so unlike package rate's it needs no lock.
	perSecond, burst, tokens float64
	filledAt                 time.Time
	// excused counts the messages that were allowed because of the stall with this serial.
	excused, serial int
}

// NewLimiter returns a limiter for the handler of this connection's Receive.
func (c *Conn) NewLimiter(perSecond float64, burst int) *Limiter {
	return &Limiter{conn: c, perSecond: perSecond, burst: float64(burst), tokens: float64(burst)}
}

// Allow counts a message that arrived now.
func (l *Limiter) Allow(now time.Time) bool {
	if passed := now.Sub(l.filledAt); passed > 0 {
		l.tokens, l.filledAt = min(l.tokens+passed.Seconds()*l.perSecond, l.burst), now
	}
	if l.tokens >= 1 {
		l.tokens--
		return true
	}
	last := &l.conn.in.stall
	if l.serial != last.serial {
		l.serial, l.excused = last.serial, 0
	}
	l.excused++
	return now.Sub(last.endedAt) <= catchUpTime && float64(l.excused) <= last.length.Seconds()*l.perSecond
}
