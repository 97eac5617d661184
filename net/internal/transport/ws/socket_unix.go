//go:build linux || darwin

package ws

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

const hasDirectCalls = true

// maxUnsentBytes bounds what waits in the kernel behind the bytes in flight.
// Unlike a small send buffer, it does not slow a long, healthy path.
const maxUnsentBytes = 8 << 10

func limitUnsent(fd uintptr) {
	_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_NOTSENT_LOWAT, maxUnsentBytes)
}

// tryRead returns 0 and no error when nothing has arrived.
func tryRead(fd uintptr, into []byte) (int, error) {
	for {
		switch n, errno := sysRead(fd, into); {
		case errno == unix.EINTR:
		case errno == unix.EAGAIN:
			return 0, nil
		case errno != 0:
			return 0, os.NewSyscallError("read", errno)
		case n == 0:
			return 0, io.EOF
		default:
			return n, nil
		}
	}
}

// tryWrite returns 0 and no error when the socket is full.
func tryWrite(fd uintptr, data []byte) (int, error) {
	switch n, errno := sysWrite(fd, data); errno {
	case 0:
		return n, nil
	case unix.EAGAIN, unix.EINTR:
		return 0, nil
	default:
		return 0, os.NewSyscallError("write", errno)
	}
}
