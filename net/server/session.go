package server

import (
	"context"
	"errors"
	"math"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/wire"
	"github.com/morula-engine/morula/net/internal/ws"
)

// session is the reading side of a WebSocket that speaks our own protocol. It
// is the connection's one goroutine.
type session struct {
	link               *link
	seat               *room.Seat
	messages, requests *rate.Limiter
	batch              wire.Batch
	pong               []byte
}

func (s *Server) startSession(ctx context.Context, w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	stopping := ctx.Err() != nil
	if !stopping {
		s.sessions.Add(1)
	}
	s.mu.Unlock()
	if stopping {
		http.Error(w, "the server is stopping", http.StatusServiceUnavailable)
		return
	}
	// The link bounds the backlog, once its room has said by how much.
	conn, err := ws.Upgrade(w, r, ws.Config{
		MaxMessageBytes: room.MaxMessageBytes, MaxBacklogBytes: math.MaxInt32, IdleTimeout: room.HelloTimeout, CloseTimeout: room.CloseTimeout,
	})
	if err != nil {
		s.sessions.Done()
		return
	}
	go func() {
		defer s.sessions.Done()
		s.runSession(ctx, conn)
	}()
}

func (s *Server) runSession(ctx context.Context, conn *ws.Conn) {
	s.traffic.connections.Inc()
	defer s.traffic.connections.Dec()
	l := &link{server: s, conn: conn}
	defer context.AfterFunc(ctx, func() {
		l.Close(control.Problemf(control.Reason_REASON_SHUTDOWN, "the server is stopping"))
	})()

	seat, err := s.greet(l)
	if l.peer != nil {
		defer l.peer.Close()
	}
	if seat != nil {
		if l.peer != nil {
			l.peer.Start(seat.Offer)
		}
		conn.SetIdleTimeout(room.IdleTimeout)
		err = conn.Receive((&session{
			link: l, seat: seat,
			messages: rate.NewLimiter(room.MessagesPerSecond, room.MessageBurst),
			requests: rate.NewLimiter(room.RequestsPerSecond, room.RequestBurst),
		}).receive)
	}
	reason := endReason(&l.goodbye, err)
	if seat != nil {
		seat.End(reason)
	}
	s.traffic.closes.WithLabelValues(reasonLabel(reason)).Inc()
	s.log.Debug("a connection ended", "address", conn.RemoteAddr(), "reason", reasonLabel(reason), "cause", err)
}

// greet reads the hello and finds a seat. Otherwise it returns why the connection ended.
func (s *Server) greet(l *link) (*room.Seat, error) {
	first, err := l.conn.Read()
	if err != nil {
		return nil, err
	}
	l.text.Store(first.Text)
	var request control.ClientMessage
	problem := control.Problemf(control.Reason_REASON_MALFORMED, "the first message must be a hello")
	if l.form().Unmarshal(first.Data, &request) == nil && request.GetHello() != nil {
		if request.GetHello().GetUdp() && s.udp != nil {
			l.peer = s.udp.Register()
		}
		var seat *room.Seat
		if seat, problem = s.hub.Join(request.GetHello(), l, room.Caller{}); problem == nil {
			l.maxBacklog.Store(int64(seat.Backlog()))
			return seat, nil
		}
	}
	l.Close(problem)
	return nil, l.conn.Wait()
}

func (s *session) receive(message ws.Message) bool {
	s.link.server.traffic.receivedBytes.Add(float64(len(message.Data)))
	if problem := s.handle(message, time.Now()); problem != nil {
		s.link.Close(problem)
	}
	return true
}

func (s *session) handle(message ws.Message, now time.Time) *control.Problem {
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
	s.seat.Request(request)
	return nil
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
