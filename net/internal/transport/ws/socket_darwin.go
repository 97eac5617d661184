package ws

import (
	"errors"

	"golang.org/x/sys/unix"
)

const canPoll = false

func setWakeBytes(uintptr, int) {}

func sysRead(fd uintptr, into []byte) (int, unix.Errno) { return withErrno(unix.Read(int(fd), into)) }

func sysWrite(fd uintptr, data []byte) (int, unix.Errno) { return withErrno(unix.Write(int(fd), data)) }

func withErrno(n int, err error) (int, unix.Errno) {
	errno, _ := errors.AsType[unix.Errno](err)
	return n, errno
}
