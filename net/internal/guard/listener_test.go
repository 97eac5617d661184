package guard

import (
	"io"
	"net"
	"testing"
)

// port is a guarded listener, with the reasons that it has given.
type port struct {
	t        *testing.T
	gate     *Gate
	listener net.Listener
	accepted chan *Socket
	reasons  chan string
}

func openPort(t *testing.T, limits Limits) *port {
	p := &port{t: t, accepted: make(chan *Socket, 100), reasons: make(chan string, 100)}
	p.gate = NewGate(limits, func(reason string) { p.reasons <- reason })
	p.listener = p.gate.Listen(must(net.Listen("tcp", "127.0.0.1:0")))
	t.Cleanup(func() { _ = p.listener.Close() })
	go func() {
		for conn, err := p.listener.Accept(); err == nil; conn, err = p.listener.Accept() {
			p.accepted <- conn.(*Socket)
		}
	}()
	return p
}

// dial returns nil if the connection is reset before it is even made.
func (p *port) dial() net.Conn {
	conn, err := net.Dial("tcp", p.listener.Addr().String())
	if err == nil {
		p.t.Cleanup(func() { _ = conn.Close() })
	}
	return conn
}

func (p *port) expectClosed(conn net.Conn, reason string) {
	p.t.Helper()
	if got := <-p.reasons; got != reason {
		p.t.Errorf("the reason is %s, want %s", got, reason)
	}
	if conn != nil {
		_, _ = io.Copy(io.Discard, conn)
	}
}

func TestIdleSocketsMakeWayButPlayersDoNot(t *testing.T) {
	p := openPort(t, Limits{Sockets: 2, Players: 1, JoinsPerMinute: 1})
	p.dial()
	player := <-p.accepted
	player.Asked()
	player.Keep()
	idle := p.dial()
	evicted := <-p.accepted
	p.dial()
	p.expectClosed(idle, "made_way")
	_ = evicted.Close()
	(<-p.accepted).Keep()
	p.expectClosed(p.dial(), "server_full")
	_ = player.Close()
	_ = player.Close()
	if open := p.gate.Open(); open != 1 || len(p.reasons) != 0 {
		t.Errorf("%d sockets are counted, with %d more reasons", open, len(p.reasons))
	}
}

func TestSocketsThatSayNothingCountAgainstTheirAddress(t *testing.T) {
	limits := Limits{Sockets: 100, Players: 1, JoinsPerMinute: 1, Loopback: true}
	p := openPort(t, limits)
	for range socketsPerPlayer {
		p.dial()
	}
	p.expectClosed(p.dial(), "address_sockets")
	_ = (<-p.accepted).Close()
	p.expectClosed(nil, "no_request")
	for range socketsPerPlayer - 1 {
		<-p.accepted
	}
	p.dial()
	<-p.accepted // The closed one's place is free.

	limits.Proxies = must(ParseProxies([]string{"127.0.0.1"}, false))
	proxied := openPort(t, limits)
	for range 2 * socketsPerPlayer {
		proxied.dial()
		select {
		case <-proxied.accepted:
		case reason := <-proxied.reasons:
			t.Fatalf("a proxy's socket was closed: %s", reason)
		}
	}
}
