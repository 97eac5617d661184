package bench

import (
	"context"
	"errors"
	"net"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The floor's messages are as large as an input and a state of the cell game, and its players are served a room at a time.
const floorInputBytes, floorStateBytes, floorRoom = 20, 180, 20

// timeFloor returns the microseconds of CPU for an update, of a server that only reads and writes each player's socket once a tick.
func timeFloor(ctx context.Context, players int, duration time.Duration, serverCore, otherCores unix.CPUSet) (us float64, _ error) {
	near, far, err := socketPairs(players)
	defer func() {
		for _, fd := range append(near, far...) {
			_ = unix.Close(fd)
		}
	}()
	if err != nil {
		return 0, err
	}
	var over atomic.Bool
	answered := onCores(otherCores, func() error { return answerEach(far, &over) })
	err = <-onCores(serverCore, func() error {
		const period = tickMs * time.Millisecond
		buffer := make([]byte, 4096)
		start, before, ticks := time.Now(), cpuTime(unix.CLOCK_THREAD_CPUTIME_ID), int(duration/period)
		for tick := 0; tick < ticks && ctx.Err() == nil; tick++ {
			for first := 0; first < players; first += floorRoom {
				room := near[first:min(first+floorRoom, players)]
				for _, fd := range room {
					transfer(unix.SYS_READ, fd, buffer)
				}
				for _, fd := range room {
					transfer(unix.SYS_WRITE, fd, buffer[:floorStateBytes])
				}
				due := start.Add(time.Duration(tick)*period + period*time.Duration(first+len(room))/time.Duration(players))
				// Go's own sleep would add its scheduler's work to the kernel's.
				if wait := unix.NsecToTimespec(int64(time.Until(due))); wait.Nano() > 0 {
					_, _, _ = unix.RawSyscall(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&wait)), 0, 0)
				}
			}
		}
		us = (cpuTime(unix.CLOCK_THREAD_CPUTIME_ID) - before).Seconds() * 1e6 / float64(ticks*players)
		return ctx.Err()
	})
	over.Store(true)
	return us, errors.Join(err, <-answered)
}

// transfer reads or writes without waiting. A socket that is empty or full is part of the measurement.
func transfer(call uintptr, fd int, data []byte) {
	_, _, _ = unix.RawSyscall(call, uintptr(fd), uintptr(unsafe.Pointer(&data[0])), uintptr(len(data)))
}

// answerEach answers every state with an input.
func answerEach(sockets []int, over *atomic.Bool) error {
	poller, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(poller) }()
	for _, fd := range sockets {
		if err := unix.EpollCtl(poller, unix.EPOLL_CTL_ADD, fd, &unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(fd)}); err != nil {
			return err
		}
	}
	events, buffer := make([]unix.EpollEvent, 256), make([]byte, 4096)
	for !over.Load() {
		n, _ := unix.EpollWait(poller, events, tickMs) // Only a signal can interrupt it.
		for _, event := range events[:max(n, 0)] {
			transfer(unix.SYS_READ, int(event.Fd), buffer)
			transfer(unix.SYS_WRITE, int(event.Fd), buffer[:floorInputBytes])
		}
	}
	return nil
}

// socketPairs returns the two ends of loopback connections, as descriptors that Go's poller does not watch.
func socketPairs(count int) (near, far []int, _ error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = listener.Close() }()
	keep := func(list *[]int, conn net.Conn, err error) error {
		if err != nil {
			return err
		}
		defer func() { _ = conn.Close() }()
		raw, _ := conn.(*net.TCPConn).SyscallConn() // It is open.
		_ = raw.Control(func(fd uintptr) {
			var copied int
			if copied, err = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0); err == nil {
				*list = append(*list, copied)
			}
		})
		return err
	}
	for range count {
		conn, err := net.Dial("tcp", listener.Addr().String())
		if err = keep(&far, conn, err); err == nil {
			conn, err = listener.Accept()
			err = keep(&near, conn, err)
		}
		if err != nil {
			return near, far, err
		}
	}
	return near, far, nil
}
