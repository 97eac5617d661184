package client

import (
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/transport/udp"
	"github.com/morula-engine/morula/net/internal/transport/ws"
	"github.com/morula-engine/morula/net/internal/wire"
)

// While nothing arrives, a UDP client pings over TCP every pingEvery, and gives up after maxPings.
const (
	pingEvery = time.Second
	maxPings  = 10
)

var errNoAnswer = errors.New("the server sends no datagrams and answers no pings")

// datagrams is the UDP side of a connection. Each socket has a goroutine that lends
// its messages to Receive, and waits until they have been applied.
type datagrams struct {
	*udp.Client
	arrived chan []byte
	applied chan struct{}
	ended   chan struct{} // closed with the control connection, after err is set
	err     error
}

// UsesUDP reports whether datagrams get through at present. While they do not, play goes on over TCP.
func (c *Client) UsesUDP() bool {
	link := c.conn.Load().udp
	return link != nil && link.Hearing()
}

func (c *connection) startUDP(offer *control.UdpOffer) error {
	server, _ := c.RemoteAddr().(*net.TCPAddr)
	socket, err := net.DialUDP("udp", nil, &net.UDPAddr{IP: server.IP, Port: int(offer.GetPort()), Zone: server.Zone})
	if err != nil {
		return fmt.Errorf("open a UDP socket: %w", err)
	}
	link, err := udp.NewClient(socket, offer.GetToken())
	if err != nil {
		return errors.Join(err, socket.Close())
	}
	c.runUDP(link)
	return nil
}

func (c *connection) runUDP(link *udp.Client) {
	d := &datagrams{Client: link, arrived: make(chan []byte), applied: make(chan struct{}), ended: make(chan struct{})}
	c.udp = d
	go c.flushDatagrams()
	go func() { _ = c.lend(link.Read) }()
	go func() {
		defer close(d.ended)
		d.err = c.lend(func() ([]byte, error) {
			m, err := c.Read()
			return m.Data, err
		})
	}()
}

func (c *connection) lend(read func() ([]byte, error)) error {
	for {
		message, err := read()
		if err != nil {
			return err
		}
		select {
		case c.udp.arrived <- message:
			<-c.udp.applied
		case <-c.Done():
		}
	}
}

func (c *connection) flushDatagrams() {
	defer func() { _ = c.udp.Close() }()
	ticker := time.NewTicker(udp.SendEvery)
	defer ticker.Stop()
	sendReliably := func(first uint32, inputs []core.Input) { _ = c.sendBatches(first, inputs) } // Receive reports the end
	for {
		select {
		case now := <-ticker.C:
			c.udp.Flush(now, c.clockMs(), sendReliably)
		case <-c.Done():
			return
		}
	}
}

// receiveBoth is ws.Conn.Receive for both sockets.
func (c *connection) receiveBoth(apply applyFunc, handle func(Update) bool) error {
	ticker := time.NewTicker(pingEvery)
	defer ticker.Stop()
	for quietTicks := 0; ; {
		select {
		case message := <-c.udp.arrived:
			quietTicks = 0
			update, ok := c.take(apply, message)
			c.udp.applied <- struct{}{}
			if ok && !handle(update) {
				return nil
			}
		case <-ticker.C:
			if quietTicks++; quietTicks > 1+maxPings {
				c.failure = errNoAnswer
				c.Abort()
			} else if quietTicks > 1 {
				_ = c.Send(ws.Message{Data: wire.AppendPing(nil, c.clockMs())}) // a failure ends this loop
			}
		case <-c.udp.ended:
			return c.udp.err
		}
	}
}

func (c *Client) applyNumbered(conn *connection, message []byte) (Update, error) {
	state, err := conn.udp.Apply(message)
	if state == nil {
		return Update{}, err
	}
	c.world.state = *state
	return Update{Kind: UpdateState}, nil
}
