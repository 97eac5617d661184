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

	// The callback is bound once and passes its values here, so that a write allocates nothing.
	write   func(fd uintptr)
	data    []byte
	written int
	err     error

	setWake   func(fd uintptr)
	wakeBytes int
}

// newSocket returns nil for a connection that must go through its own Read and Write.
func newSocket(conn net.Conn) *socket {
	plain, ok := conn.(syscall.Conn)
	if !ok || !hasDirectCalls {
		return nil
	}
	raw, err := plain.SyscallConn()
	if err != nil {
		return nil
	}
	s := &socket{raw: raw}
	s.write = func(fd uintptr) { s.written, s.err = tryWrite(fd, s.data) }
	s.setWake = func(fd uintptr) { setWakeBytes(fd, s.wakeBytes) }
	return s
}

// wakeAt has the kernel report the socket as readable only once so many bytes wait, or at its end.
func (s *socket) wakeAt(bytes int) {
	s.wakeBytes = bytes
	_ = s.raw.Control(s.setWake) // the next read reports a dead socket
}

// tryWrite writes as much of data as the kernel takes now.
func (s *socket) tryWrite(data []byte) (int, error) {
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
	if s := newSocket(conn); s != nil {
		_ = s.raw.Control(limitUnsent)
	}
}
