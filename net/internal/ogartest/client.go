// Package ogartest simulates the clients of OgarX and of the agar.io protocol, for tests. They share
// no code with package ogar, and return an error for any message that would break a real client.
package ogartest

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"unicode/utf16"
	"unicode/utf8"
)

// OgarX is the Version of a client that speaks OgarX's protocol.
const OgarX = 0

// Cell is a cell as a client would draw it, with y pointing down.
type Cell struct {
	X, Y, R               int
	Name, Skin            string
	Colour                [3]byte
	Spiked, Ejected, Mine bool

	pid uint8
}

// Client is a simulated client, with the state that the server's messages have built up.
type Client struct {
	// Version is OgarX, or a version of the agar.io protocol.
	Version uint32
	// Lines is the chat, each as "name: text" or a notice's text. A star marks the own row of Board.
	Lines, Board []string
	Pie          []float32
	// HalfWidth is the border's, and Zoom a spectator's in the agar.io protocol.
	HalfWidth, Zoom float64
	// UID is OgarX's. Answer is the last answer to Ping.
	UID, Answer string
	// Deaths counts the times that the client would have opened its menu, and Meals the cells seen to be eaten.
	Updates, Deaths, Meals int
	Minimap                []Cell

	cells   map[uint32]Cell
	mine    map[uint32]bool
	pids    [2]uint8
	players [math.MaxUint8 + 1]Cell
}

// New returns a client that knows nothing.
func New(version uint32) *Client {
	return &Client{Version: version, cells: map[uint32]Cell{}, mine: map[uint32]bool{}}
}

// Name names the protocol.
func (c *Client) Name() string {
	if c.Version == OgarX {
		return "OgarX"
	}
	return fmt.Sprint("agar ", c.Version)
}

// Cells lists the cells in view, in no order.
func (c *Client) Cells() (all []Cell) {
	for id, cell := range c.cells {
		if cell.Mine = c.mine[id]; c.Version == OgarX {
			cell.Name, cell.Skin = c.players[cell.pid].Name, c.players[cell.pid].Skin
			cell.Mine = cell.pid == c.pids[0] || cell.pid == c.pids[1]
		}
		all = append(all, cell)
	}
	return all
}

// Receive reads a message from the server.
func (c *Client) Receive(message []byte) error {
	r := &reader{rest: message, wide: c.wide()}
	if c.Version == OgarX {
		c.readOgarX(r)
	} else {
		c.readAgar(r)
	}
	r.require(len(r.rest) == 0, "bytes are left over")
	if r.err != nil {
		return fmt.Errorf("%s: %w in % .40x", c.Name(), r.err, message)
	}
	return nil
}

func (c *Client) wide() bool { return c.Version < 6 }

func (c *Client) text(texts ...string) (m []byte) {
	for _, text := range texts {
		if c.wide() {
			m, _ = binary.Append(m, binary.LittleEndian, utf16.Encode([]rune(text+"\x00")))
		} else {
			m = append(m, text+"\x00"...)
		}
	}
	return m
}

func pack(fields ...any) (m []byte) {
	for _, field := range fields {
		m, _ = binary.Append(m, binary.LittleEndian, field)
	}
	return m
}

// Hello is the first message.
func (c *Client) Hello() []byte {
	if c.Version == OgarX {
		return pack(uint8(69), int16(420), c.text("", "", ""))
	}
	return pack(uint8(254), c.Version)
}

// Spawn is the message that asks to play.
func (c *Client) Spawn(name, skin string) []byte {
	switch {
	case c.Version == OgarX:
		return pack(uint8(1), c.text(name, skin, ""))
	case skin != "":
		name = "<" + skin + ">" + name
	}
	return pack(uint8(0), c.text(name))
}

// Aim is the mouse's message.
func (c *Client) Aim(x, y int32) []byte {
	if c.Version == OgarX {
		return pack(uint8(3), float32(x), float32(-y), [6]byte{})
	}
	return pack(uint8(16), x, y, uint32(0))
}

// Split is the message for one press.
func (c *Client) Split() []byte {
	if c.Version == OgarX {
		return pack(uint8(3), [8]byte{}, [6]byte{1: 1})
	}
	return []byte{17}
}

// Say is a chat message.
func (c *Client) Say(text string) []byte {
	if c.Version == OgarX {
		return pack(uint8(10), c.text(text))
	}
	return pack(uint8(99), uint8(0), c.text(text))
}

// Ping is the message whose answer the client times.
func (c *Client) Ping() []byte {
	if c.Version == OgarX {
		return []byte{69}
	}
	return []byte{254}
}

// reader gives zeros after its first error.
type reader struct {
	rest []byte
	wide bool
	err  error
}

func (r *reader) require(ok bool, problem string) {
	if !ok && r.err == nil {
		r.err, r.rest = errors.New(problem), nil
	}
}

func read[T any](r *reader) (value T) {
	n, err := binary.Decode(r.rest, binary.LittleEndian, &value)
	r.rest = r.rest[n:]
	r.require(err == nil, "the message is cut short")
	return value
}

func (r *reader) utf8() string {
	var text []byte
	for b := read[byte](r); b != 0; b = read[byte](r) {
		text = append(text, b)
	}
	r.require(utf8.Valid(text), "text is not UTF-8")
	return string(text)
}

func (r *reader) text() string {
	if !r.wide {
		return r.utf8()
	}
	var units []uint16
	for unit := read[uint16](r); unit != 0; unit = read[uint16](r) {
		units = append(units, unit)
	}
	return string(utf16.Decode(units))
}
