package ogarx

import (
	"cmp"
	"encoding/binary"

	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/ogar"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/wire"
)

// The types of cell that are not a pid.
const (
	typeDead    = 251
	typeVirus   = 253
	typePellet  = 254
	typeEjected = 255
)

// Show is part of ogar.Protocol.
func (c *Client) Show(out ogar.Sink, update *room.Update) *control.Problem {
	if problem := c.sight.Look(update, c.room.Teams); problem != nil {
		return problem
	}
	own := &c.sight.Own
	out.Send(c.appendCells(c.appendHeader(out.Start())))
	if c.alive.Swap(own.Alive) && !own.Alive && !own.Spawning {
		m := binary.LittleEndian.AppendUint32(append(out.Start(), opDeath), uint32(own.Kills))
		out.Send(ogar.AppendFloats(m, float32(own.PeakScore), float32(own.LifeMs)))
	}
	if update.LeaderboardDue {
		c.sendLeaderboard(out, c.sight.Leaderboard(update, out.Start()))
	}
	if update.MinimapDue {
		c.sendMinimap(out, update)
	}
	return nil
}

func (c *Client) appendHeader(m []byte) []byte {
	own, view := &c.sight.Own, c.sight.View
	pids := c.pids.of(c.room.Self)
	pid, locked := pids[0], byte(0)
	if own.SecondHalf {
		pid = cmp.Or(pids[1], pid)
	}
	if own.Locked {
		locked = 1
	}
	m = append(m, opWorld, cmp.Or(c.pids.of(own.Watched)[0], pid))
	m = append(binary.LittleEndian.AppendUint16(m, own.Cells), locked)
	return ogar.AppendFloats(m, float32(own.Score), own.Aim.X, -own.Aim.Y, (view.MinX+view.MaxX)/2, -(view.MinY+view.MaxY)/2)
}

// appendCells appends the four lists. A cell's id is its slot plus one.
func (c *Client) appendCells(m []byte) []byte {
	le, sight := binary.LittleEndian, &c.sight
	for i := range sight.Cells {
		if cell := &sight.Cells[i]; cell.New {
			m = appendPlace(le.AppendUint16(le.AppendUint16(m, cell.Slot+1), uint16(c.typeOf(cell))), cell)
		}
	}
	m = append(m, 0, 0)
	for i := range sight.Cells {
		// The client replays a cell's last move at every update, so one that stops is restated once.
		if cell := &sight.Cells[i]; !cell.New && cell.Rest < ogar.MaxRest {
			m = appendPlace(le.AppendUint16(m, cell.Slot+1), cell)
		}
	}
	// The client adds before it removes, so a slot that has a new holder must not be listed as gone.
	m = append(m, 0, 0)
	for _, gone := range sight.Gone {
		if gone.Eaten && !sight.Knows(gone.Slot) {
			m = le.AppendUint16(le.AppendUint16(m, gone.Slot+1), gone.Eater+1)
		}
	}
	m = append(m, 0, 0)
	for _, gone := range sight.Gone {
		if !gone.Eaten && !sight.Knows(gone.Slot) {
			m = le.AppendUint16(m, gone.Slot+1)
		}
	}
	return append(m, 0, 0)
}

func appendPlace(m []byte, cell *ogar.Cell) []byte {
	le := binary.LittleEndian
	return le.AppendUint16(le.AppendUint16(le.AppendUint16(m, ogar.Int16(cell.X)), ogar.Int16(-cell.Y)), cell.Radius)
}

func (c *Client) typeOf(cell *ogar.Cell) uint8 {
	switch pids := c.pids.of(cell.Owner); cell.Kind {
	case cells.KindPlayer:
		return cmp.Or(pids[0], typeDead)
	case cells.KindTwin:
		return cmp.Or(pids[1], pids[0], typeDead)
	case cells.KindPellet:
		return typePellet
	case cells.KindVirus, cells.KindMother:
		return typeVirus
	case cells.KindEjected:
		return typeEjected
	}
	return typeDead
}

func (c *Client) sendLeaderboard(out ogar.Sink, board *wire.Leaderboard) {
	m := binary.LittleEndian.AppendUint16(append(out.Start(), opLeaderboard), uint16(board.Rank-1))
	m = append(m, byte(len(board.Leaders)))
	for _, leader := range board.Leaders {
		m = append(m, c.pids.of(leader.Player)[0])
	}
	out.Send(m)
}

func (c *Client) sendMinimap(out ogar.Sink, update *room.Update) {
	c.dots, _ = wire.DecodeMinimap(c.dots[:0], update.Minimap()) // It was encoded just now.
	m := append(out.Start(), opMinimap, byte(len(c.dots)))
	for _, dot := range c.dots {
		m = ogar.AppendFloats(append(m, c.pids.of(dot.Player)[0]), dot.X*c.room.HalfWidth, -dot.Y*c.room.HalfHeight, dot.Score)
	}
	out.Send(m)
}
