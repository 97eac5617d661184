package client

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/ticket"
	"github.com/morula-engine/morula/net/internal/transport/ws"
	"github.com/morula-engine/morula/net/internal/wire"
)

const (
	maxMessageBytes = 8 << 20
	// serverSilence is far longer than the time between a server's pings.
	serverSilence = time.Minute
)

var errBadMessage = errors.New("bad message from the server")

// connection is one WebSocket that has been welcomed, with its datagrams. A resume replaces it.
type connection struct {
	*ws.Conn
	udp     *datagrams // nil unless it was asked for and offered
	url     string
	start   time.Time
	guest   string // as the hello gave it
	welcome *control.Welcome

	// These belong to the goroutine that receives.
	pong    []byte
	failure error // why the client, or the server's goodbye, ended the connection

	// With UDP, only the goroutine that sends datagrams uses these.
	mu       sync.Mutex
	sequence uint32 // of the last input sent
	batch    []byte
}

// connect returns a connection with a seat, or a gateway's placement.
func connect(ctx context.Context, socket string, hello *control.Hello) (*connection, *control.Placement, error) {
	conn, err := ws.Dial(ctx, socket, ws.Config{MaxMessageBytes: maxMessageBytes, IdleTimeout: serverSilence})
	if err != nil {
		return nil, nil, err
	}
	c := &connection{Conn: conn, url: socket, start: time.Now(), guest: hello.GetGuest()}
	stop := context.AfterFunc(ctx, conn.Abort)
	answer, err := c.greet(ctx, hello)
	if !stop() {
		err = context.Cause(ctx)
	}
	if c.welcome = answer.GetWelcome(); err == nil && c.welcome.GetUdp() != nil {
		err = c.startUDP(c.welcome.GetUdp())
	}
	switch {
	case err != nil:
		conn.Abort()
		return nil, nil, err
	case c.welcome == nil:
		conn.Abort()
		return nil, answer.GetPlacement(), nil
	}
	return c, nil, nil
}

// greet says hello, and proves work if asked to, until there is a welcome or a placement.
func (c *connection) greet(ctx context.Context, hello *control.Hello) (*control.ServerMessage, error) {
	c.say(&control.ClientMessage{Body: &control.ClientMessage_Hello{Hello: hello}})
	for {
		message, err := c.Read()
		if err != nil {
			return nil, fmt.Errorf("connection lost: %w", err)
		} else if !control.IsBinary(message.Data) {
			continue
		}
		answer := new(control.ServerMessage)
		if err := control.Binary.Unmarshal(message.Data, answer); err != nil {
			return nil, fmt.Errorf("%w: %w", errBadMessage, err)
		}
		switch body := answer.GetBody().(type) {
		case *control.ServerMessage_Welcome, *control.ServerMessage_Placement:
			return answer, nil
		case *control.ServerMessage_Goodbye:
			return nil, problemOf(body.Goodbye)
		case *control.ServerMessage_Challenge:
			proof, err := ticket.Solve(ctx, body.Challenge)
			if err != nil {
				return nil, err
			}
			c.say(&control.ClientMessage{Body: &control.ClientMessage_Proof{Proof: proof}})
		}
	}
}

// say sends a message of the handshake. If that fails, the next Read says why.
func (c *connection) say(message *control.ClientMessage) {
	if data, err := control.Binary.Marshal(message); err == nil { // Options.hello has checked the texts.
		_ = c.Send(ws.Message{Data: data})
	}
}

func (c *connection) sendInputs(inputs []core.Input) error {
	if c.udp != nil {
		select {
		case <-c.Done():
			return net.ErrClosed
		default:
			c.udp.Queue(inputs)
			return nil
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	first := c.sequence + 1
	c.sequence += uint32(len(inputs))
	return c.sendBatches(first, inputs)
}

func (c *connection) sendBatches(first uint32, inputs []core.Input) error {
	for len(inputs) > 0 {
		count := min(len(inputs), wire.MaxInputs)
		batch := wire.Batch{First: first, StampMs: c.clockMs(), Inputs: inputs[:count]}
		c.batch = batch.Append(c.batch[:0])
		if err := c.Send(ws.Message{Data: c.batch}); err != nil {
			return err
		}
		first, inputs = first+uint32(count), inputs[count:]
	}
	return nil
}

func (c *connection) clockMs() uint32 { return uint32(time.Since(c.start).Milliseconds()) }

func (c *connection) answerPing(message []byte) error {
	stamp, err := wire.DecodeStamp(message)
	if err == nil {
		c.pong = wire.AppendPong(c.pong[:0], stamp)
		_ = c.Send(ws.Message{Data: c.pong}) // receive reports the end
	}
	return err
}

// applyFunc applies one message from the server, and says what it changed.
type applyFunc func(message []byte) (Update, error)

// receive returns nil when handle returns false, and otherwise why the connection ended.
func (c *connection) receive(apply applyFunc, handle func(Update) bool) error {
	var err error
	if c.udp != nil {
		err = c.receiveBoth(apply, handle)
	} else {
		err = c.Receive(func(m ws.Message) bool {
			update, ok := c.take(apply, m.Data)
			return !ok || handle(update)
		})
	}
	if err == nil {
		return nil
	}
	if c.failure != nil {
		return c.failure
	}
	if closed, ok := errors.AsType[*ws.CloseError](err); ok && !closed.Remote {
		if closed.Code == ws.CodeNormal {
			return net.ErrClosed
		}
		return fmt.Errorf("%w: %w", errBadMessage, err)
	}
	return fmt.Errorf("connection lost: %w", err)
}

// take applies a message. After a failure there is nothing more to show, and the connection soon ends.
func (c *connection) take(apply applyFunc, message []byte) (update Update, ok bool) {
	update, err := apply(message)
	if err != nil {
		c.failure = fmt.Errorf("%w: %w", errBadMessage, err)
		c.Close(ws.CodeBadData, err.Error())
	}
	update.Bytes = len(message)
	return update, c.failure == nil
}
