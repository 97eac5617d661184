package server

import (
	"net"
	"time"

	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/udp"
	"github.com/morula-engine/morula/net/internal/ws"
)

// serveUDP opens the public address for datagrams too, on another port if need
// be, and returns the way to stop. Without it, everyone plays over TCP.
func (s *Server) serveUDP(public net.Addr) (stop func()) {
	tcp, ok := public.(*net.TCPAddr)
	if !ok {
		return func() {}
	}
	var err error
	if s.udp, err = udp.Listen(&net.UDPAddr{IP: tcp.IP, Port: tcp.Port, Zone: tcp.Zone}, s.lag); err != nil {
		taken := err
		if s.udp, err = udp.Listen(&net.UDPAddr{IP: tcp.IP, Zone: tcp.Zone}, s.lag); err != nil {
			s.log.Warn("UDP play is off", "error", err)
			return func() {}
		}
		s.log.Warn("UDP play is on another port", "port", s.udp.Port(), "error", taken)
	}
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		s.udp.Serve(s.traffic.receivedBytes.Add)
	}()
	return func() {
		_ = s.udp.Close()
		<-stopped
	}
}

// tellPeer keeps the datagrams in line with what the client is about to be told.
func (l *link) tellPeer(message *control.ServerMessage) {
	if welcome := message.GetWelcome(); welcome != nil {
		welcome.Udp = &control.UdpOffer{Port: uint32(l.server.udp.Port()), Token: l.peer.Token()}
	} else if message.GetWorld() != nil {
		l.peer.NewWorld()
	}
}

// addState sends a state in datagrams, if the client asked for that and they can carry it, or else adds it to out.
func (l *link) addState(out *outgoing, u *room.Update) {
	if l.peer == nil {
		out.Add(ws.Message{Data: u.State(&l.baseline)})
		return
	}
	reliable, datagramBytes := l.peer.Send(out.scratch, time.Now(), u.State)
	l.server.traffic.sentBytes.Add(float64(datagramBytes))
	if len(reliable) > 0 {
		out.addScratch(reliable)
	}
}

// startDatagrams lets the client's datagrams reach its seat.
func (l *link) startDatagrams(seat *room.Seat) { l.peer.Start(seat.Offer) }

// seatReason is what the room is told of a connection's end. A seat is not held for a UDP player.
func (l *link) seatReason(reason control.Reason) control.Reason {
	if l.peer != nil {
		return control.Reason_REASON_LEFT
	}
	return reason
}
