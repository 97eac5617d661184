// Package client plays on a Morula server from Go: for bots, load tests and
// clients of your own.
//
// Dial takes a seat. One goroutine then calls Receive, which keeps the World, the
// Lobby and the rest up to date, and only that goroutine may read them. Any
// goroutine may send inputs, speak, or leave. Neither an input nor a state update allocates.
package client

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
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

// Options say who joins, and where. With no destination it is the server's first room.
type Options struct {
	Name, Skin string
	// UDP sends inputs and states in datagrams, whenever those get through.
	UDP bool

	// Room is a destination: a room by name.
	Room string
	// QuickMatch is a destination: any room of this game that has a seat.
	QuickMatch string
	// Create is a destination: a new lobby.
	Create *NewLobby
	// WaitingRoom is a destination that lists lobbies and has chat.
	WaitingRoom bool
	// Resume is a destination: the seat of a dropped Client, by its Token.
	Resume string
}

// NewLobby describes a lobby to create.
type NewLobby struct {
	// Like names the listed room whose game and settings the lobby takes.
	Like  string
	Title string
	// Private keeps it off the list.
	Private bool
}

// Client is one seat in one room.
type Client struct {
	conn  *ws.Conn
	udp   *datagrams // nil unless it was asked for and offered
	start time.Time

	// These belong to the goroutine that receives.
	welcome *control.Welcome
	world   *World
	lobby   Lobby
	pong    []byte
	failure error // why the client, or the server's goodbye, ended the connection

	// With UDP, only the goroutine that sends datagrams uses these.
	mu       sync.Mutex
	sequence uint32 // of the last input sent
	batch    []byte
}

// Dial takes a seat on the server at an http:// or https:// address. The context
// covers only the joining. A server's refusal is a *Problem.
func Dial(ctx context.Context, address string, options Options) (*Client, error) {
	hello, err := options.hello()
	if err != nil {
		return nil, err
	}
	socket, err := route(address, "ws")
	if err != nil {
		return nil, err
	}
	socket.Scheme = map[string]string{"http": "ws", "https": "wss"}[socket.Scheme]
	conn, err := ws.Dial(ctx, socket.String(), ws.Config{MaxMessageBytes: maxMessageBytes, IdleTimeout: serverSilence})
	if err != nil {
		return nil, err
	}
	c := &Client{conn: conn, start: time.Now()}
	if err := c.greet(ctx, hello); err != nil {
		_ = c.Close()
		return nil, fmt.Errorf("join %s: %w", address, err)
	}
	return c, nil
}

func route(address, path string) (*url.URL, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, fmt.Errorf("%q is not an address such as http://localhost:8080", address)
	}
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/"}).JoinPath(u.Path, path), nil
}

func (o Options) hello() (*control.Hello, error) {
	hello := &control.Hello{Version: control.Version, Udp: o.UDP, Profile: &control.Profile{Name: o.Name, Skin: o.Skin}}
	destinations := 0
	if o.Room != "" {
		hello.Destination = &control.Hello_Room{Room: o.Room}
		destinations++
	}
	if o.QuickMatch != "" {
		hello.Destination = &control.Hello_QuickMatch{QuickMatch: o.QuickMatch}
		destinations++
	}
	if o.Create != nil {
		hello.Destination = &control.Hello_Create{Create: &control.NewLobby{Like: o.Create.Like, Title: o.Create.Title, Private: o.Create.Private}}
		destinations++
	}
	if o.WaitingRoom {
		hello.Destination = &control.Hello_WaitingRoom{WaitingRoom: &control.Empty{}}
		destinations++
	}
	if o.Resume != "" {
		hello.Destination = &control.Hello_Resume{Resume: o.Resume}
		destinations++
	}
	if destinations > 1 {
		return nil, errors.New("the options name more than one of Room, QuickMatch, Create, WaitingRoom and Resume")
	}
	return hello, nil
}

func (c *Client) greet(ctx context.Context, hello *control.Hello) error {
	if err := c.request(&control.ClientMessage{Body: &control.ClientMessage_Hello{Hello: hello}}); err != nil {
		return err
	}
	err := c.Receive(ctx, func(Update) bool { return c.welcome == nil })
	if err == nil && c.welcome.GetUdp() != nil {
		return c.startUDP(c.welcome.GetUdp())
	}
	return err
}

// Token resumes this seat after a dropped connection. Keep it secret.
func (c *Client) Token() string { return c.welcome.GetToken() }

// Member returns the client's id in the lobby and the chat.
func (c *Client) Member() int { return int(c.welcome.GetMember()) }

// Room describes the room as it was on joining.
func (c *Client) Room() Room { return roomOf(c.welcome.GetRoom()) }

// Settings returns the room's settings as they were on joining, as encoding/json would.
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
