package client

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
)

// Options say who joins, and where. With no destination it is the server's first listed room.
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
	// NoResume makes Receive return when the connection ends, where it would otherwise resume the seat.
	NoResume bool
	// SkipUnchanged spares the client the states that would say nothing but the time, for up to half a second.
	SkipUnchanged bool
	// Agent marks the player as a program. Others see the mark, and its results stay off the leaderboards.
	Agent bool
	// Spectate watches with no seat. World.Self is then 0.
	Spectate bool
	// Party is a code that friends share, to be placed in one room and on one team.
	Party string
	// Password opens a room that has one.
	Password string
	// Team is "red", "green", "blue" or "yellow" in a room that has teams. Beyond that, it and GameOptions are for the game.
	Team        string
	GameOptions map[string]string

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
	// Mode is empty for that room's. Settings change it, within the operator's bounds, in a private room.
	Mode     string
	Settings core.Values
	// Matches gives a private room of an open-world game a lobby, matches and results.
	Matches bool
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
	c := &Client{dialer: dialer{entry: socket.String(), hello: hello}, noResume: options.NoResume}
	conn, err := c.dialer.join(ctx)
	if err != nil {
		return nil, fmt.Errorf("join %s: %w", address, err)
	}
	c.life, c.end = context.WithCancel(context.WithoutCancel(ctx))
	c.adopt(conn)
	return c, nil
}

// joinPatience is how long a join is tried again: a server may be restarting, or a gateway may name a dead one.
const joinPatience = 10 * time.Second

// dialer opens a client's connections.
type dialer struct {
	// entry is the WebSocket of the server or gateway that was dialled.
	entry string
	// hello is the first connection's.
	hello *control.Hello
}

// join opens the first connection.
func (d *dialer) join(ctx context.Context) (*connection, error) {
	socket, restarting := d.entry, false
	for began := time.Now(); ; {
		conn, placed, err := reach(ctx, socket, d.hello)
		if err == nil {
			return conn, nil
		}
		again := placed || restarting
		if problem, refused := errors.AsType[*Problem](err); refused {
			restarting = problem.resumable
			again = restarting || placed && (problem.Reason == "shutdown" || problem.Reason == "no_server")
			if problem.url != "" && d.hello.GetResume() != "" {
				socket = problem.url
			}
		}
		if !again || time.Since(began) > joinPatience || !backOff(ctx, began, minJoinRetry) {
			return nil, err
		}
	}
}

// reach connects to a server, or to the one that a gateway names. placed says that a gateway named one.
func reach(ctx context.Context, socket string, hello *control.Hello) (conn *connection, placed bool, err error) {
	conn, placement, err := connect(ctx, socket, hello)
	if placement == nil {
		return conn, false, err
	}
	hello = proto.CloneOf(hello)
	hello.SeatTicket = placement.GetSeatTicket()
	if conn, placement, err = connect(ctx, placement.GetUrl(), hello); placement != nil {
		return nil, false, errors.New("a gateway led to another gateway")
	}
	return conn, true, err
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
		Version: control.Version, WideStates: true, SkipUnchanged: o.SkipUnchanged, Udp: o.UDP, Profile: &control.Profile{Name: o.Name, Skin: o.Skin},
		Pass: o.Pass, Guest: o.Guest, Region: o.Region, Team: o.Team, Options: o.GameOptions,
		Agent: o.Agent, Spectate: o.Spectate, Party: o.Party, Password: o.Password,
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
		asked := o.Create
		settings, err := structpb.NewStruct(asked.Settings)
		if err != nil {
			return nil, fmt.Errorf("the new room's settings: %w", err)
		}
		hello.Destination = &control.Hello_Create{Create: &control.NewLobby{
			Like: asked.Like, Title: asked.Title, Private: asked.Private, Mode: asked.Mode, Settings: settings, Matches: asked.Matches,
		}}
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
