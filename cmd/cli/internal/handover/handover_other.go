//go:build !unix || solaris || aix

package handover

import (
	"errors"
	"net"
	"syscall"
)

// Unsupported says why this system cannot hand sockets over, or is nil.
func Unsupported() error {
	return errors.New("this system cannot pass a server's sockets on: stop the server and start the new one, which restores its rooms")
}

// Signal is one that never arrives.
const Signal = syscall.Signal(-1)

// Exec fails on this system.
func Exec(string, State) error { return Unsupported() }

// Send fails on this system.
func Send(*net.UnixConn, State) error { return Unsupported() }

// Receive fails on this system.
func (*Sockets) Receive(*net.UnixConn) error { return Unsupported() }

func duplicate(syscall.Conn) (int, error) { return 0, Unsupported() }

func reusePort(_, _ string, _ syscall.RawConn) error {
	return errors.New("this system has no SO_REUSEPORT, which --reuse-port needs")
}
