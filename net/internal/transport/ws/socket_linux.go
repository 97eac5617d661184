package ws

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// canPoll rests on Linux's SO_RCVLOWAT: it holds back only the wake-up, not a
// read that does not wait, and lowering it reports the bytes that are there.
const canPoll = true

// These calls cannot block, so they do not tell the scheduler, which would wake
// its monitor thread and might hand the processor to another. Unlike read and
// write, recvfrom and sendto also skip the file layer.

func sysRead(fd uintptr, into []byte) (int, unix.Errno) {
	n, _, errno := unix.RawSyscall6(unix.SYS_RECVFROM, fd, uintptr(unsafe.Pointer(&into[0])), uintptr(len(into)), unix.MSG_DONTWAIT, 0, 0)
	return int(n), errno
}

func sysWrite(fd uintptr, data []byte) (int, unix.Errno) {
	n, _, errno := unix.RawSyscall6(unix.SYS_SENDTO, fd, uintptr(unsafe.Pointer(&data[0])), uintptr(len(data)), unix.MSG_DONTWAIT|unix.MSG_NOSIGNAL, 0, 0)
	return int(n), errno
}

func setWakeBytes(fd uintptr, bytes int) {
	value := int32(bytes)
	_, _, _ = unix.RawSyscall6(unix.SYS_SETSOCKOPT, fd, unix.SOL_SOCKET, unix.SO_RCVLOWAT, uintptr(unsafe.Pointer(&value)), unsafe.Sizeof(value), 0)
}
