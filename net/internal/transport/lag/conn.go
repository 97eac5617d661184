package lag

import (
	"bytes"
	"io"
	"net"
	"sync/atomic"
	"time"
)

// Each direction of a stream holds at most maxChunks reads of chunkBytes, and then blocks its writer.
const (
	chunkBytes = 4 << 10
	maxChunks  = 256
)

// closeGrace is how long after its due time a closed connection waits for a peer that does not read.
const closeGrace = time.Second

// Listener delays every connection that inner accepts, each on links of its own.
// For a perfect network it returns inner.
func Listener(inner net.Listener, p Profile) net.Listener {
	if p.Delay == 0 && p.Jitter == 0 && p.Stall == 0 {
		return inner
	}
	return &listener{Listener: inner, profile: p}
}

type listener struct {
	net.Listener
	profile  Profile
	accepted atomic.Uint64
}

func (l *listener) Accept() (net.Conn, error) {
	inner, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return Conn(inner, l.profile, l.accepted.Add(1)), nil
}

// Conn delays both directions of inner, so one end's wrapper gives the whole
// round trip. What was written before Close still arrives.
func Conn(inner net.Conn, p Profile, stream uint64) net.Conn {
	near, far := net.Pipe()
	go carry(far, inner, NewLink(p, 2*stream))
	go carry(inner, far, NewLink(p, 2*stream+1))
	return &conn{Conn: near, inner: inner, linger: p.Delay + p.Jitter + p.Stall + closeGrace}
}

// conn is the user's end of a pipe, which gives it deadlines.
type conn struct {
	net.Conn
	inner  net.Conn
	linger time.Duration
}

func (c *conn) LocalAddr() net.Addr  { return c.inner.LocalAddr() }
func (c *conn) RemoteAddr() net.Addr { return c.inner.RemoteAddr() }

// NetConn returns the wrapped connection, as tls.Conn does.
func (c *conn) NetConn() net.Conn { return c.inner }

func (c *conn) Close() error {
	_ = c.inner.SetWriteDeadline(time.Now().Add(c.linger)) // fails only if it is closed already
	return c.Conn.Close()
}

type chunk struct {
	data []byte
	due  time.Time
}

// carry copies src to dst over a link, and then closes dst.
func carry(dst io.WriteCloser, src io.Reader, link *Link) {
	chunks := make(chan chunk, maxChunks)
	go func() {
		defer close(chunks)
		start, buffer := time.Now(), make([]byte, chunkBytes)
		for {
			n, err := src.Read(buffer)
			if n > 0 {
				chunks <- chunk{bytes.Clone(buffer[:n]), start.Add(link.Stream(time.Since(start)))}
			}
			if err != nil {
				return
			}
		}
	}()
	// After a failed write the rest is dropped, until the other direction sees the end and closes src.
	var err error
	for c := range chunks {
		if err == nil {
			time.Sleep(time.Until(c.due))
			_, err = dst.Write(c.data)
		}
	}
	_ = dst.Close()
}
