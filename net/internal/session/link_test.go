package session

import (
	"net"
	"testing"
	"time"

	"github.com/morula-engine/morula/net/internal/transport/ws"
	"github.com/morula-engine/morula/net/internal/wire"
)

// linkPair returns a link that no room drives, and its client.
func linkPair(t *testing.T) (*nativeLink, *ws.Conn) {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(err)
	defer listener.Close()
	far, err := net.Dial("tcp", listener.Addr().String())
	check(err)
	near, err := listener.Accept()
	check(err)
	l := &nativeLink{socket: socket{manager: &Manager{Metrics: NewMetrics(nil)}, conn: ws.NewServer(near, ws.Config{MaxBacklogBytes: 1 << 30})}}
	client := ws.NewClient(far, ws.Config{})
	t.Cleanup(l.conn.Abort)
	t.Cleanup(client.Abort)
	return l, client
}

// A pong that waited in its socket for the next step, as inputs do, would add that wait
// to the round trip. Here no next step comes, so it would never arrive.
func TestARoundTripDoesNotIncludeTheWaitForAStep(t *testing.T) {
	l, client := linkPair(t)
	arrived := make(chan struct{})
	go func() { _ = l.conn.Receive(func(ws.Message) bool { close(arrived); return false }) }()
	for range 20 { // Polls take over once the receiver is asleep.
		l.Poll(time.Now())
		time.Sleep(time.Millisecond)
	}
	l.gather(l.encode)
	l.Flush(time.Now())
	l.Poll(time.Now())
	if ping, err := client.Read(); err != nil || wire.OpOf(ping.Data) != wire.OpPing {
		t.Fatalf("got %x, %v", ping.Data, err)
	}
	_ = client.Send(ws.Message{Data: wire.AppendPong(nil, 1)})
	select {
	case <-arrived:
	case <-time.After(5 * time.Second):
		t.Error("the pong waits for a step")
	}
}

func TestTheServersOwnStallDoesNotMakeAClientTooSlow(t *testing.T) {
	l, _ := linkPair(t)
	now := time.Now()
	l.Flush(now)
	_ = l.conn.Send(ws.Message{Data: make([]byte, 8<<20)}) // The client never reads it.
	now = now.Add(45 * time.Second)
	if l.Flush(now); l.goodbye.Load() != nil {
		t.Fatal("it was closed straight after the stall")
	}
	for range StallTimeout / time.Second {
		now = now.Add(time.Second)
		l.Flush(now)
	}
	if l.goodbye.Load() == nil {
		t.Error("it stays, though it reads nothing")
	}
}
