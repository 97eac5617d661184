package ogartest

import "strings"

func (c *Client) readOgarX(r *reader) {
	switch read[byte](r) {
	case 1:
		c.pids, c.HalfWidth = read[[2]uint8](r), float64(read[[2]uint16](r)[0])
		_, c.UID = r.text(), r.utf8()
		r.require(!strings.ContainsAny(c.UID, "# "), "the uid cannot be a query")
	case 2:
		clear(c.cells)
	case 3:
		pid := read[uint16](r)
		r.require(pid >= 1 && pid <= 250, "a pid is out of range")
		c.players[uint8(pid)] = Cell{Name: r.text(), Skin: r.text()}
	case 4:
		r.require(read[[24]byte](r)[0] != 0, "the client sends nothing until it has a pid")
		c.readOgarXCells(r)
	case 5:
		c.Board = nil
		for rank, rows := read[int16](r), read[uint8](r); len(c.Board) < int(rows); {
			row := c.players[read[uint8](r)].Name
			if len(c.Board) == int(rank) {
				row += "*"
			}
			c.Board = append(c.Board, row)
		}
	case 6:
		c.Minimap = nil
		for range read[uint8](r) {
			name, dot := c.players[read[uint8](r)].Name, read[[3]float32](r)
			c.Minimap = append(c.Minimap, Cell{Name: name, X: int(dot[0]), Y: -int(dot[1])})
		}
	case 7:
		r.require(read[struct{ Kills, Peak, Ms float32 }](r).Peak > 0, "a life had no mass")
		c.Deaths++
	case 10, 11:
		c.Lines = append(c.Lines, r.text())
	case 69:
		c.Answer = "pong"
	default:
		r.require(false, "the opcode is unknown")
	}
}

func (c *Client) readOgarXCells(r *reader) {
	each := func(visit func(id uint32)) {
		for id := read[uint16](r); id != 0; id = read[uint16](r) {
			visit(uint32(id))
		}
	}
	place := func(id uint32, cell Cell) {
		cell.X, cell.Y, cell.R = int(read[int16](r)), -int(read[int16](r)), int(read[uint16](r))
		c.cells[id] = cell
	}
	known := func(id uint32) Cell {
		cell, ok := c.cells[id]
		r.require(ok, "a cell is unknown")
		return cell
	}
	each(func(id uint32) {
		pid := uint8(read[uint16](r))
		r.require(pid != 0, "a cell has no type")
		place(id, Cell{pid: pid, Spiked: pid == 253, Ejected: pid == 255})
	})
	each(func(id uint32) { place(id, known(id)) })
	each(func(id uint32) {
		_, _ = known(id), read[uint16](r)
		delete(c.cells, id)
		c.Meals++
	})
	each(func(id uint32) {
		known(id)
		delete(c.cells, id)
	})
	c.Updates++
}
