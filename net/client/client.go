// Package client plays on a Morula server from Go: for bots, load tests and
// clients of your own.
//
// Dial takes a seat. One goroutine then calls Receive, which keeps the World, the
// Lobby and the rest up to date, and only that goroutine may read them. Any
// goroutine may send inputs, speak, or leave. Neither an input nor a state update allocates.
//
// When the connection drops, the server restarts or the room moves, Receive gets
// the seat back by itself and goes on.
package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"sync/atomic"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/transport/ws"
)

// maxHeldRequests is how many requests wait for a lost connection to come back. It is within a server's burst.
const maxHeldRequests = 16

// ErrDisconnected is the answer to a request that cannot wait until the seat is resumed.
var ErrDisconnected = errors.New("the connection is down")

// Client is one seat in one room.
type Client struct {
	dialer   dialer
	noResume bool
	// life ends with Leave, Close or an error of Receive.
	life context.Context
	end  context.CancelFunc

	// mu guards held, and keeps a new connection from being stored as the client ends.
	mu   sync.Mutex
	conn atomic.Pointer[connection]
	held [][]byte // requests that wait for the next connection

	// These belong to the goroutine that receives.
	world   *World
	lobby   Lobby
	outage  *outage  // nil while connected
	pending []Update // what handle has yet to be told
	err     error    // why Receive ended for good
}

func (c *Client) welcome() *control.Welcome { return c.conn.Load().welcome }

// Token resumes this seat, for Options.Resume. Every resume replaces it. Keep it secret.
func (c *Client) Token() string { return c.welcome().GetToken() }

// Guest returns the player's lasting token, for Options.Guest. Keep it secret.
func (c *Client) Guest() string { return cmp.Or(c.welcome().GetGuest(), c.conn.Load().guest) }

// Member returns the client's id in the lobby and the chat.
func (c *Client) Member() int { return int(c.welcome().GetMember()) }

// Room describes the room as it was on joining, or on the last resume.
func (c *Client) Room() Room { return roomOf(c.welcome().GetRoom()) }

// Settings returns the room's settings, as encoding/json would.
func (c *Client) Settings() map[string]any { return c.welcome().GetSettings().AsMap() }

// History returns the last lines of chat from before the client joined.
func (c *Client) History() []Chat { return convert(c.welcome().GetHistory(), chatOf) }

// World returns the current world. It is nil in the waiting room and until a match starts.
func (c *Client) World() *World { return c.world }

// Lobby returns the state of a match room. Elsewhere its phase is PhaseOpen.
func (c *Client) Lobby() Lobby { return c.lobby }

// Send numbers inputs and sends them as a batch, without waiting. A client should
// make one every Spec.InputMs, and send those it has every Spec.BatchMs.
// While the connection is down, inputs are dropped without an error.
func (c *Client) Send(inputs ...core.Input) error {
	if err := c.conn.Load().sendInputs(inputs); err != nil && !c.mayResume() {
		return err
	}
	return nil
}

func (c *Client) mayResume() bool { return !c.noResume && c.life.Err() == nil }

// Say sends a line of chat. For a moderator's "/login PASSWORD" it sends a proof, and never the password.
//
// While the connection is down, up to 16 lines and other requests wait for the next one.
// More than that, and a login, fail with ErrDisconnected.
func (c *Client) Say(text string) error {
	if password, isLogin := control.CutLogin(text); isLogin {
		proof := control.LoginProof(control.LoginKey(password), c.welcome().GetLoginNonce())
		return c.request(&control.ClientMessage{Body: &control.ClientMessage_Login{Login: proof}})
	}
	return c.request(&control.ClientMessage{Body: &control.ClientMessage_Chat{Chat: text}})
}

// SendMessage sends one of the game's own messages. Its data is JSON text.
func (c *Client) SendMessage(message core.Message) error {
	return c.request(&control.ClientMessage{Body: &control.ClientMessage_Game{Game: &control.GameMessage{Type: message.Type, Data: string(message.Data)}}})
}

// SetProfile changes the name and skin: in an open world, from the next spawn.
func (c *Client) SetProfile(name, skin string) error {
	return c.request(&control.ClientMessage{Body: &control.ClientMessage_Profile{Profile: &control.Profile{Name: name, Skin: skin}}})
}

// SetReady says whether the player is ready for a match, or for another one.
func (c *Client) SetReady(ready bool) error {
	return c.request(&control.ClientMessage{Body: &control.ClientMessage_Ready{Ready: ready}})
}

// ChooseTeam asks for a team or, with 0, gives a spectator a seat on any. In an open world a new World follows.
func (c *Client) ChooseTeam(team core.Team) error {
	return c.request(&control.ClientMessage{Body: &control.ClientMessage_Side{Side: &control.Side{Team: uint32(team)}}})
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
	c.mu.Lock()
	defer c.mu.Unlock()
	switch err := c.conn.Load().Send(ws.Message{Data: data}); {
	case err == nil || c.noResume:
		return err
	case c.life.Err() != nil:
		return net.ErrClosed
	case len(c.held) == maxHeldRequests || message.GetLogin() != nil: // A login's proof is good for one connection.
		return ErrDisconnected
	}
	c.held = append(c.held, data)
	return nil
}

// Leave gives up the seat, without waiting. Receive returns once the server has
// answered. The connection closes within a second in any case. If it is down, the
// seat is freed when its hold runs out.
func (c *Client) Leave() { c.stop().Close(ws.CodeNormal, "") }

// Close drops the connection at once, and the client does not resume. Unless Leave
// came first, the server holds the seat for a while, for Options.Resume.
func (c *Client) Close() error {
	c.stop().Abort()
	return nil
}

// stop ends all resuming, and returns the last connection.
func (c *Client) stop() *connection {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.end()
	return c.conn.Load()
}
