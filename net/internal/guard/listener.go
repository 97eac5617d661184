package guard

import (
	"container/list"
	"context"
	"net"
	"sync/atomic"
)

// Listen wraps a listener, so that its TCP connections count against the gate's limits as soon as they are accepted.
func (g *Gate) Listen(inner net.Listener) net.Listener { return listener{inner, g} }

type listener struct {
	net.Listener
	gate *Gate
}

func (l listener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		tcp, ok := conn.(*net.TCPConn)
		if err != nil || !ok {
			return conn, err
		}
		if s := l.gate.admit(tcp); s != nil {
			return s, nil
		}
		_ = tcp.SetLinger(0) // A reset leaves the kernel nothing to remember.
		_ = tcp.Close()
	}
}

// Socket is an accepted connection. It embeds the real type, whose descriptor package ws reads and writes directly.
type Socket struct {
	*net.TCPConn
	gate    *Gate
	release func()
	asked   atomic.Bool

	// The gate's lock guards these.
	place  *list.Element // Nil once it has a seat.
	closed bool
}

// admit closes the oldest socket without a seat if there is no room, so that idle ones cannot keep players out.
func (g *Gate) admit(conn *net.TCPConn) *Socket {
	s := &Socket{TCPConn: conn, gate: g, release: func() {}}
	if address := ParseAddress(conn.RemoteAddr().String()); !g.limits.Proxies.Has(address) {
		var ok bool
		if s.release, ok = g.TakeSocket(address); !ok {
			return nil
		}
	}
	g.mu.Lock()
	g.open++
	s.place = g.waiting.PushBack(s)
	oldest := g.overflow()
	g.mu.Unlock()

	if oldest == s {
		g.refused("server_full")
		return nil
	}
	g.evict(oldest)
	return s
}

// overflow stops counting the oldest socket without a seat, and returns it, if a limit is exceeded. The caller holds mu.
func (g *Gate) overflow() *Socket {
	over := g.open > g.limits.Sockets || g.open+g.files > g.descriptors || g.waiting.Len() > maxWaiting
	if !over || g.waiting.Len() == 0 {
		return nil
	}
	oldest := g.waiting.Front().Value.(*Socket)
	oldest.forget()
	return oldest
}

func (g *Gate) evict(s *Socket) {
	if s != nil {
		g.refused("made_way")
		go func() { _ = s.Close() }() // Closing waits for its reader, which may be waiting for a room.
	}
}

type socketKey struct{}

// WithSocket is for http.Server.ConnContext. It lets SocketOf find the socket beneath TLS and the like.
func WithSocket(ctx context.Context, conn net.Conn) context.Context {
	for {
		switch c := conn.(type) {
		case *Socket:
			return context.WithValue(ctx, socketKey{}, c)
		case interface{ NetConn() net.Conn }:
			conn = c.NetConn()
		default:
			return ctx
		}
	}
}

// SocketOf returns a request's socket, or nil if it did not come by TCP through a gate. Asked, Keep and Release take nil.
func SocketOf(request context.Context) *Socket {
	s, _ := request.Value(socketKey{}).(*Socket)
	return s
}

// Asked records that a complete HTTP request arrived. A socket that closes without one is reported as refused.
func (s *Socket) Asked() {
	if s != nil {
		s.asked.Store(true)
	}
}

// Keep records that the socket belongs to a seated player, so that it is never closed to make space for a new one.
func (s *Socket) Keep() {
	if s == nil {
		return
	}
	s.gate.mu.Lock()
	defer s.gate.mu.Unlock()
	s.stopWaiting()
}

// Release undoes Keep, for a socket that stays open without its seat.
func (s *Socket) Release() {
	if s == nil {
		return
	}
	s.gate.mu.Lock()
	defer s.gate.mu.Unlock()
	if s.place == nil && !s.closed {
		s.place = s.gate.waiting.PushBack(s)
	}
}

func (s *Socket) stopWaiting() {
	if s.place != nil {
		s.gate.waiting.Remove(s.place)
		s.place = nil
	}
}

// forget stops counting the socket. The caller holds the gate's lock.
func (s *Socket) forget() {
	if !s.closed {
		s.closed = true
		s.gate.open--
		s.stopWaiting()
		s.release()
	}
}

// Close closes the socket, and stops counting it against the limits.
func (s *Socket) Close() error {
	s.gate.mu.Lock()
	silent := !s.closed && !s.asked.Load()
	s.forget()
	s.gate.mu.Unlock()
	if silent {
		s.gate.refused("no_request")
	}
	return s.TCPConn.Close()
}
