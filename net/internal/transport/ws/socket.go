package ws

import (
	"net"
	"syscall"
)

// sendBufferBytes bounds the kernel's memory for a connection, which otherwise
// grows to megabytes: minutes of stale states for a client that has stalled.
const sendBufferBytes = 64 << 10

// socket reads and writes a plain socket without ever waiting.
type socket struct {
	raw syscall.RawConn
	// While pinned, the receiver keeps fd from being closed, so that others may use it with no more ado.
	// These two change under both of the connection's locks.
	fd     uintptr
	pinned bool

	// The callback is bound once and passes its values here, so that a write allocates nothing.
	write   func(fd uintptr)
	data    []byte
	written int
	err     error
}

// rawOf returns nil for a connection that must go through its own Read and Write.
func rawOf(conn net.Conn) syscall.RawConn {
	plain, ok := conn.(syscall.Conn)
	if !ok || !hasDirectCalls {
		return nil
	}
	raw, err := plain.SyscallConn()
	if err != nil {
		return nil
	}
	return raw
}

func (s *socket) open(conn net.Conn) {
	s.raw = rawOf(conn)
	s.write = func(fd uintptr) { s.written, s.err = tryWrite(fd, s.data) }
}

// tryWrite writes as much of data as the kernel takes now.
func (s *socket) tryWrite(data []byte) (int, error) {
	if s.pinned {
		return tryWrite(s.fd, data)
	}
	s.data = data
	err := s.raw.Control(s.write)
	s.data = nil
	if err != nil {
		return 0, err
	}
	return s.written, s.err
}

// limitKernelBuffer does what it can: a socket that refuses still works.
func limitKernelBuffer(conn net.Conn) {
	for {
		wrapper, ok := conn.(interface{ NetConn() net.Conn })
		if !ok {
			break
		}
		conn = wrapper.NetConn()
	}
	if tcp, ok := conn.(interface{ SetWriteBuffer(int) error }); ok {
		_ = tcp.SetWriteBuffer(sendBufferBytes)
	}
	if raw := rawOf(conn); raw != nil {
		_ = raw.Control(limitUnsent)
	}
}
