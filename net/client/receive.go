package client

import (
	"context"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/wire"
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
	// Message is set for UpdateMessage.
	Message core.Message
	// Retracted is set for UpdateRetraction.
	Retracted []int
	// Cause is set for UpdateDisconnected. It is a *Problem if the server said goodbye.
	Cause error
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
	// UpdateWorld replaced the World: a match began, the room restarted, or the seat was resumed.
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
	// UpdateMessage brought one of the game's own messages.
	UpdateMessage
	// UpdateRetraction asks for the chat lines of some members to be removed, after a ban or a mute.
	UpdateRetraction
	// UpdateDisconnected says that the connection is lost, and that the client is trying to resume the seat.
	UpdateDisconnected
	// UpdateResumed says that the seat is back. UpdateWorld and UpdateLobby follow, if the room has them.
	// The ids are the same, but after a restart the World's time starts afresh.
	UpdateResumed
)

// Receive applies the server's messages and calls handle after each. It answers
// the server's pings, so a client that stops receiving is dropped in time.
//
// When the connection drops, the server restarts or the room moves, it tries for
// up to five minutes to resume the seat, unless Options.NoResume is set.
//
// It returns nil when handle returns false, and may then be called again. Any
// error is the end of the client: a *Problem if the server gave a reason ("bad_token"
// if the seat was no longer held), net.ErrClosed after Leave or Close, or the
// context's, whose end drops the connection as Close does.
func (c *Client) Receive(ctx context.Context, handle func(Update) bool) error {
	stop := context.AfterFunc(ctx, func() { _ = c.Close() })
	if c.err == nil {
		c.err = c.receive(handle)
	}
	if c.err != nil {
		c.end()
	}
	if !stop() {
		return context.Cause(ctx)
	}
	return c.err
}

func (c *Client) receive(handle func(Update) bool) error {
	for {
		for len(c.pending) > 0 {
			update := c.pending[0]
			if c.pending = c.pending[1:]; !handle(update) {
				return nil
			}
		}
		if c.outage != nil {
			if err := c.resume(); err != nil {
				return err
			}
			continue
		}
		conn := c.conn.Load()
		err := conn.receive(func(message []byte) (Update, error) { return c.apply(conn, message) }, handle)
		if err == nil || !c.mayResume() || !leavesSeat(err) {
			return err
		}
		c.outage = newOutage(conn, err)
		c.pending = append(c.pending, Update{Kind: UpdateDisconnected, Cause: err})
	}
}

func (c *Client) apply(conn *connection, message []byte) (Update, error) {
	switch {
	case control.IsBinary(message):
		var decoded control.ServerMessage
		if err := control.Binary.Unmarshal(message, &decoded); err != nil {
			return Update{}, err
		}
		return c.applyControl(conn, &decoded), nil
	case wire.OpOf(message) == wire.OpPing:
		return Update{}, conn.answerPing(message)
	case c.world == nil:
		return Update{}, nil
	case conn.udp != nil && wire.OpOf(message) == wire.OpNumberedState:
		return c.applyNumbered(conn, message)
	}
	kind, err := c.world.Apply(message)
	return Update{Kind: kind}, err
}

func (c *Client) applyControl(conn *connection, message *control.ServerMessage) Update {
	switch body := message.GetBody().(type) {
	case *control.ServerMessage_Game:
		return Update{Kind: UpdateMessage, Message: core.Message{Type: body.Game.GetType(), Data: []byte(body.Game.GetData())}}
	case *control.ServerMessage_Retraction:
		return Update{Kind: UpdateRetraction, Retracted: convert(body.Retraction.GetMembers(), func(id uint32) int { return int(id) })}
	case *control.ServerMessage_World:
		if c.world = worldOf(body.World); conn.udp != nil {
			conn.udp.NewWorld()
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
		conn.welcome.Settings = body.Settings
	case *control.ServerMessage_Goodbye:
		conn.failure = problemOf(body.Goodbye)
	}
	return Update{}
}
