package cli

import (
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/morula-engine/morula/cmd/cli/internal/config"
	"github.com/morula-engine/morula/cmd/cli/internal/handover"
)

// parseAddress takes HOST:PORT, :PORT or PORT.
func parseAddress(flag, address string) (host string, port int, _ error) {
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	host, digits, _ := net.SplitHostPort(address)
	number, err := strconv.ParseUint(digits, 10, 16)
	if err != nil {
		return "", 0, inputError{fmt.Errorf("%s is %q: it must be HOST:PORT or :PORT, with a port up to 65535", flag, address)}
	}
	return host, int(number), nil
}

func listen(sockets *handover.Sockets, flag, address string) (net.Listener, error) {
	host, port, err := parseAddress(flag, address)
	if err != nil {
		return nil, err
	}
	listener, err := sockets.Listen(net.JoinHostPort(host, strconv.Itoa(port)))
	if err != nil {
		return nil, fmt.Errorf("%w: choose another address with %s", err, flag)
	}
	return listener, nil
}

func urlOf(listener net.Listener) string {
	address := listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", address.Port)
	}
	return "http://" + address.String()
}

// listenPublic opens the main address and, on the same host, the ports of a config's rooms.
func listenPublic(sockets *handover.Sockets, main string, loaded config.Config) (*listenerGroup, error) {
	first, err := listen(sockets, "--listen", main)
	if err != nil {
		return nil, err
	}
	address := first.Addr().(*net.TCPAddr)
	host, _, _ := net.SplitHostPort(address.String())
	ports := []int{loaded.GatewayPort}
	for _, room := range loaded.Rooms {
		ports = append(ports, room.Port)
	}
	slices.Sort(ports)
	group := newListenerGroup(first)
	for _, port := range slices.Compact(ports) {
		if port == 0 || port == address.Port {
			continue
		}
		next, err := listen(sockets, "the config", net.JoinHostPort(host, strconv.Itoa(port)))
		if err != nil {
			return nil, errors.Join(err, group.Close())
		}
		group.all = append(group.all, next)
	}
	return group, nil
}

// listenerGroup accepts from several listeners, and has the address of the first.
type listenerGroup struct {
	all      []net.Listener
	arrivals chan arrival
	closed   chan struct{}
	// Nothing is accepted before the first Accept, since until then the sockets may be a predecessor's too.
	starting, closing sync.Once
	paused            atomic.Bool
	lastAccept        atomic.Pointer[time.Time]
}

type arrival struct {
	conn net.Conn
	err  error
}

func newListenerGroup(first net.Listener) *listenerGroup {
	g := &listenerGroup{all: []net.Listener{first}, arrivals: make(chan arrival), closed: make(chan struct{})}
	g.lastAccept.Store(new(time.Time))
	return g
}

// acceptFrom passes on errors too: it is for the caller of Accept to wait, or to give up.
func (g *listenerGroup) acceptFrom(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if err != nil && g.paused.Load() {
			return
		}
		g.lastAccept.Store(new(time.Now()))
		select {
		case g.arrivals <- arrival{conn, err}:
		case <-g.closed:
			if err == nil {
				_ = conn.Close()
			}
			return
		}
	}
}

func (g *listenerGroup) Accept() (net.Conn, error) {
	g.starting.Do(func() {
		for _, listener := range g.all {
			go g.acceptFrom(listener)
		}
	})
	select {
	case next := <-g.arrivals:
		return next.conn, next.err
	case <-g.closed:
		return nil, net.ErrClosed
	}
}

// pause closes the listeners, but leaves Accept waiting so that the server goes on with the connections that it has.
func (g *listenerGroup) pause() (err error) {
	if !g.paused.Swap(true) {
		for _, listener := range g.all {
			err = errors.Join(err, listener.Close())
		}
	}
	return err
}

func (g *listenerGroup) Close() error {
	g.closing.Do(func() { close(g.closed) })
	return g.pause()
}

func (g *listenerGroup) Addr() net.Addr { return g.all[0].Addr() }
