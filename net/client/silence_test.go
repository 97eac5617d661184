package client

import (
	"errors"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/morula-engine/morula/net/internal/transport/udp"
	"github.com/morula-engine/morula/net/internal/transport/ws"
	"github.com/morula-engine/morula/net/internal/wire"
)

func TestPingsTellLagFromADeadServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const lagFor = 30 * time.Second
		near, far := net.Pipe()
		nowhere, _ := net.Pipe()
		link, err := udp.NewClient(mute{nowhere}, make([]byte, 16))
		if err != nil {
			t.Fatal(err)
		}
		c, server, pings := &connection{Conn: ws.NewClient(near, ws.Config{}), start: time.Now()}, ws.NewServer(far, ws.Config{}), 0
		c.runUDP(link)
		go func() {
			_ = server.Receive(func(m ws.Message) bool {
				if stamp, err := wire.DecodeStamp(m.Data); err == nil && time.Since(c.start) < lagFor {
					_ = server.Send(ws.Message{Data: wire.AppendPong(nil, stamp)})
				} else {
					pings++
				}
				return true
			})
		}()
		err = c.receive(func([]byte) (Update, error) { return Update{}, nil }, func(Update) bool { return true })
		synctest.Wait()
		if took := time.Since(c.start); !errors.Is(err, errNoAnswer) || pings != maxPings || took < lagFor || took > lagFor+(maxPings+2)*pingEvery {
			t.Errorf("got %v after %v and %d unanswered pings", err, took, pings)
		}
	})
}

// mute is a socket whose datagrams are all lost.
type mute struct{ net.Conn }

func (mute) Write(data []byte) (int, error) { return len(data), nil }

func (m mute) Read(into []byte) (int, error) {
	_, _ = m.Conn.Read(into)
	return 0, net.ErrClosed
}
