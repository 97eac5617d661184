//go:build linux || darwin

package udp

import (
	"net"
	"net/netip"
	"syscall"

	"golang.org/x/sys/unix"
)

// directSender writes to a plain socket, and drops what it has no room for.
// The socket's own methods would wait, and with them a room's tick.
type directSender struct {
	raw syscall.RawConn

	// The callback is bound once and takes its values from here, so that a write allocates nothing.
	call func(fd uintptr)
	data []byte
	to   unix.Sockaddr
	to4  unix.SockaddrInet4
	to6  unix.SockaddrInet6
}

// send reports false if the datagram is left to the socket's own methods.
func (d *directSender) send(conn *net.UDPConn, data []byte, to netip.AddrPort) bool {
	if d.raw == nil {
		d.raw, _ = conn.SyscallConn()
		d.call = func(fd uintptr) { _ = unix.Sendto(int(fd), d.data, unix.MSG_DONTWAIT, d.to) }
	}
	switch ip := to.Addr(); {
	case d.raw == nil || ip.Zone() != "":
		return false
	case ip.Is4():
		d.to4.Addr, d.to4.Port, d.to = ip.As4(), int(to.Port()), &d.to4
	default:
		d.to6.Addr, d.to6.Port, d.to = ip.As16(), int(to.Port()), &d.to6
	}
	d.data = data
	_ = d.raw.Control(d.call)
	return true
}
