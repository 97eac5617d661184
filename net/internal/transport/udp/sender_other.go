//go:build !linux && !darwin

package udp

import (
	"net"
	"net/netip"
)

type directSender struct{}

func (*directSender) send(*net.UDPConn, []byte, netip.AddrPort) bool { return false }
