package agarproto

import (
	"cmp"
	"encoding/binary"
	"strconv"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/ogar/internal/codec"
	"github.com/morula-engine/morula/net/protocol"
)

const (
	rowNamed = 2
	rowOwn   = 8

	// In a round of teams, the countdown takes the place of the pie for so many seconds.
	lastSeconds = 10
)

// sendBoard sends the teams' pie, the round as text, or the leaders. A client shows one at a time.
func (c *Client) sendBoard(out protocol.Sink, snapshot *protocol.Snapshot) {
	own := &c.sight.Own
	calm := own.Phase == 0 || own.Phase == cells.RoundPlaying && (own.SecondsLeft == 0 || own.SecondsLeft > lastSeconds)
	if c.room.Teams > 0 && calm {
		out.Send(c.appendPie(out.Start()))
		return
	}
	leaders := c.sight.Leaderboard(snapshot).Leaders
	if own.Phase != 0 {
		out.Send(c.appendRound(out.Start(), leaders))
	} else {
		out.Send(c.appendLeaders(out.Start(), leaders))
	}
}

func (c *Client) appendPie(m []byte) []byte {
	shares, total := c.sight.Own.TeamShares[:c.room.Teams], float32(0)
	for _, share := range shares {
		total += float32(share)
	}
	m = binary.LittleEndian.AppendUint32(append(m, opPie), uint32(len(shares)))
	for team, share := range shares {
		if m = codec.AppendFloats(m, float32(share)/max(total, 1)); c.version >= colourPieVersion {
			m = teamColour(team).append(m)
		}
	}
	return m
}

// startBoard takes the opcode for versions before rowsVersion.
func (c *Client) startBoard(m []byte, op byte, rows int) []byte {
	switch {
	case c.version >= newBoardVersion:
		return append(m, opNewRows)
	case c.version >= rowsVersion:
		return append(m, opRows)
	}
	return binary.LittleEndian.AppendUint32(append(m, op), uint32(rows))
}

func (c *Client) appendLeaders(m []byte, leaders []protocol.Leader) []byte {
	m = c.startBoard(m, opLeaderboard, len(leaders))
	for _, leader := range leaders {
		switch own := leader.Player == c.room.Self; {
		case c.version >= rowsVersion && own:
			m = append(m, rowOwn)
			continue
		case c.version >= rowsVersion:
			m = append(m, rowNamed)
		case own:
			m = binary.LittleEndian.AppendUint32(m, c.ownMarker())
		default:
			m = binary.LittleEndian.AppendUint32(m, 0)
		}
		m = c.text.End(c.appendName(m, c.room.Player(leader.Player).GetName()))
	}
	return m
}

// ownMarker is how a client finds its own row: early ones look for one of their cells.
func (c *Client) ownMarker() uint32 {
	if c.version >= flagsVersion {
		return 1
	}
	for i := range c.sight.KeptCount() {
		cell := c.sight.Kept(i)
		if c.isOwn(cell) {
			return c.id(cell.Slot(), false)
		}
	}
	for i := range c.sight.AddedCount() {
		cell := c.sight.Added(i)
		if c.isOwn(cell) {
			return c.id(cell.Slot(), false)
		}
	}
	return 0
}

// appendRound appends a board of text, whose first row tells how the round stands.
func (c *Client) appendRound(m []byte, leaders []protocol.Leader) []byte {
	m = c.text.End(c.appendPhase(c.startRow(c.startBoard(m, opTextBoard, 1+len(leaders)))))
	for i, leader := range leaders {
		m = c.text.Part(c.appendNumber(c.startRow(m), i+1), ". ")
		m = c.text.Append(m, c.nameOf(leader.Player))
	}
	return m
}

func (c *Client) startRow(m []byte) []byte {
	if c.version >= rowsVersion {
		return append(m, rowNamed)
	}
	return m
}

func (c *Client) nameOf(id core.PlayerID) string {
	return cmp.Or(c.room.Player(id).GetName(), codec.Unnamed)
}

func (c *Client) appendPhase(m []byte) []byte {
	const minute = 60
	own, lead := &c.sight.Own, "Ends in "
	switch {
	case own.Phase == cells.RoundWaiting:
		return c.text.Part(m, "Waiting for players")
	case own.Phase == cells.RoundStarting:
		lead = "Starts in "
	case own.Phase == cells.RoundWon:
		lead = "Next round in "
	case own.SecondsLeft == 0:
		return c.text.Part(c.appendNumber(m, int(own.Contenders)), " in the round")
	}
	minutes, seconds := int(own.SecondsLeft/minute), int(own.SecondsLeft%minute)
	m = c.text.Part(c.appendNumber(c.text.Part(m, lead), minutes), ":")
	return c.appendNumber(c.appendNumber(m, seconds/10), seconds%10)
}

func (c *Client) appendNumber(m []byte, number int) []byte {
	var digits [20]byte
	return c.text.ASCII(m, strconv.AppendInt(digits[:0], int64(number), 10))
}
