package guard

import (
	"container/list"
	"net"
)

// Listen holds a listener's TCP connections to the gate's limits from the moment that they are accepted.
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

// socket embeds the real type, whose descriptor package ws reads and writes directly.
type socket struct {
	*net.TCPConn
	gate    *Gate
	release func()

	// The gate's lock guards these.
	place  *list.Element // Nil once it has a seat.
	closed bool
}

// admit closes the oldest socket without a seat if there is no room, so that idle ones cannot keep players out.
func (g *Gate) admit(conn *net.TCPConn) *socket {
	s := &socket{TCPConn: conn, gate: g, release: func() {}}
	if address := ParseAddress(conn.RemoteAddr().String()); !g.limits.Proxies.has(address) {
		var ok bool
		if s.release, ok = g.TakeSocket(address); !ok {
			return nil
		}
	}
	g.mu.Lock()
	g.open++
	s.place = g.waiting.PushBack(s)
	var oldest *socket
	if g.open > g.limits.Sockets || g.waiting.Len() > maxWaiting {
		oldest = g.waiting.Front().Value.(*socket)
		oldest.forget()
	}
	g.mu.Unlock()

	if oldest == s {
		g.refused("server_full")
		return nil
	}
	if oldest != nil {
		g.refused("made_way")
		go func() { _ = oldest.Close() }() // Closing waits for its reader, which may be waiting for a room.
	}
	return s
}

func (s *socket) keep() {
	s.gate.mu.Lock()
	defer s.gate.mu.Unlock()
	s.stopWaiting()
}

func (s *socket) stopWaiting() {
	if s.place != nil {
		s.gate.waiting.Remove(s.place)
		s.place = nil
	}
}

// forget takes the socket off the books. The caller holds the gate's lock.
func (s *socket) forget() {
	if !s.closed {
		s.closed = true
		s.gate.open--
		s.stopWaiting()
		s.release()
	}
}

func (s *socket) Close() error {
	s.gate.mu.Lock()
	s.forget()
	s.gate.mu.Unlock()
	return s.TCPConn.Close()
}
