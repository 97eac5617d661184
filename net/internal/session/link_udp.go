package session

import (
	"time"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/replicate"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/transport/udp"
	"github.com/morula-engine/morula/net/internal/transport/ws"
)

// udpLink is a nativeLink whose inputs and states go in datagrams. All else stays on the WebSocket.
type udpLink struct {
	*nativeLink
	datagrams *udp.Conn
	reliable  []byte
}

// keptStateBytes is the most memory that a link keeps for its states while they go in datagrams.
const keptStateBytes = 1 << 10

func newUDPLink(native *nativeLink) *udpLink {
	return &udpLink{nativeLink: native, datagrams: native.manager.UDP.Register()}
}

func (l *udpLink) start(c *connection) { l.datagrams.Start(c.seat.Offer) }

func (l *udpLink) stop() { l.datagrams.Close() }

func (l *udpLink) SendControl(message *room.Message) {
	if welcome := message.Body.GetWelcome(); welcome != nil {
		welcome.Udp = &control.UdpOffer{Port: uint32(l.manager.UDP.Port()), Token: l.datagrams.Token()}
	} else if message.Body.GetWorld() != nil {
		l.datagrams.NewWorld()
	}
	l.nativeLink.SendControl(message)
}

func (l *udpLink) SendSnapshot(u *replicate.Update) {
	if !l.takesSnapshot() {
		return
	}
	l.manager.Metrics.updates.Inc()
	// A state that datagrams cannot carry comes back, to go over the WebSocket.
	reliable, datagramBytes := l.datagrams.Send(l.reliable[:0], time.Now(), u.State)
	l.manager.Metrics.sentBytes.Add(float64(datagramBytes))
	out := l.startSnapshot(u)
	if l.reliable = reliable; len(reliable) > 0 {
		out.Add(ws.Message{Data: reliable})
	} else if cap(reliable) > keptStateBytes {
		l.reliable = nil
	}
	addBoards(out, u)
}
