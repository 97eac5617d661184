package ogarx

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/ogar/internal/codec"
	"github.com/morula-engine/morula/net/protocol"
)

// The types of cell that are not a pid.
const (
	typeDead    = 251
	typeVirus   = 253
	typePellet  = 254
	typeEjected = 255
)

// EncodeSnapshot is part of protocol.Codec.
func (c *Client) EncodeSnapshot(out protocol.Sink, snapshot *protocol.Snapshot) *control.Problem {
	c.sight.Look(snapshot, c.room.Teams)
	own := &c.sight.Own
	out.Send(c.appendCells(c.appendHeader(out.Start())))
	if c.alive.Swap(own.Alive) && !own.Alive && !own.Spawning {
		m := binary.LittleEndian.AppendUint32(append(out.Start(), opDeath), uint32(own.Kills))
		out.Send(codec.AppendFloats(m, float32(own.PeakScore), float32(own.LifeMs)))
	}
	if snapshot.LeaderboardDue {
		c.sendLeaderboard(out, c.sight.Leaderboard(snapshot))
	}
	if snapshot.MinimapDue {
		c.sendMinimap(out, snapshot)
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
	return codec.AppendFloats(m, float32(own.Score), own.Aim.X, -own.Aim.Y, (view.MinX+view.MaxX)/2, -(view.MinY+view.MaxY)/2)
}

// appendCells appends the four lists. A cell's id is its slot plus one.
func (c *Client) appendCells(m []byte) []byte {
	le, sight := binary.LittleEndian, &c.sight
	for i := range sight.AddedCount() {
		cell := sight.Added(i)
		if codec.Shows(cell) {
			record := recordOf(cell)
			m = le.AppendUint64(le.AppendUint16(m, uint16(record)), record&^0xffff|uint64(c.typeOf(cell)))
		}
	}
	m = appendMoves(append(m, 0, 0), sight.Changes)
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

// appendMoves has a cell that stops once more, which suits the client: it replays a cell's last move at every snapshot.
func appendMoves(m []byte, changes *protocol.Changes) []byte {
	const recordBytes = 8
	at := len(m)
	m = slices.Grow(m, recordBytes*changes.KeptCount())[:at+recordBytes*changes.KeptCount()]
	for i := range changes.KeptCount() {
		cell := changes.Kept(i)
		if changes.Moved(cell) && codec.Shows(cell) {
			binary.LittleEndian.PutUint64(m[at:], recordOf(cell))
			at += recordBytes
		}
	}
	return m[:at]
}

// recordOf packs a cell's id, x, y and radius.
func recordOf(cell *protocol.Entity) uint64 {
	x, y, size := cell.Place()
	return uint64(cell.Slot()+1) | uint64(codec.Int16(x))<<16 | uint64(codec.Int16(-y))<<32 | uint64(codec.Radius(size))<<48
}

func (c *Client) typeOf(cell *protocol.Entity) uint8 {
	switch pids := c.pids.of(cell.Owner()); cell.Kind() {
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

func (c *Client) sendLeaderboard(out protocol.Sink, board *protocol.Leaderboard) {
	m := binary.LittleEndian.AppendUint16(append(out.Start(), opLeaderboard), uint16(board.Rank-1))
	m = append(m, byte(len(board.Leaders)))
	for _, leader := range board.Leaders {
		m = append(m, c.pids.of(leader.Player)[0])
	}
	out.Send(m)
}

func (c *Client) sendMinimap(out protocol.Sink, snapshot *protocol.Snapshot) {
	dots := c.sight.Minimap(snapshot)
	m := append(out.Start(), opMinimap, byte(len(dots)))
	for _, dot := range dots {
		m = codec.AppendFloats(append(m, c.pids.of(dot.Player)[0]), dot.X*c.room.HalfWidth, -dot.Y*c.room.HalfHeight, dot.Score)
	}
	out.Send(m)
}
