//go:build unix && !solaris && !aix

package handover

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/sys/unix"
)

// Unsupported says why this system cannot hand sockets over, or is nil.
func Unsupported() error { return nil }

// Signal asks a server for an upgrade.
const Signal = syscall.SIGUSR2

// Exec replaces this program with the one at path, which gets the same arguments and the state. It returns only if that fails.
func Exec(path string, state State) error {
	for _, socket := range state.Sockets {
		if _, err := unix.FcntlInt(uintptr(socket.FD), unix.F_SETFD, 0); err != nil {
			return err
		}
	}
	signal.Ignore(syscall.SIGHUP, Signal) // Either would end the new program before it has its handlers.
	return fmt.Errorf("start %s: %w", path, syscall.Exec(path, os.Args, state.environment()))
}

// Send passes the state to a process that calls Receive. Each socket travels with one byte, a byte with none ends them, and JSON follows.
func Send(conn *net.UnixConn, state State) error {
	for _, socket := range state.Sockets {
		if _, _, err := conn.WriteMsgUnix([]byte{0}, unix.UnixRights(socket.FD), nil); err != nil {
			return err
		}
	}
	text, _ := json.Marshal(state) // Strings and numbers always encode.
	_, err := conn.Write(append([]byte{0}, text...))
	return err
}

// Receive takes the state that another process sends, in place of any inherited one. The sender must then wait for an answer.
func (s *Sockets) Receive(conn *net.UnixConn) error {
	var fds []int
	for rights := make([]byte, unix.CmsgSpace(4)); ; {
		_, size, _, _, err := conn.ReadMsgUnix(make([]byte, 1), rights)
		if err != nil {
			return err
		} else if size == 0 {
			break
		}
		messages, err := unix.ParseSocketControlMessage(rights[:size])
		for i := 0; i < len(messages) && err == nil; i++ {
			var received []int
			received, err = unix.ParseUnixRights(&messages[i])
			fds = append(fds, received...)
		}
		if err != nil {
			return err
		}
	}
	var state State
	if err := json.NewDecoder(conn).Decode(&state); err != nil {
		return err
	} else if len(fds) != len(state.Sockets) {
		return errors.New("some sockets did not arrive")
	}
	for i, fd := range fds {
		state.Sockets[i].FD = fd
	}
	s.adopt(state)
	return nil
}

func duplicate(conn syscall.Conn) (copied int, _ error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return 0, err
	}
	const firstFree = 3 // After the standard streams.
	var copyErr error
	err = raw.Control(func(fd uintptr) { copied, copyErr = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, firstFree) })
	return copied, cmp.Or(err, copyErr)
}

func reusePort(_, _ string, socket syscall.RawConn) error {
	var optionErr error
	err := socket.Control(func(fd uintptr) { optionErr = unix.SetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_REUSEPORT, 1) })
	return cmp.Or(err, optionErr)
}
