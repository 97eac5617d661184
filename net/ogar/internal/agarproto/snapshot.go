package agarproto

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/ogar/internal/codec"
	"github.com/morula-engine/morula/net/protocol"
	"github.com/morula-engine/morula/pool"
)

// The flags of a cell's record.
const (
	flagSpiked  = 0x01
	flagColour  = 0x02
	flagSkin    = 0x04
	flagName    = 0x08
	flagEjected = 0x20
	flagOthers  = 0x40
	flagMore    = 0x80

	morePellet = 1
)

const (
	// screenWidth is how much of the map a client shows at a zoom of 1.
	screenWidth = 1920
	// noCell is an id that no cell has.
	noCell = 2*pool.NarrowSlots + 1
)

// EncodeSnapshot is part of protocol.Codec.
func (c *Client) EncodeSnapshot(out protocol.Sink, snapshot *protocol.Snapshot) *control.Problem {
	c.sight.Look(snapshot, c.room.Teams)
	own, view := &c.sight.Own, c.sight.View
	c.hasMinions.Store(own.Minions > 0)
	if c.room.Rainbow {
		c.hue, c.repaint = c.hue+rainbowStep, true
	}
	if own.Border != c.border {
		out.Send(c.appendBorder(out.Start(), own.Border))
	}
	c.holdMenu(out)
	c.sendOwn(out)
	out.Send(c.appendWorld(out.Start()))
	c.renamed, c.repaint = c.renamed[:0], false
	if !own.Alive {
		zoom := min(screenWidth/max(view.MaxX-view.MinX, 1), 1)
		out.Send(codec.AppendFloats(append(out.Start(), opCamera), (view.MinX+view.MaxX)/2, (view.MinY+view.MaxY)/2, zoom))
	}
	if snapshot.LeaderboardDue {
		c.sendBoard(out, snapshot)
	}
	return nil
}

// holdMenu keeps the client's menu closed at a new round, which ends every life and starts another.
// A client opens its menu on losing its last cell, so it is told that it owns a cell that is never sent.
func (c *Client) holdMenu(out protocol.Sink) {
	own := &c.sight.Own
	between := own.Spawning && !own.Alive
	switch wasAlive := c.alive.Swap(own.Alive); {
	case wasAlive && between:
		c.menuHeld = true
		out.Send(binary.LittleEndian.AppendUint32(append(out.Start(), opOwn), noCell))
	case c.menuHeld && !between:
		c.menuHeld = false
		out.Send(append(out.Start(), opDisown))
	}
}

// id differs between one holder of a slot and the next, which one update may both remove and add.
func (v *viewer) id(slot uint16, successor bool) uint32 {
	generation := uint32(v.odd[slot/64] >> (slot % 64) & 1) // It is hard to predict, so it takes no branch.
	if successor {
		generation ^= 1
	}
	return uint32(slot) + 1 + generation*pool.NarrowSlots
}

func isPlayers(cell *protocol.Entity) bool {
	return cell.Kind() == cells.KindPlayer || cell.Kind() == cells.KindTwin
}

func (c *Client) isOwn(cell *protocol.Entity) bool {
	return cell.Owner() == c.room.Self && isPlayers(cell) && codec.Shows(cell)
}

func (c *Client) sendOwn(out protocol.Sink) {
	for i := range c.sight.AddedCount() {
		cell := c.sight.Added(i)
		if c.isOwn(cell) {
			out.Send(binary.LittleEndian.AppendUint32(append(out.Start(), opOwn), c.id(cell.Slot(), true)))
		}
	}
}

// appendWorld appends the meals, the records and the removals, and gives the new cells their ids.
func (c *Client) appendWorld(m []byte) []byte {
	le, sight := binary.LittleEndian, &c.sight
	m = append(m, opWorld, 0, 0)
	count, meals := len(m)-2, uint16(0)
	for _, gone := range sight.Gone {
		if gone.Eaten {
			m, meals = le.AppendUint32(le.AppendUint32(m, c.id(gone.Eater, false)), c.id(gone.Slot, false)), meals+1
		}
	}
	le.PutUint16(m[count:], meals)

	if c.repaint || len(c.renamed) > 0 || c.version < flagsVersion {
		for i := range sight.KeptCount() {
			cell := sight.Kept(i)
			if flags := c.missingFields(cell, false); codec.Shows(cell) && (flags != 0 || sight.Moved(cell)) {
				m = c.appendRecord(m, cell, false, flags)
			}
		}
	} else {
		m = c.appendMoves(m)
	}
	for i := range sight.AddedCount() {
		cell := sight.Added(i)
		if codec.Shows(cell) {
			m = c.appendRecord(m, cell, true, c.missingFields(cell, true))
		}
	}
	m = le.AppendUint16(le.AppendUint32(m, 0), uint16(len(sight.Gone)))
	if c.version < flagsVersion {
		m = append(m, 0, 0)
	}
	for _, gone := range sight.Gone {
		m = le.AppendUint32(m, c.id(gone.Slot, false))
	}
	for i := range sight.AddedCount() {
		cell := sight.Added(i)
		if codec.Shows(cell) {
			c.odd.Flip(cell.Slot())
		}
	}
	return m
}

// appendMoves is appendRecord for the cells that only moved, which are nearly all.
func (c *Client) appendMoves(m []byte) []byte {
	const recordBytes = 15
	le, changes, at, self := binary.LittleEndian, c.sight.Changes, len(m), c.room.Self
	var looks [2][core.MaxKinds]byte
	for kind := range uint8(cells.KindMarker) {
		looks[0][kind], looks[1][kind] = c.lookOf(kind, false), c.lookOf(kind, true)
	}
	m = slices.Grow(m, recordBytes*changes.KeptCount()+1)[:at+recordBytes*changes.KeptCount()+1]
	for i := range changes.KeptCount() {
		cell := changes.Kept(i)
		if changes.Moved(cell) && codec.Shows(cell) {
			x, y, size := cell.Place()
			look, record := looks[0][cell.Kind()], m[at:at+recordBytes+1]
			if cell.Owner() == self {
				look = looks[1][cell.Kind()]
			}
			le.PutUint64(record, uint64(c.id(cell.Slot(), false))|uint64(uint32(x))<<32)
			le.PutUint64(record[8:], uint64(uint32(y))|uint64(codec.Radius(size))<<32|uint64(look)<<48)
			at += recordBytes
		}
	}
	return m[:at]
}

// missingFields returns the flags of the optional fields that the client lacks.
func (c *Client) missingFields(cell *protocol.Entity, isNew bool) (flags byte) {
	if isNew || c.repaint && isPlayers(cell) {
		flags = flagColour
	}
	if isPlayers(cell) && (isNew || slices.Contains(c.renamed, cell.Owner())) {
		if flags |= flagName; c.room.Skin(cell.Owner()) != "" {
			flags |= flagSkin
		}
	}
	return flags
}

func (c *Client) lookOf(kind uint8, isOwn bool) byte {
	switch rows := c.version >= rowsVersion; {
	case kind == cells.KindVirus, kind == cells.KindMother:
		return flagSpiked
	case kind == cells.KindEjected && rows && !isOwn:
		return flagEjected | flagOthers
	case kind == cells.KindEjected:
		return flagEjected
	case kind == cells.KindPellet && rows:
		return flagMore
	}
	return 0
}

func (c *Client) appendRecord(m []byte, cell *protocol.Entity, isNew bool, news byte) []byte {
	le, flags := binary.LittleEndian, news|c.lookOf(cell.Kind(), cell.Owner() == c.room.Self)
	x, y, size := cell.Place()
	if m = le.AppendUint32(m, c.id(cell.Slot(), isNew)); c.version < wideVersion {
		m = le.AppendUint16(le.AppendUint16(m, codec.Int16(x)), codec.Int16(y))
	} else {
		m = le.AppendUint32(le.AppendUint32(m, uint32(x)), uint32(y))
	}
	if m = le.AppendUint16(m, codec.Radius(size)); c.version < flagsVersion {
		m = append(c.cellColour(cell).append(m), flags&^(flagColour|flagName))
	} else {
		if m = append(m, flags); flags&flagMore != 0 {
			m = append(m, morePellet)
		}
		if flags&flagColour != 0 {
			m = c.cellColour(cell).append(m)
		}
	}
	if flags&flagSkin != 0 {
		m = codec.UTF8.Append(m, c.room.Skin(cell.Owner()))
	}
	switch {
	case flags&flagName != 0:
		return c.text.End(c.appendName(m, c.room.Player(cell.Owner()).GetName()))
	case c.version < flagsVersion:
		return c.text.End(m)
	}
	return m
}

// appendName keeps a client from reading a name's start as a skin.
func (c *Client) appendName(m []byte, name string) []byte {
	if rest, found := strings.CutPrefix(name, "<"); found {
		m, name = c.text.Part(m, "‹"), rest
	}
	return c.text.Part(m, name)
}
