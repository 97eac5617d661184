//go:build unix && !solaris

package main

import (
	"cmp"
	"syscall"

	"golang.org/x/sys/unix"
)

// sharePort lets other processes of the same user listen on a socket's port.
func sharePort(_, _ string, socket syscall.RawConn) error {
	var optionErr error
	err := socket.Control(func(fd uintptr) { optionErr = unix.SetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_REUSEPORT, 1) })
	return cmp.Or(err, optionErr)
}
