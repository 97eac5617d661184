package server

import (
	"context"
	"errors"
	"math"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/net/internal/console"
	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/wire"
	"github.com/morula-engine/morula/net/internal/ws"
)

// session is the reading side of a WebSocket. It is
// the connection's one goroutine.
type session struct {
	life               context.Context
	link               *link
	seat               *room.Seat
	messages, requests *rate.Limiter
	batch              wire.Batch
	pong               []byte
}

func (s *Server) startSession(ctx context.Context, w http.ResponseWriter, r *http.Request) {
	v := s.receive(w, r, s.fleet != nil) // The gateway has checked the page that brings its ticket.
	if v == nil {
		return
	}
	v.dial = s.peers.dialOf(r)
	s.mu.Lock()
	stopping := ctx.Err() != nil
	if !stopping {
		s.sessions.Add(1)
	}
	s.mu.Unlock()
	if stopping {
		v.leave()
		http.Error(w, "the server is stopping", http.StatusServiceUnavailable)
		return
	}
	// The link bounds the backlog, once its room has said by how much.
	conn, err := ws.Upgrade(w, r, ws.Config{
		MaxMessageBytes: room.MaxMessageBytes, MaxBacklogBytes: math.MaxInt32, IdleTimeout: room.HelloTimeout, CloseTimeout: room.CloseTimeout,
	})
	if err != nil {
		s.refused("bad_handshake")
		v.leave()
		s.sessions.Done()
		return
	}
	go func() {
		defer s.sessions.Done()
		s.runSession(ctx, conn, v)
	}()
}

func (s *Server) runSession(ctx context.Context, conn *ws.Conn, v *visitor) {
	s.traffic.connections.Inc()
	defer s.traffic.connections.Dec()
	l := &link{server: s, conn: conn}
	defer context.AfterFunc(ctx, func() {
		l.Close(control.Problemf(control.Reason_REASON_SHUTDOWN, "the server is stopping"))
	})()

	seat, err := s.greet(l, v)
	if l.peer != nil {
		defer l.peer.Close()
	}
	if seat != nil {
		if l.peer != nil {
			l.startDatagrams(seat)
		}
		conn.SetIdleTimeout(room.IdleTimeout)
		err = conn.Receive((&session{
			life: ctx, link: l, seat: seat,
			messages: rate.NewLimiter(room.MessagesPerSecond, room.MessageBurst),
			requests: rate.NewLimiter(room.RequestsPerSecond, room.RequestBurst),
		}).receive)
	}
	reason := endReason(&l.goodbye, err)
	if seat != nil {
		seat.End(l.seatReason(reason))
	}
	v.leave()
	s.traffic.closes.WithLabelValues(reason.Label()).Inc()
	s.log.Debug("a connection ended", "address", v.Address, "reason", reason.Label(), "cause", err)
}

// greet reads the hello and finds a seat. Otherwise it returns why the connection ended.
func (s *Server) greet(l *link, v *visitor) (*room.Seat, error) {
	first, err := l.conn.Read()
	if err != nil {
		return nil, err
	}
	hello, problem := s.peerHello(l, first, v)
	if hello == nil && problem == nil {
		hello, problem = s.ownHello(l, first, v.dial)
	}
	var seat *room.Seat
	if problem == nil {
		seat, problem = s.join(v, hello, l)
	}
	if l.dialect.Load() != nil && problem.GetReason() == control.Reason_REASON_BAD_TOKEN { // Such a client only hints at its old seat.
		hello.Destination = &control.Hello_Room{Room: v.dial.room}
		seat, problem = s.join(v, hello, l)
	}
	if problem != nil {
		l.Close(problem)
		return nil, l.conn.Wait()
	}
	return seat, nil
}

func (s *Server) ownHello(l *link, first ws.Message, dialled dial) (*control.Hello, *control.Problem) {
	l.text.Store(first.Text)
	hello, problem := readHello(l.form(), first.Data)
	if problem != nil {
		return nil, problem
	}
	if hello.GetDestination() == nil {
		hello.Destination = &control.Hello_Room{Room: dialled.room}
	}
	if hello.GetUdp() && s.udp != nil {
		l.peer = s.udp.Register()
	}
	return hello, nil
}

func readHello(form control.Form, first []byte) (*control.Hello, *control.Problem) {
	var request control.ClientMessage
	if form.Unmarshal(first, &request) != nil || request.GetHello() == nil {
		return nil, control.Problemf(control.Reason_REASON_MALFORMED, "the first message must be a hello")
	}
	return request.GetHello(), nil
}

func (s *session) receive(message ws.Message) bool {
	s.link.server.traffic.receivedBytes.Add(float64(len(message.Data)))
	if problem := s.handle(message, time.Now()); problem != nil {
		s.link.Close(problem)
	}
	return true
}

func (s *session) handle(message ws.Message, now time.Time) *control.Problem {
	if d := s.link.dialect.Load(); d != nil {
		return s.handlePeer(d, message, now)
	}
	op, form := wire.OpOf(message.Data), control.Binary
	if message.Text {
		op, form = wire.OpControl, control.JSON
	}
	if !s.messages.AllowN(now, 1) || op != wire.OpInputs && op != wire.OpPong && !s.requests.AllowN(now, 1) {
		return control.Problemf(control.Reason_REASON_FLOOD, "too many messages")
	}
	var err error
	switch op {
	case wire.OpInputs:
		if err = s.batch.Decode(message.Data); err == nil {
			s.seat.Offer(&s.batch, now)
		}
	case wire.OpPing, wire.OpPong:
		err = s.handleStamp(op, message.Data, now)
	case wire.OpControl:
		err = s.handleRequest(form, message.Data)
	default:
		err = errors.New("no message to the server starts like this")
	}
	if err != nil {
		return control.Problemf(control.Reason_REASON_MALFORMED, "a message could not be read: %+.200q", err)
	}
	return nil
}

func (s *session) handleStamp(op wire.Op, message []byte, now time.Time) error {
	stamp, err := wire.DecodeStamp(message)
	switch conn := s.link.conn; {
	case err != nil:
	case op == wire.OpPong:
		if roundTrip, ok := s.link.pings.answered(stamp, now); ok {
			s.seat.SetRoundTrip(roundTrip)
		}
	case !conn.Congested():
		// It cannot wait for the tick's write, which would count as latency.
		s.pong = wire.AppendPong(s.pong[:0], stamp)
		_ = conn.Send(ws.Message{Data: s.pong}) // Receive reports the end.
	}
	return err
}

func (s *session) handleRequest(form control.Form, message []byte) error {
	request := new(control.ClientMessage)
	if err := form.Unmarshal(message, request); err != nil {
		return err
	}
	if request.GetHello() != nil {
		return errors.New("a second hello")
	}
	s.request(request)
	return nil
}

func (s *session) request(request *control.ClientMessage) {
	if console.IsCommand(request.GetChat()) {
		s.link.server.console.Chat(s.life, s.seat, request.GetChat())
	} else {
		s.seat.Request(request)
	}
}

// endReason prefers the goodbye that was said, if any, to what the socket reports.
func endReason(goodbye *atomic.Pointer[control.Problem], err error) control.Reason {
	closed, wasClosed := errors.AsType[*ws.CloseError](err)
	switch {
	case goodbye.Load() != nil:
		return goodbye.Load().GetReason()
	case errors.Is(err, ws.ErrIdle):
		return control.Reason_REASON_IDLE
	case wasClosed && closed.Remote && closed.Code == ws.CodeNormal:
		return control.Reason_REASON_LEFT
	case !wasClosed || closed.Remote:
		return control.Reason_REASON_DROPPED
	case closed.Code == ws.CodeTooBig:
		return control.Reason_REASON_TOO_BIG
	case closed.Code == ws.CodePolicy:
		return control.Reason_REASON_FLOOD
	}
	return control.Reason_REASON_MALFORMED
}
