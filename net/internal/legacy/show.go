package legacy

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/ogar"
	"github.com/morula-engine/morula/net/internal/room"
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
	noCell = 2*pool.MaxSlots + 1
)

// Show is part of ogar.Protocol.
func (c *Client) Show(out ogar.Sink, update *room.Update) *control.Problem {
	if problem := c.sight.Look(update, c.room.Teams); problem != nil {
		return problem
	}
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
		out.Send(ogar.AppendFloats(append(out.Start(), opCamera), (view.MinX+view.MaxX)/2, (view.MinY+view.MaxY)/2, zoom))
	}
	if update.LeaderboardDue {
		c.sendBoard(out, update)
	}
	return nil
}

// holdMenu is for a new round, which ends every life and starts another. A
// client opens its menu on losing its last cell, so it is given one that never comes.
func (c *Client) holdMenu(out ogar.Sink) {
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
	if v.odd.Has(slot) != successor {
		return uint32(slot) + 1 + pool.MaxSlots
	}
	return uint32(slot) + 1
}

func isPlayers(cell *ogar.Cell) bool {
	return cell.Kind == cells.KindPlayer || cell.Kind == cells.KindTwin
}

func (c *Client) sendOwn(out ogar.Sink) {
	for i := range c.sight.Cells {
		if cell := &c.sight.Cells[i]; cell.New && cell.Owner == c.room.Self && isPlayers(cell) {
			out.Send(binary.LittleEndian.AppendUint32(append(out.Start(), opOwn), c.id(cell.Slot, true)))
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

	for i := range sight.Cells {
		cell := &sight.Cells[i]
		if flags := c.newsOf(cell); flags != 0 || cell.Rest == 0 {
			m = c.appendRecord(m, cell, flags)
		}
	}
	m = le.AppendUint16(le.AppendUint32(m, 0), uint16(len(sight.Gone)))
	if c.version < flagsVersion {
		m = append(m, 0, 0)
	}
	for _, gone := range sight.Gone {
		m = le.AppendUint32(m, c.id(gone.Slot, false))
	}
	for i := range sight.Cells {
		if cell := &sight.Cells[i]; cell.New {
			c.odd.Flip(cell.Slot)
		}
	}
	return m
}

// newsOf returns the flags of the optional fields that the client lacks.
func (c *Client) newsOf(cell *ogar.Cell) (flags byte) {
	if cell.New || c.repaint && isPlayers(cell) {
		flags = flagColour
	}
	if isPlayers(cell) && (cell.New || slices.Contains(c.renamed, cell.Owner)) {
		if flags |= flagName; c.room.Skin(cell.Owner) != "" {
			flags |= flagSkin
		}
	}
	return flags
}

func (c *Client) lookOf(cell *ogar.Cell) byte {
	switch rows := c.version >= rowsVersion; {
	case cell.Kind == cells.KindVirus, cell.Kind == cells.KindMother:
		return flagSpiked
	case cell.Kind == cells.KindEjected && rows && cell.Owner != c.room.Self:
		return flagEjected | flagOthers
	case cell.Kind == cells.KindEjected:
		return flagEjected
	case cell.Kind == cells.KindPellet && rows:
		return flagMore
	}
	return 0
}

func (c *Client) appendRecord(m []byte, cell *ogar.Cell, news byte) []byte {
	le, flags := binary.LittleEndian, news|c.lookOf(cell)
	if m = le.AppendUint32(m, c.id(cell.Slot, cell.New)); c.version < wideVersion {
		m = le.AppendUint16(le.AppendUint16(m, ogar.Int16(cell.X)), ogar.Int16(cell.Y))
	} else {
		m = le.AppendUint32(le.AppendUint32(m, uint32(cell.X)), uint32(cell.Y))
	}
	if m = le.AppendUint16(m, cell.Radius); c.version < flagsVersion {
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
		m = ogar.UTF8.Append(m, c.room.Skin(cell.Owner))
	}
	switch {
	case flags&flagName != 0:
		return c.text.End(c.appendName(m, c.room.Player(cell.Owner).GetName()))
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
