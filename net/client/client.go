// Package client plays on a Morula server from Go: for bots, load tests and
// clients of your own.
//
// Dial takes a seat. One goroutine then calls Receive, which keeps the World, the
// Lobby and the rest up to date, and only that goroutine may read them. Any
// goroutine may send inputs, speak, or leave. Neither an input nor a state update allocates.
package client

import (
	"cmp"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/wire"
	"github.com/morula-engine/morula/net/internal/ws"
)

const (
	maxMessageBytes = 8 << 20
	// serverSilence is far longer than the time between a server's pings.
	serverSilence = time.Minute
)

// Client is one seat in one room.
type Client struct {
	conn  *ws.Conn
	udp   *datagrams // nil unless it was asked for and offered
	start time.Time
	guest string // as the hello gave it

	// These belong to the goroutine that receives.
	welcome   *control.Welcome
	placement *control.Placement
	challenge *control.Challenge
	world     *World
	lobby     Lobby
	pong      []byte
	failure   error // why the client, or the server's goodbye, ended the connection

	// With UDP, only the goroutine that sends datagrams uses these.
	mu       sync.Mutex
	sequence uint32 // of the last input sent
	batch    []byte
}

// Token resumes this seat after a dropped connection, unless it played over UDP. Keep it secret.
func (c *Client) Token() string { return c.welcome.GetToken() }

// Guest returns the player's lasting token, for Options.Guest. Keep it secret.
func (c *Client) Guest() string { return cmp.Or(c.welcome.GetGuest(), c.guest) }

// Member returns the client's id in the lobby and the chat.
func (c *Client) Member() int { return int(c.welcome.GetMember()) }

// Room describes the room as it was on joining.
func (c *Client) Room() Room { return roomOf(c.welcome.GetRoom()) }

// Settings returns the room's settings, as encoding/json would.
func (c *Client) Settings() map[string]any { return c.welcome.GetSettings().AsMap() }

// History returns the last lines of chat from before the client joined.
func (c *Client) History() []Chat { return convert(c.welcome.GetHistory(), chatOf) }

// World returns the current world. It is nil in the waiting room and until a match starts.
func (c *Client) World() *World { return c.world }

// Lobby returns the state of a match room. Elsewhere its phase is PhaseOpen.
func (c *Client) Lobby() Lobby { return c.lobby }

// Send numbers inputs and sends them as a batch, without waiting. A client should
// make one every Spec.InputMs, and send those it has every Spec.BatchMs.
func (c *Client) Send(inputs ...core.Input) error {
	if c.udp != nil {
		select {
		case <-c.conn.Done():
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

func (c *Client) sendBatches(first uint32, inputs []core.Input) error {
	for len(inputs) > 0 {
		count := min(len(inputs), wire.MaxInputs)
		batch := wire.Batch{First: first, StampMs: c.clockMs(), Inputs: inputs[:count]}
		c.batch = batch.Append(c.batch[:0])
		if err := c.conn.Send(ws.Message{Data: c.batch}); err != nil {
			return err
		}
		first, inputs = first+uint32(count), inputs[count:]
	}
	return nil
}

func (c *Client) clockMs() uint32 { return uint32(time.Since(c.start).Milliseconds()) }

// Say sends a line of chat.
func (c *Client) Say(text string) error {
	return c.request(&control.ClientMessage{Body: &control.ClientMessage_Chat{Chat: text}})
}

// SetProfile changes the name and skin: in an open world, from the next spawn.
func (c *Client) SetProfile(name, skin string) error {
	return c.request(&control.ClientMessage{Body: &control.ClientMessage_Profile{Profile: &control.Profile{Name: name, Skin: skin}}})
}

// SetReady says whether the player is ready for a match, or for another one.
func (c *Client) SetReady(ready bool) error {
	return c.request(&control.ClientMessage{Body: &control.ClientMessage_Ready{Ready: ready}})
}

// StartMatch starts the match, if the player is the host of a game whose host starts it.
func (c *Client) StartMatch() error {
	return c.request(&control.ClientMessage{Body: &control.ClientMessage_Start{Start: &control.Empty{}}})
}

// EndMatch ends the match early, if the player is the host.
func (c *Client) EndMatch() error {
	return c.request(&control.ClientMessage{Body: &control.ClientMessage_End{End: &control.Empty{}}})
}

func (c *Client) request(message *control.ClientMessage) error {
	data, err := control.Binary.Marshal(message)
	if err != nil {
		return fmt.Errorf("encode a request: %w", err)
	}
	return c.conn.Send(ws.Message{Data: data})
}

// Leave gives up the seat, without waiting. Receive returns once the server has
// answered. The connection closes within a second in any case.
func (c *Client) Leave() { c.conn.Close(ws.CodeNormal, "") }

// Close drops the connection at once. Unless Leave came first, the server holds
// the seat for a while, for Options.Resume.
func (c *Client) Close() error {
	c.conn.Abort()
	return nil
}
