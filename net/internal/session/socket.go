package session

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/morula-engine/morula/internal/prefetch"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/transport/ws"
	"github.com/morula-engine/morula/pool"
)

const (
	// maxFlushGap is the most that the time between two flushes counts against a slow client. More is the server's own stall.
	maxFlushGap = 2 * time.Second
	// lingerTime is how long the socket of a protocol.Client with Linger stays open after its goodbye.
	lingerTime = 10 * time.Second
	// After maxEmptyPolls in a row, a socket is left to wake its own goroutine, which by then is cheaper.
	maxEmptyPolls = 20
)

// socket is what the links of all protocols share: one write for each send, and the handling of a client that is behind.
type socket struct {
	manager    *Manager
	conn       *ws.Conn
	maxBacklog atomic.Int64
	goodbye    atomic.Pointer[control.Problem]
	// spoke says that an input has come since the polls stopped.
	spoke      atomic.Bool
	connection *connection

	// The rest belongs to the room.
	emptyPolls int
	queued     []*room.Message
	out        *batch // Held from SendSnapshot to Flush.
	flushedAt  time.Time
	// While the client is behind: for how long, and the bytes that have been added to its backlog.
	behindFor time.Duration
	backlog   int64
}

func (s *socket) base() *socket { return s }

func (s *socket) closed() bool { return s.goodbye.Load() != nil }

// poll reads the client's inputs on the room's goroutine, unless it has long sent none.
func (s *socket) poll(nonBlocking func(ws.Message) bool, now time.Time) {
	switch {
	case s.emptyPolls == maxEmptyPolls && !s.spoke.Load():
	case s.conn.Poll(nonBlocking, now) || s.emptyPolls == maxEmptyPolls:
		s.emptyPolls = 0
	default:
		if s.emptyPolls++; s.emptyPolls == maxEmptyPolls {
			s.spoke.Store(false)
			s.conn.Listen()
		}
	}
}

func (s *socket) noteInput() {
	if !s.spoke.Load() {
		s.spoke.Store(true)
	}
}

// prefetch is the part of room.Prefetcher that all links share.
func (s *socket) prefetch(depth int) {
	if depth == 1 {
		prefetch.Of(s.conn)
		prefetch.Of(s.connection)
	} else {
		s.conn.Prefetch()
	}
}

// tooWide refuses a message that starts a world with more slots than 16 bits can name.
func tooWide(message *room.Message) *control.Problem {
	world := cmp.Or(message.Body.GetWorld(), message.Body.GetWelcome().GetWorld())
	if world.GetSpec().GetSlots() <= pool.NarrowSlots {
		return nil
	}
	return control.Problemf(control.Reason_REASON_VERSION, "this world holds more than your client's %d entities: open the server's own page", pool.NarrowSlots)
}

// takesSnapshot is false while the client is behind. The next snapshot that it gets brings it up to date.
func (s *socket) takesSnapshot() bool {
	if s.conn.Congested() {
		s.manager.Metrics.skippedUpdates.Inc()
		return false
	}
	return true
}

// isBehind comes before the batch of a flush is gathered.
func (s *socket) isBehind() bool { return s.out == nil && s.conn.Congested() }

// gather returns the coming write, after encode has added each queued message to it.
func (s *socket) gather(encode func(*batch, *room.Message)) *batch {
	if s.out == nil {
		s.out = s.manager.batches.get()
	}
	for _, message := range s.queued {
		encode(s.out, message)
	}
	clear(s.queued)
	s.queued = s.queued[:0]
	return s.out
}

// write sends what was gathered, or returns the goodbye for a client that has been behind for too long.
func (s *socket) write(now time.Time, behind bool) (tooSlow *control.Problem) {
	out := s.out
	if behind {
		s.behindFor += min(now.Sub(s.flushedAt), maxFlushGap)
		s.backlog += int64(out.Len())
	} else {
		s.behindFor, s.backlog = 0, 0
	}
	if limit := s.maxBacklog.Load(); limit > 0 && s.backlog > limit || s.behindFor > StallTimeout {
		tooSlow = control.Problemf(control.Reason_REASON_TOO_SLOW, "the connection does not keep up")
	} else if out.Len() > 0 && s.conn.SendBatch(&out.Batch) == nil { // Otherwise the reader hears of it.
		s.manager.Metrics.sentBytes.Add(float64(out.Len()))
	}
	s.out, s.flushedAt = nil, now
	s.manager.batches.put(out)
	return tooSlow
}

// sendClose sends the close frame that follows the goodbye.
func (s *socket) sendClose() {
	goodbye, code := s.goodbye.Load(), ws.CodeNormal
	switch goodbye.GetReason() {
	case control.Reason_REASON_SHUTDOWN:
		code = ws.CodeGoingAway
	case control.Reason_REASON_ROOM_FAILED:
		code = ws.CodeInternal
	case control.Reason_REASON_MALFORMED, control.Reason_REASON_FLOOD, control.Reason_REASON_TOO_SLOW, control.Reason_REASON_VERSION:
		code = ws.CodePolicy
	}
	s.conn.Close(code, goodbye.GetText())
}

// linger drops the client's messages for lingerTime, or until ctx ends, and then closes the connection.
// The socket has no seat by now, so the gate closes it sooner if a newcomer needs its place.
func (s *socket) linger(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, lingerTime)
	defer cancel()
	defer context.AfterFunc(ctx, s.sendClose)()
	s.conn.SetIdleTimeout(0)
	messages := s.conn.NewLimiter(MessagesPerSecond, MessageBurst)
	drop := func(ws.Message) bool {
		if !messages.Allow(time.Now()) {
			cancel()
		}
		return true
	}
	_ = s.conn.Receive(drop)
}

// batch is one write in the making. It is a protocol.Sink.
type batch struct {
	ws.Batch
	scratch []byte
	// text makes Send write text frames.
	text bool
}

func (b *batch) Start() []byte { return b.scratch }

func (b *batch) Send(message []byte) {
	b.Add(ws.Message{Text: b.text, Data: message})
	b.scratch = message[:0]
}

// batchPool lends links their write buffers, so that there is one for each
// thread and not for each client. Unlike a sync.Pool it never lets one go,
// so the tick never allocates another.
type batchPool struct {
	mu   sync.Mutex
	free []*batch
}

func (p *batchPool) get() *batch {
	p.mu.Lock()
	defer p.mu.Unlock()
	last := len(p.free) - 1
	if last < 0 {
		return new(batch)
	}
	out := p.free[last]
	p.free = p.free[:last]
	return out
}

func (p *batchPool) put(out *batch) {
	out.Reset()
	out.text = false
	p.mu.Lock()
	defer p.mu.Unlock()
	p.free = append(p.free, out)
}
