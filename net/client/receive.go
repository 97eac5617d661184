package client

import (
	"context"
	"errors"
	"fmt"
	"net"

	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/wire"
	"github.com/morula-engine/morula/net/internal/ws"
)

// Update is one message from the server, after it has been applied.
type Update struct {
	Kind UpdateKind
	// Bytes is the size of the message.
	Bytes int

	// Chat is set for UpdateChat.
	Chat Chat
	// Rooms is set for UpdateRooms.
	Rooms []Room
	// Refusal is set for UpdateRefusal.
	Refusal *Problem
	// Saved is set for UpdateSaved.
	Saved Saved
}

// UpdateKind says what a message changed. Later versions may add kinds.
type UpdateKind uint8

const (
	// UpdateOther changed nothing that shows, as a ping does not.
	UpdateOther UpdateKind = iota
	// UpdateState changed the World's entities, view and own state.
	UpdateState
	// UpdateBoards changed the World's leaderboard or minimap.
	UpdateBoards
	// UpdatePlayers changed the World's names.
	UpdatePlayers
	// UpdateWorld replaced the World: a match began, or the room restarted.
	UpdateWorld
	// UpdateLobby changed the Lobby.
	UpdateLobby
	// UpdateChat brought a line of chat or a notice.
	UpdateChat
	// UpdateRooms brought the waiting room's list.
	UpdateRooms
	// UpdateRefusal says that a request was not carried out.
	UpdateRefusal
	// UpdateSaved says what became of the player's score on the lasting leaderboard.
	UpdateSaved
)

// Receive applies the server's messages and calls handle after each. It answers
// the server's pings, so a client that stops receiving is dropped in time.
//
// It returns nil when handle returns false, and may then be called again. Any
// error is the end of the connection: a *Problem if the server gave a reason,
// net.ErrClosed after Leave or Close, or the context's, whose end drops it as Close does.
func (c *Client) Receive(ctx context.Context, handle func(Update) bool) error {
	stop := context.AfterFunc(ctx, c.conn.Abort)
	var err error
	if c.udp != nil {
		err = c.receiveBoth(handle)
	} else {
		err = c.conn.Receive(func(m ws.Message) bool {
			update, ok := c.take(m.Data)
			return !ok || handle(update)
		})
	}
	if !stop() {
		return context.Cause(ctx)
	}
	if err == nil {
		return nil
	}
	if c.failure != nil {
		return c.failure
	}
	if closed, ok := errors.AsType[*ws.CloseError](err); ok && closed.Code == ws.CodeNormal && !closed.Remote {
		return net.ErrClosed
	}
	return fmt.Errorf("connection lost: %w", err)
}

// take applies a message. After a failure there is nothing more to show, and the connection soon ends.
func (c *Client) take(message []byte) (update Update, ok bool) {
	update, err := c.apply(message)
	if err != nil {
		c.failure = fmt.Errorf("bad message from the server: %w", err)
		c.conn.Close(ws.CodeBadData, err.Error())
	}
	update.Bytes = len(message)
	return update, c.failure == nil
}

func (c *Client) apply(message []byte) (Update, error) {
	switch {
	case control.IsBinary(message):
		var decoded control.ServerMessage
		if err := control.Binary.Unmarshal(message, &decoded); err != nil {
			return Update{}, err
		}
		return c.applyControl(&decoded), nil
	case wire.OpOf(message) == wire.OpPing:
		stamp, err := wire.DecodeStamp(message)
		if err == nil {
			c.pong = wire.AppendPong(c.pong[:0], stamp)
			_ = c.conn.Send(ws.Message{Data: c.pong}) // Receive reports the end
		}
		return Update{}, err
	case c.world == nil:
		return Update{}, nil
	case c.udp != nil && wire.OpOf(message) == wire.OpNumberedState:
		return c.applyNumbered(message)
	}
	kind, err := c.world.Apply(message)
	return Update{Kind: kind}, err
}

func (c *Client) applyControl(message *control.ServerMessage) Update {
	switch body := message.GetBody().(type) {
	case *control.ServerMessage_Welcome:
		c.welcome, c.lobby = body.Welcome, lobbyOf(body.Welcome.GetLobby())
		if world := body.Welcome.GetWorld(); world != nil {
			c.world = worldOf(world)
		}
	case *control.ServerMessage_World:
		if c.world = worldOf(body.World); c.udp != nil {
			c.udp.NewWorld()
		}
		return Update{Kind: UpdateWorld}
	case *control.ServerMessage_Roster:
		if c.world != nil {
			c.world.changePlayers(body.Roster.GetPlayers(), body.Roster.GetLeft())
			return Update{Kind: UpdatePlayers}
		}
	case *control.ServerMessage_Chat:
		return Update{Kind: UpdateChat, Chat: chatOf(body.Chat)}
	case *control.ServerMessage_Lobby:
		c.lobby = lobbyOf(body.Lobby)
		return Update{Kind: UpdateLobby}
	case *control.ServerMessage_Directory:
		return Update{Kind: UpdateRooms, Rooms: convert(body.Directory.GetRooms(), roomOf)}
	case *control.ServerMessage_Refusal:
		return Update{Kind: UpdateRefusal, Refusal: problemOf(body.Refusal)}
	case *control.ServerMessage_Saved:
		return Update{Kind: UpdateSaved, Saved: Saved{Score: body.Saved.GetScore(), Failed: body.Saved.GetFailed()}}
	case *control.ServerMessage_Settings:
		if c.welcome != nil {
			c.welcome.Settings = body.Settings
		}
	case *control.ServerMessage_Challenge:
		c.challenge = body.Challenge
	case *control.ServerMessage_Placement:
		c.placement = body.Placement
	case *control.ServerMessage_Goodbye:
		c.failure = problemOf(body.Goodbye)
	}
	return Update{}
}
