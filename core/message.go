package core

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"
)

// The limits of a Message.
const (
	// MaxMessageTypeBytes bounds a message's type.
	MaxMessageTypeBytes = 32
	// MaxClientMessageBytes bounds the data of a message from a client.
	MaxClientMessageBytes = 1 << 10
	// MaxServerMessageBytes bounds the data of a message to a client.
	MaxServerMessageBytes = 16 << 10
)

// Message is a reliable, ordered message of a game's own, from a client or to one.
type Message struct {
	// Type tells a game's messages apart. It has ASCII letters, digits and any of "_-.:".
	Type string
	// Data is JSON text. A message that was sent with none has "null".
	Data []byte
}

// Receiver is a Game that takes messages from its clients.
type Receiver interface {
	// Receive runs between two steps, for a seated person. The data is valid JSON,
	// but otherwise untrusted. The game may keep it, but must not write to it.
	// An input log holds the message as it is.
	Receive(PlayerID, Message)
}

// Message passes a seated person's message to the game. An error says why it was refused.
// The host limits how often a client may send one.
func (w *World) Message(from PlayerID, m Message) error {
	game, ok := w.game.(Receiver)
	if !ok {
		return fmt.Errorf("%s takes no messages", w.def.Name)
	}
	if !w.isSeated(from) {
		return fmt.Errorf("player %d is not in the world", from)
	}
	if err := m.validate(MaxClientMessageBytes); err != nil {
		return err
	}
	own := &Message{Type: m.Type, Data: appendData(nil, m.Data)}
	game.Receive(from, *own)
	w.log(Change{Kind: ChangeMessage, Player: from, Message: own})
	return nil
}

func (m Message) validate(maxBytes int) error {
	const typeChars = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.:"
	switch {
	case m.Type == "" || len(m.Type) > MaxMessageTypeBytes || strings.Trim(m.Type, typeChars) != "":
		return fmt.Errorf("the message type %.40q must be 1 to %d ASCII letters, digits, dots, colons, dashes or underscores", m.Type, MaxMessageTypeBytes)
	case len(m.Data) > maxBytes:
		return fmt.Errorf("a message of type %s has %d bytes: the limit is %d", m.Type, len(m.Data), maxBytes)
	case len(m.Data) > 0 && (!utf8.Valid(m.Data) || !json.Valid(m.Data)):
		return fmt.Errorf("a message of type %s is not JSON", m.Type)
	}
	return nil
}

func appendData(dst, data []byte) []byte {
	if len(data) == 0 {
		return append(dst, "null"...)
	}
	return append(dst, data...)
}
