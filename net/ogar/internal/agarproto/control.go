package agarproto

import (
	"cmp"
	"encoding/binary"
	"math"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/ogar/internal/codec"
	"github.com/morula-engine/morula/net/protocol"
)

// What the server sends, beside opChat and opStats.
const (
	opWorld       = 16
	opCamera      = 17
	opClear       = 18
	opDisown      = 20
	opOwn         = 32
	opTextBoard   = 48
	opLeaderboard = 49
	opPie         = 50
	opRows        = 51
	opNewRows     = 53
	opBorder      = 64
)

const (
	chatFromServer    = 0x80
	chatFromModerator = 0x20

	// serverName must hold "OgarII", or Cigar2 never asks for stats.
	serverName = "Morula, for OgarII's clients"
)

// viewer is the part of a Client that belongs to the room.
type viewer struct {
	room  codec.Room
	sight codec.View
	// odd holds the slots whose present holder has the odd id of the slot's two.
	odd codec.Slots
	// renamed has the players whose name or skin may have changed since the last snapshot.
	renamed []core.PlayerID
	// repaint is set until the client has been given every moving cell's colour again.
	repaint bool
	// menuHeld is set while the client has been made to believe that it has a cell.
	menuHeld bool
	border   float32
	hue      uint16
}

// EncodeControl is part of protocol.Codec.
func (c *Client) EncodeControl(out protocol.Sink, message *control.ServerMessage) *control.Problem {
	news, problem := c.room.Apply(message)
	if c.version < wideVersion {
		problem = cmp.Or(problem, c.room.Fits16Bits())
	}
	if problem != nil {
		return problem
	}
	if message.GetWelcome() != nil {
		out.Send(append(out.Start(), opClear))
	}
	if news.World {
		out.Send(c.text.Append(binary.LittleEndian.AppendUint32(c.appendBorder(out.Start(), 1), c.modeNumber()), serverName))
	} else {
		for _, player := range news.Roster.GetPlayers() {
			c.renamed = append(c.renamed, core.PlayerID(player.GetId()))
		}
	}
	c.repaint = c.repaint || message.GetSettings() != nil
	for _, line := range news.Lines {
		out.Send(c.appendLine(out.Start(), line))
	}
	return nil
}

// modeNumber is as MultiOgarII has it.
func (c *Client) modeNumber() uint32 {
	switch {
	case c.room.Teams > 0:
		return 1
	case c.room.Rainbow:
		return 3
	}
	return 0
}

func (c *Client) appendBorder(m []byte, share float32) []byte {
	c.border, m = share, append(m, opBorder)
	x, y := float64(share*c.room.HalfWidth), float64(share*c.room.HalfHeight)
	for _, edge := range [...]float64{-x, -y, x, y} {
		m = binary.LittleEndian.AppendUint64(m, math.Float64bits(edge))
	}
	return m
}

func (c *Client) appendLine(m []byte, line *control.Chat) []byte {
	if line.GetNotice() != control.Notice_NOTICE_NONE {
		return c.appendNotice(m, codec.NoticeText(line))
	}
	var flags byte
	if line.GetModerator() {
		flags = chatFromModerator
	}
	m = c.playerColour(core.PlayerID(line.GetPlayer())).append(append(m, opChat, flags))
	return c.text.Append(c.text.Append(m, codec.Speaker(cmp.Or(line.GetName(), codec.Unnamed))), line.GetText())
}

// AppendGoodbye is part of protocol.Codec. It says why in the chat, since these clients do not show a close frame's reason.
func (c *Client) AppendGoodbye(dst []byte, goodbye *control.Problem) []byte {
	return c.appendNotice(dst, goodbye.GetText())
}

// Room returns what the client has been told of its room.
func (c *Client) Room() *codec.Room { return &c.room }

func (c *Client) appendNotice(dst []byte, text string) []byte {
	return c.text.Append(c.text.Append(grey.append(append(dst, opChat, chatFromServer)), "SERVER"), text)
}
