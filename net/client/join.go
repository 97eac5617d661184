package client

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/ticket"
	"github.com/morula-engine/morula/net/internal/ws"
)

// Options say who joins, and where. With no destination it is the server's first room.
type Options struct {
	Name, Skin string
	// UDP sends inputs and states in datagrams, whenever those get through.
	UDP bool
	// Pass is a token from the operator's site, for a server that wants one.
	Pass string
	// Guest is an earlier Client's Guest, to be the same player on the leaderboards.
	Guest string
	// Region is where a gateway looks first for a server.
	Region string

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

// Dial takes a seat on the server, or through the gateway, at an http:// or https:// address.
// The context covers only the joining. A server's refusal is a *Problem.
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
	c, err := reach(ctx, socket.String(), hello)
	if err == nil && c.placement != nil {
		err = errors.New("a gateway led to another gateway")
	}
	if err != nil {
		return nil, fmt.Errorf("join %s: %w", address, err)
	}
	return c, nil
}

// A gateway may name a dead or draining server for a few seconds, and is asked again meanwhile.
const placementPatience, placementRetry = 10 * time.Second, 250 * time.Millisecond

// reach connects to a server, or to the one that a gateway names.
func reach(ctx context.Context, socket string, hello *control.Hello) (*Client, error) {
	for giveUp := time.Now().Add(placementPatience); ; {
		c, err := connect(ctx, socket, hello)
		if err != nil || c.placement == nil {
			return c, err
		}
		hello.SeatTicket = c.placement.GetSeatTicket()
		c, err = connect(ctx, c.placement.GetUrl(), hello)
		problem, refused := errors.AsType[*Problem](err)
		if err == nil || refused && problem.Reason != "shutdown" && problem.Reason != "no_server" || time.Now().After(giveUp) {
			return c, err
		}
		select {
		case <-ctx.Done():
			return nil, err
		case <-time.After(placementRetry):
		}
	}
}

// connect returns a client with a seat, or a closed one with a placement.
func connect(ctx context.Context, socket string, hello *control.Hello) (*Client, error) {
	conn, err := ws.Dial(ctx, socket, ws.Config{MaxMessageBytes: maxMessageBytes, IdleTimeout: serverSilence})
	if err != nil {
		return nil, err
	}
	c := &Client{conn: conn, start: time.Now(), guest: hello.GetGuest()}
	if err = c.greet(ctx, hello); err != nil || c.placement != nil {
		conn.Abort()
	}
	return c, err
}

func route(address, path string) (*url.URL, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, fmt.Errorf("%q is not an address such as http://localhost:8080", address)
	}
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/"}).JoinPath(u.Path, path), nil
}

func (o Options) hello() (*control.Hello, error) {
	hello := &control.Hello{
		Version: control.Version, Udp: o.UDP, Profile: &control.Profile{Name: o.Name, Skin: o.Skin},
		Pass: o.Pass, Guest: o.Guest, Region: o.Region,
	}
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
	if _, err := control.Binary.Marshal(hello); err != nil {
		return nil, fmt.Errorf("the options cannot be sent: %w", err)
	}
	return hello, nil
}

// greet says hello, and proves work if asked to, until there is a welcome or a placement.
func (c *Client) greet(ctx context.Context, hello *control.Hello) error {
	for next := (&control.ClientMessage{Body: &control.ClientMessage_Hello{Hello: hello}}); ; c.challenge = nil {
		_ = c.request(next) // Receive reports the end, with the server's reason
		err := c.Receive(ctx, func(Update) bool { return c.welcome == nil && c.placement == nil && c.challenge == nil })
		switch {
		case err != nil:
			return err
		case c.welcome.GetUdp() != nil:
			return c.startUDP(c.welcome.GetUdp())
		case c.challenge == nil:
			return nil
		}
		proof, err := ticket.Solve(ctx, c.challenge)
		if err != nil {
			return err
		}
		next = &control.ClientMessage{Body: &control.ClientMessage_Proof{Proof: proof}}
	}
}
