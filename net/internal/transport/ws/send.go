package ws

import (
	"encoding/binary"
	"math/rand/v2"
	"time"

	gobwas "github.com/gobwas/ws"
	"github.com/valyala/bytebufferpool"
)

// Batch gathers a server's messages for one write. The zero value is empty.
// A sender keeps one and reuses it for every connection.
type Batch struct {
	frames bytebufferpool.ByteBuffer
	header [gobwas.MaxHeaderSize]byte
}

// Add copies a message into the batch.
func (b *Batch) Add(m Message) { b.addFrame(m.opCode(), m.Data, false) }

// Len returns the batch's size on the wire.
func (b *Batch) Len() int { return b.frames.Len() }

// Reset empties the batch and keeps its memory.
func (b *Batch) Reset() { b.frames.Reset() }

func (b *Batch) addFrame(op gobwas.OpCode, payload []byte, masked bool) {
	header := gobwas.Header{Fin: true, OpCode: op, Length: int64(len(payload)), Masked: masked}
	if masked {
		// This generator is ChaCha8 with a secret seed, as unpredictable as the RFC asks.
		binary.LittleEndian.PutUint32(header.Mask[:], rand.Uint32())
	}
	_ = gobwas.WriteHeaderBuffer(&b.frames, header, b.header[:]) // a buffer takes everything
	start := len(b.frames.B)
	b.frames.B = append(b.frames.B, payload...)
	if masked {
		gobwas.Cipher(b.frames.B[start:], header.Mask, 0)
	}
}

func (m Message) opCode() gobwas.OpCode {
	if m.Text {
		return gobwas.OpText
	}
	return gobwas.OpBinary
}

const (
	// keptFrameBytes is the most memory that a connection keeps for its own frames.
	keptFrameBytes = 1 << 10
	// slowWrite tells a blocked write from one that its goroutine has yet to make.
	slowWrite = 20 * time.Millisecond
	// maxWaitingPongs may be in a backlog. Of later pings only the last is answered, as the RFC allows.
	maxWaitingPongs = 32
)

// outbox is the sending side of a connection.
type outbox struct {
	single   Batch
	backlog  *bytebufferpool.ByteBuffer // what drain writes next, or nil
	draining bool
	since    time.Time // when draining began
	drain    func()    // Conn.drain, bound once so that starting it allocates nothing
	pongs    int       // in the backlog
	lastPing []byte    // still to be answered, if pongOwed
	pongOwed bool
}

// Send sends one message without waiting. It fails once the connection is ending.
func (c *Conn) Send(m Message) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.cause == nil {
		c.writeFrame(m.opCode(), m.Data)
	}
	return c.cause
}

// SendBatch sends a server's batch in one write, without waiting, and leaves the batch as it is.
func (c *Conn) SendBatch(b *Batch) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.cause == nil && b.Len() > 0 {
		c.write(b.frames.B)
	}
	return c.cause
}

// Congested reports whether earlier messages are still queued because the peer is not reading
// fast enough. A state update sent now would be stale when it arrived.
func (c *Conn) Congested() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.out.draining && (c.direct.raw != nil || time.Since(c.out.since) >= slowWrite)
}

func (c *Conn) ping() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.cause == nil {
		c.writeFrame(gobwas.OpPing, nil)
	}
}

// answerPing keeps a peer that pings, and never reads, from growing the backlog.
func (c *Conn) answerPing(payload []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch out := &c.out; {
	case c.cause != nil:
	case out.pongs == maxWaitingPongs:
		out.lastPing, out.pongOwed = append(out.lastPing[:0], payload...), true
	default:
		if c.writeFrame(gobwas.OpPong, payload); out.backlog != nil {
			out.pongs++
		}
	}
}

// writeFrame needs c.mu.
func (c *Conn) writeFrame(op gobwas.OpCode, payload []byte) {
	single := &c.out.single
	single.Reset()
	single.addFrame(op, payload, c.side.ClientSide())
	c.write(single.frames.B)
	if single.Len() > keptFrameBytes {
		single.frames.B = nil
	}
}

// write needs c.mu.
func (c *Conn) write(frames []byte) {
	if c.secure == nil {
		c.writeBeneath(frames)
	} else if err := c.secure.seal(frames); err != nil {
		c.abortLocked(err)
	}
}

// writeBeneath sends as much as the kernel accepts without blocking, and queues the rest in the backlog. It needs c.mu.
func (c *Conn) writeBeneath(frames []byte) {
	out := &c.out
	if c.direct.raw != nil && !out.draining {
		n, err := c.direct.tryWrite(frames)
		if err != nil {
			c.abortLocked(err)
			return
		}
		if frames = frames[n:]; len(frames) == 0 {
			return
		}
	}
	// One write of any size is let in, so that a big first update cannot end a healthy connection.
	if out.backlog == nil {
		out.backlog = bytebufferpool.Get()
	} else if out.backlog.Len() > c.config.MaxBacklogBytes {
		c.abortLocked(ErrSlow)
		return
	}
	out.backlog.B = append(out.backlog.B, frames...)
	if !out.draining {
		out.draining, out.since = true, time.Now()
		go out.drain()
	}
}

// drain writes the backlog, and lives only while there is one.
func (c *Conn) drain() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.out.backlog != nil {
		if c.out.pongOwed && c.cause == nil {
			if c.writeFrame(gobwas.OpPong, c.out.lastPing); c.aborted {
				break
			}
		}
		backlog := c.out.backlog
		c.out.backlog, c.out.pongs, c.out.pongOwed = nil, 0, false
		c.mu.Unlock()
		_, err := c.beneath.Write(backlog.B)
		bytebufferpool.Put(backlog)
		c.mu.Lock()
		if err != nil {
			c.abortLocked(err)
		}
	}
	c.out.draining = false
	if c.afterFlush != nil {
		c.afterFlush()
	}
}
