package udp

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/wire"
)

// maxPending bounds the unacknowledged inputs that are kept once the control connection has taken them.
const maxPending = 1024

// Client is the player's side. One goroutine may Read, one may Apply and call
// NewWorld, and one may Flush. Any may Queue.
type Client struct {
	conn  net.Conn
	token token

	datagram [MaxDatagramBytes + 1]byte
	parts    assembly
	states   history
	scratch  []byte

	mu      sync.Mutex
	report  report
	heardAt time.Time
	// pending has the unacknowledged inputs, numbered from first. The control
	// connection has taken the first reliable of them.
	pending      []core.Input
	first        uint32
	reliable     int
	waitingSince time.Time // for an input to be acknowledged
}

// NewClient plays through a connected socket, with the token that the server offered.
func NewClient(conn net.Conn, secret []byte) (*Client, error) {
	if len(secret) != len(token{}) {
		return nil, fmt.Errorf("the UDP token has %d bytes, not %d", len(secret), len(token{}))
	}
	return &Client{conn: conn, token: token(secret), report: report{token: token(secret)}, first: 1}, nil
}

// Close closes the socket.
func (c *Client) Close() error { return c.conn.Close() }

// Hearing reports whether the server's datagrams arrive.
func (c *Client) Hearing() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Since(c.heardAt) < silence
}

// Read returns the next whole state as a wire.OpNumberedState message, which is
// good until the next call. It fails only after Close: a refused port is just silence.
func (c *Client) Read() ([]byte, error) {
	for {
		n, err := c.conn.Read(c.datagram[:])
		if errors.Is(err, net.ErrClosed) {
			return nil, err
		}
		if message := c.hear(c.datagram[:n]); message != nil {
			return message, nil
		}
	}
}

func (c *Client) hear(data []byte) (message []byte) {
	if len(data) < replyHeaderBytes || binary.LittleEndian.Uint32(data) != c.token.tag() {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.heardAt = time.Now()
	if len(data) == challengeBytes && data[replyHeaderBytes-1] == 0 {
		c.report.proof = binary.LittleEndian.Uint64(data[replyHeaderBytes:])
		return nil
	}
	return c.parts.add(data)
}

// Apply decodes a wire.OpNumberedState message, however it came. The state is
// nil if the message was late or overtook its base, and else good until the next one.
func (c *Client) Apply(message []byte) (*wire.State, error) {
	held, err := c.states.apply(message)
	if held == nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.report.state = held.number
	// The server's count of inputs has 16 bits.
	if done := int(uint16(held.Ack.Sequence - c.first + 1)); done > 0 && done <= len(c.pending) {
		c.forget(done)
		c.waitingSince = time.Now()
	}
	return &held.State, nil
}

// NewWorld drops the last world's states and inputs.
func (c *Client) NewWorld() {
	c.states.release(len(c.states.held))
	c.mu.Lock()
	defer c.mu.Unlock()
	c.forget(len(c.pending))
}

func (c *Client) forget(count int) {
	c.pending = c.pending[:copy(c.pending, c.pending[count:])]
	c.first, c.reliable = c.first+uint32(count), max(c.reliable-count, 0)
}

// Queue numbers inputs, from 1, and keeps them until they are acknowledged.
func (c *Client) Queue(inputs []core.Input) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.pending) == 0 {
		c.waitingSince = time.Now()
	}
	c.pending = append(c.pending, inputs...)
}

// Flush sends a datagram, and is to be called every SendEvery. When datagrams do
// not get through, it also hands each input, once, to the control connection.
//
// A server skips to the newest input that it hears of. So either way a batch
// starts at or before the first input that might not have arrived.
func (c *Client) Flush(now time.Time, stampMs uint32, sendReliably func(first uint32, inputs []core.Input)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	r := &c.report
	if now.Sub(c.heardAt) >= silence {
		r.proof = 0
	}
	stuck := r.proof == 0 || len(c.pending) > wire.MaxInputs || now.Sub(c.waitingSince) >= inputPatience
	if stuck && c.reliable < len(c.pending) {
		sendReliably(c.first+uint32(c.reliable), c.pending[c.reliable:])
		c.reliable = len(c.pending)
		c.forget(max(len(c.pending)-maxPending, 0))
	}
	r.sequence++
	r.batch = r.batch[:0]
	if len(c.pending) > 0 {
		batch := wire.Batch{First: c.first, StampMs: stampMs, Inputs: c.pending[:min(len(c.pending), wire.MaxInputs)]}
		r.batch = batch.Append(r.batch)
	}
	c.scratch = r.append(c.scratch[:0])
	_, _ = c.conn.Write(c.scratch) // one more way to be lost
}
