package ogartest

import "strings"

func (c *Client) readAgar(r *reader) {
	switch op := read[byte](r); op {
	case 16:
		c.readAgarCells(r)
	case 17:
		c.Zoom = float64(read[[3]float32](r)[2])
	case 18:
		for id := range c.cells {
			c.destroy(id)
		}
	case 20:
		clear(c.mine)
	case 32:
		c.mine[read[uint32](r)] = true
	case 48, 49, 50, 51, 53:
		c.readAgarBoard(op, r)
	case 64:
		edges := read[[4]float64](r)
		r.require(edges[0] == -edges[2] && edges[1] == -edges[3], "the border is off centre")
		if c.HalfWidth = edges[2]; len(r.rest) > 0 {
			read[uint32](r)
			r.require(strings.Contains(r.text(), "OgarII"), "Cigar2 would not ask for stats")
		}
	case 99:
		flags := read[[4]byte](r)[0]
		prefix := map[byte]string{0: r.text() + ": "}
		prefix[0x20] = "[MOD] " + prefix[0]
		c.Lines = append(c.Lines, prefix[flags]+r.text())
	case 254:
		c.Answer = r.text()
	default:
		r.require(false, "the opcode is unknown")
	}
}

func (c *Client) readAgarBoard(op byte, r *reader) {
	c.Board, c.Pie = nil, nil
	if op > 50 {
		r.require(c.Version >= 11 && (op == 53) == (c.Version >= 14), "the board is of another version")
		for len(r.rest) > 0 {
			if read[byte](r) == 8 {
				c.Board = append(c.Board, "*")
			} else {
				c.Board = append(c.Board, r.utf8())
			}
		}
		return
	}
	for rows := read[uint32](r); rows > 0 && r.err == nil; rows-- {
		switch op {
		case 48:
			c.Board = append(c.Board, r.text())
		case 49:
			marker, row := read[uint32](r), r.text()
			if c.Version >= 6 && marker == 1 || c.Version < 6 && c.mine[marker] {
				row += "*"
			}
			c.Board = append(c.Board, row)
		case 50:
			if c.Pie = append(c.Pie, read[float32](r)); c.Version >= 21 {
				read[[3]byte](r)
			}
		}
	}
}

func (c *Client) destroy(id uint32) {
	wasMine := c.mine[id]
	delete(c.cells, id)
	if delete(c.mine, id); wasMine && len(c.mine) == 0 {
		c.Deaths++
	}
}

func (c *Client) readAgarCells(r *reader) {
	eaten := map[uint32]bool{}
	for range read[uint16](r) {
		meal := read[[2]uint32](r)
		_, knowsEater := c.cells[meal[0]]
		_, knowsFood := c.cells[meal[1]]
		r.require(knowsFood && (knowsEater || eaten[meal[0]]), "a meal has an unknown cell")
		c.destroy(meal[1])
		eaten[meal[1]] = true
		c.Meals++
	}
	for id := read[uint32](r); id != 0; id = read[uint32](r) {
		c.readRecord(id, r)
	}
	removals := read[uint16](r)
	r.require(c.Version >= 6 || read[uint16](r) == 0, "there are too many removals")
	for range removals {
		id := read[uint32](r)
		_, known := c.cells[id]
		r.require(known || eaten[id], "an unknown cell is removed")
		c.destroy(id)
	}
	c.Updates++
}

func (c *Client) readRecord(id uint32, r *reader) {
	cell, known := c.cells[id]
	if c.Version == 4 {
		cell.X, cell.Y = int(read[int16](r)), int(read[int16](r))
	} else {
		cell.X, cell.Y = int(read[int32](r)), int(read[int32](r))
	}
	if cell.R = int(read[uint16](r)); c.Version < 6 {
		cell.Colour = read[[3]byte](r)
	}
	flags := read[byte](r)
	if flags&0x80 != 0 {
		r.require(c.Version >= 11 && read[byte](r) == 1, "the extra flags are wrong")
	}
	r.require(known || c.Version < 6 || flags&0x02 != 0, "a new cell has no colour")
	if flags&0x02 != 0 {
		cell.Colour = read[[3]byte](r)
	}
	if flags&0x04 != 0 {
		cell.Skin = r.utf8()
	}
	if flags&0x08 != 0 || c.Version < 6 {
		if name := r.text(); name != "" {
			cell.Name = name
		}
	}
	if !known {
		cell.Spiked, cell.Ejected = flags&0x01 != 0, flags&0x20 != 0
	}
	c.cells[id] = cell
}
