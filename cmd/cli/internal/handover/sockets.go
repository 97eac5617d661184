// Package handover passes a server's open sockets to the program that replaces it, so that no connection is refused meanwhile.
//
// Exec replaces the running program within its process, which keeps the process id and so works under any supervisor,
// in a terminal and as a container's first process. Send and Receive pass the sockets to another process.
package handover

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"syscall"
)

// variable holds the State for a program that Exec or Check starts.
const variable = "MORULA_HANDOVER"

// State is what a server tells its successor, which may be a later release. So a field never changes its meaning.
type State struct {
	Sockets    []Socket `json:"sockets"`
	AdminToken string   `json:"adminToken"`
	SaveDir    string   `json:"saveDir"`
	// NoHangup says that the server was started with SIGHUP ignored, as by nohup.
	NoHangup bool `json:"noHangup"`
}

// Socket is one socket of a State.
type Socket struct {
	// Key is the network and the address that were asked for, and Address what the socket is bound to.
	Key     string `json:"key"`
	Address string `json:"address"`
	// FD is 0 in a check, which is given no sockets.
	FD int `json:"fd"`
}

// Sockets opens a server's sockets, or takes them from its predecessor. One goroutine at a time may use it.
type Sockets struct {
	// Previous is the predecessor's state. It is zero if there was none.
	Previous State
	// ReusePort lets other processes of the same user listen on new TCP sockets' ports.
	ReusePort bool

	unclaimed map[string]Socket
	open      []openSocket
}

type openSocket struct {
	Socket
	conn syscall.Conn
}

// Inherit returns the sockets that Exec left to this program, if any.
func Inherit() (*Sockets, error) {
	s := new(Sockets)
	text, found := os.LookupEnv(variable)
	if !found {
		return s, nil
	}
	var state State
	if err := errors.Join(json.Unmarshal([]byte(text), &state), os.Unsetenv(variable)); err != nil {
		return nil, fmt.Errorf("%s: %w", variable, err)
	}
	s.adopt(state)
	return s, nil
}

func (s *Sockets) adopt(state State) {
	s.Previous, s.unclaimed = state, map[string]Socket{}
	for _, socket := range state.Sockets {
		s.unclaimed[socket.Key] = socket
	}
}

// Has reports whether the predecessor left a listener for this address.
func (s *Sockets) Has(address string) bool {
	_, found := s.unclaimed["tcp "+address]
	return found
}

// Listen listens on a TCP address.
func (s *Sockets) Listen(address string) (net.Listener, error) {
	var options net.ListenConfig
	if s.ReusePort {
		options.Control = reusePort
	}
	if socket, found := s.unclaimed["tcp "+address]; found && socket.FD == 0 {
		bound, err := netip.ParseAddrPort(socket.Address)
		return placeholder{net.TCPAddrFromAddrPort(bound)}, err
	}
	return claim(s, "tcp "+address, net.FileListener, net.Listener.Addr, func() (net.Listener, error) {
		return options.Listen(context.Background(), "tcp", address)
	})
}

// ListenUDP listens on a UDP address.
func (s *Sockets) ListenUDP(address string) (net.PacketConn, error) {
	return claim(s, "udp "+address, net.FilePacketConn, net.PacketConn.LocalAddr, func() (net.PacketConn, error) {
		return net.ListenPacket("udp", address)
	})
}

// ListenUnix returns the server's one Unix socket, from open unless the predecessor left it.
func (s *Sockets) ListenUnix(open func() (net.Listener, error)) (net.Listener, error) {
	return claim(s, "unix", net.FileListener, net.Listener.Addr, open)
}

func claim[T any](s *Sockets, key string, fromFile func(*os.File) (T, error), addressOf func(T) net.Addr, open func() (T, error)) (conn T, err error) {
	if socket, found := s.unclaimed[key]; found && socket.FD != 0 {
		delete(s.unclaimed, key)
		file := os.NewFile(uintptr(socket.FD), key)
		defer file.Close()
		conn, err = fromFile(file)
	} else {
		conn, err = open()
	}
	if err == nil {
		s.open = append(s.open, openSocket{Socket{Key: key, Address: addressOf(conn).String()}, any(conn).(syscall.Conn)})
	}
	return conn, err
}

// CloseUnclaimed closes the predecessor's sockets that this server has no use for.
func (s *Sockets) CloseUnclaimed() {
	for _, socket := range s.unclaimed {
		socket.close()
	}
	clear(s.unclaimed)
}

func (s Socket) close() {
	if s.FD != 0 {
		_ = os.NewFile(uintptr(s.FD), s.Key).Close()
	}
}

// Duplicate returns the state with a copy of each open socket. The copies keep the ports open, and
// newcomers waiting, when the server closes its own. Close the state unless Exec takes it.
func (s *Sockets) Duplicate(state State) (State, error) {
	for _, socket := range s.open {
		var err error
		if socket.FD, err = duplicate(socket.conn); err != nil {
			state.Close()
			return State{}, fmt.Errorf("%s: %w", socket.Key, err)
		}
		state.Sockets = append(state.Sockets, socket.Socket)
	}
	return state, nil
}

// Close closes the copies that Duplicate made.
func (s State) Close() {
	for _, socket := range s.Sockets {
		socket.close()
	}
}

func (s State) environment() []string {
	text, _ := json.Marshal(s) // Strings and numbers always encode.
	return append(os.Environ(), variable+"="+string(text))
}

// placeholder stands, in a check, for a listener that the running server holds.
type placeholder struct{ address net.Addr }

func (placeholder) Accept() (net.Conn, error) { return nil, net.ErrClosed }
func (placeholder) Close() error              { return nil }
func (p placeholder) Addr() net.Addr          { return p.address }
