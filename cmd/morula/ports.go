package main

import (
	"cmp"
	"errors"
	"net"
	"slices"
	"strconv"
	"sync"

	"github.com/morula-engine/morula/cmd/morula/internal/config"
)

// listenPublic opens the main address and, on the same host, the ports of a config's rooms.
func listenPublic(flag string, loaded config.Config, reusePort bool) (net.Listener, error) {
	var options net.ListenConfig
	if reusePort {
		options.Control = sharePort
	}
	first, err := listenWith(options, "--listen", cmp.Or(flag, loaded.Listen, usualListen))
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
	all := []net.Listener{first}
	for _, port := range slices.Compact(ports) {
		if port == 0 || port == address.Port {
			continue
		}
		next, err := listenWith(options, "the config", net.JoinHostPort(host, strconv.Itoa(port)))
		if err != nil {
			return nil, errors.Join(err, closeAll(all))
		}
		all = append(all, next)
	}
	if len(all) == 1 {
		return first, nil
	}
	return merge(all), nil
}

func closeAll(listeners []net.Listener) (err error) {
	for _, listener := range listeners {
		err = errors.Join(err, listener.Close())
	}
	return err
}

// merged accepts from several listeners, and has the address of the first.
type merged struct {
	all      []net.Listener
	arrivals chan arrival
	closed   chan struct{}
	closing  sync.Once
}

type arrival struct {
	conn net.Conn
	err  error
}

func merge(all []net.Listener) *merged {
	m := &merged{all: all, arrivals: make(chan arrival), closed: make(chan struct{})}
	for _, listener := range all {
		go m.acceptFrom(listener)
	}
	return m
}

// acceptFrom passes on errors too: it is for the caller of Accept to wait, or to give up.
func (m *merged) acceptFrom(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		select {
		case m.arrivals <- arrival{conn, err}:
		case <-m.closed:
			if err == nil {
				_ = conn.Close()
			}
			return
		}
	}
}

func (m *merged) Accept() (net.Conn, error) {
	select {
	case next := <-m.arrivals:
		return next.conn, next.err
	case <-m.closed:
		return nil, net.ErrClosed
	}
}

func (m *merged) Close() (err error) {
	m.closing.Do(func() {
		close(m.closed)
		err = closeAll(m.all)
	})
	return err
}

func (m *merged) Addr() net.Addr { return m.all[0].Addr() }
