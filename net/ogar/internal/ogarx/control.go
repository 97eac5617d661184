package ogarx

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/ogar/internal/codec"
	"github.com/morula-engine/morula/net/protocol"
)

// What the server sends.
const (
	opWelcome = iota + 1
	opClear
	opPlayer
	opWorld
	opLeaderboard
	opMinimap
	opDeath

	opChat   = 10
	opNotice = 11
)

// EncodeControl is part of protocol.Codec.
func (c *Client) EncodeControl(out protocol.Sink, message *control.ServerMessage) *control.Problem {
	if welcome := message.GetWelcome(); welcome != nil {
		c.uid = base64.RawURLEncoding.EncodeToString([]byte(welcome.GetToken()))
	}
	news, problem := c.room.Apply(message)
	if problem = cmp.Or(problem, c.room.Fits16Bits(), c.number(news)); problem != nil {
		return problem
	}
	if news.World {
		c.sendWelcome(out)
	}
	for _, line := range news.Lines {
		c.sendLine(out, line)
	}
	for _, player := range news.Roster.GetPlayers() {
		c.sendPlayer(out, core.PlayerID(player.GetId()))
	}
	if message.GetWelcome() != nil {
		out.Send(append(out.Start(), opClear))
	}
	return nil
}

// number keeps the pids in step with the roster.
func (c *Client) number(news codec.Changes) *control.Problem {
	if news.World {
		c.pids.freeAll()
	}
	for _, id := range news.Roster.GetLeft() {
		c.pids.free(core.PlayerID(id))
	}
	for _, player := range news.Roster.GetPlayers() {
		halves := 1
		if c.room.Dual && !player.GetBot() {
			halves = 2
		}
		if !c.pids.give(core.PlayerID(player.GetId()), halves) {
			return codec.Unfit("the room needs more than your client's %d player ids", MaxPids)
		}
	}
	return nil
}

func (c *Client) sendWelcome(out protocol.Sink) {
	le, own := binary.LittleEndian, c.pids.of(c.room.Self)
	m := append(out.Start(), opWelcome, own[0], own[1])
	m = le.AppendUint16(le.AppendUint16(m, uint16(c.room.HalfWidth)), uint16(c.room.HalfHeight))
	out.Send(codec.UTF8.Append(codec.UTF16.Append(m, c.room.Title), c.uid))
}

func (c *Client) sendPlayer(out protocol.Sink, id core.PlayerID) {
	text := codec.UTF16
	for _, pid := range c.pids.of(id) {
		if pid == 0 {
			continue
		}
		m := append(out.Start(), opPlayer, pid, 0)
		if c.room.Teams > 0 { // The protocol has no colours.
			m = text.Part(m, [codec.MaxTeams]string{"red: ", "green: ", "blue: ", "yellow: "}[c.room.Team(id)])
		}
		m = text.Append(m, cmp.Or(c.room.Player(id).GetName(), codec.Unnamed))
		if skin := c.room.Skin(id); skin != "" {
			m = text.Part(text.Part(m, c.skinsURL), skin)
		}
		out.Send(text.End(m))
	}
}

func (c *Client) sendLine(out protocol.Sink, line *control.Chat) {
	if line.GetNotice() != control.Notice_NOTICE_NONE {
		out.Send(c.appendNotice(out.Start(), codec.NoticeText(line)))
		return
	}
	text, m := codec.UTF16, append(out.Start(), opChat)
	if line.GetModerator() {
		m = text.Part(m, "[MOD] ")
	}
	m = text.Part(text.Part(m, codec.Speaker(cmp.Or(line.GetName(), codec.Unnamed))), ": ")
	out.Send(text.Append(m, line.GetText()))
}

// AppendGoodbye is part of protocol.Codec. It says why in the chat, since these clients do not show a close frame's reason.
func (c *Client) AppendGoodbye(dst []byte, goodbye *control.Problem) []byte {
	return c.appendNotice(dst, goodbye.GetText())
}

// Room returns what the client has been told of its room.
func (c *Client) Room() *codec.Room { return &c.room }

func (c *Client) appendNotice(dst []byte, text string) []byte {
	return codec.UTF16.Append(append(dst, opNotice), text)
}
