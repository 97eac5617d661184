package ws

import (
	"fmt"
	"net"
	"strings"
	"time"

	gobwas "github.com/gobwas/ws"
)

// Code says why a connection was closed. Those from 4000 to 4999 are the application's.
type Code uint16

// The close codes of RFC 6455.
const (
	CodeNormal      Code = 1000
	CodeGoingAway   Code = 1001
	CodeProtocol    Code = 1002
	CodeUnsupported Code = 1003
	CodeNone        Code = 1005 // stands for a close frame without a code
	CodeBadData     Code = 1007
	CodePolicy      Code = 1008
	CodeTooBig      Code = 1009
	CodeInternal    Code = 1011
)

// CloseError ends a connection that one side closed with a close frame.
type CloseError struct {
	Code   Code
	Reason string
	// Remote says that the peer closed first.
	Remote bool
}

func (e *CloseError) Error() string {
	if e.Remote {
		return fmt.Sprintf("closed by the peer with code %d: %q", e.Code, e.Reason)
	}
	return fmt.Sprintf("closed with code %d: %s", e.Code, e.Reason)
}

const maxReasonBytes = gobwas.MaxControlFramePayloadSize - 2

// Close sends a close frame after all that was sent before, and does not wait.
// No more messages are sent or delivered. The socket closes when the receiving
// goroutine meets the peer's answer, or else after CloseTimeout.
func (c *Conn) Close(code Code, reason string) {
	c.close(code, reason, &CloseError{Code: code, Reason: reason})
}

// Abort closes the socket without a close frame, as a broken network would, and does not wait.
func (c *Conn) Abort() { c.abort(net.ErrClosed) }

// Wait discards incoming messages until the socket closes, and returns the reason. After Interrupt it returns nil.
func (c *Conn) Wait() error { return c.Receive(func(Message) bool { return true }) }

func (c *Conn) close(code Code, reason string, cause error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.cause != nil {
		return
	}
	c.cause = cause
	c.ending.Store(true)
	c.setPolledLocked(false)
	c.closeTimer = time.AfterFunc(c.config.CloseTimeout, c.Abort)
	var body []byte
	if code != CodeNone {
		reason = strings.ToValidUTF8(reason[:min(len(reason), maxReasonBytes)], "")
		body = gobwas.NewCloseFrameBody(gobwas.StatusCode(code), reason)
	}
	c.writeFrame(gobwas.OpClose, body)
}

// fail closes the connection after a framing error. The peer's close frame could not be parsed, so
// this end shuts down its writing side and waits for the peer to disconnect. Closing the socket
// with unread bytes would send a TCP reset, which can overtake the close frame.
func (c *Conn) fail(violation *CloseError) {
	c.in.discarding = true
	c.close(violation.Code, violation.Reason, violation)
	if half, ok := c.conn.(interface{ CloseWrite() error }); ok {
		c.whenFlushed(func() { go func() { _ = half.CloseWrite() }() })
	}
}

// hangUp closes the socket once the backlog is written.
func (c *Conn) hangUp() {
	c.in.discarding = true
	c.whenFlushed(func() { c.abortLocked(net.ErrClosed) })
}

// whenFlushed calls f, with c.mu held, once the backlog is written.
func (c *Conn) whenFlushed(f func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.out.draining {
		c.afterFlush = f
	} else {
		f()
	}
}

func (c *Conn) abort(cause error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.abortLocked(cause)
}

func (c *Conn) abortLocked(cause error) {
	if c.aborted {
		return
	}
	c.aborted, c.out.backlog = true, nil
	if c.cause == nil {
		c.cause = cause
		c.ending.Store(true)
	}
	if c.closeTimer != nil {
		c.closeTimer.Stop()
	}
	// Closing waits for the receiver's handler, which may be the caller, and TLS writes a farewell.
	go func() {
		_ = c.conn.Close()
		close(c.done)
	}()
}
