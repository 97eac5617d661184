package core

import (
	"errors"
	"fmt"
	"slices"
)

// How much a game may send in one step, counting what it sends between that step and the one before.
const (
	// MaxSendsPerStep bounds the calls of Scene.Send, and MaxSendBytesPerStep their data in all.
	MaxSendsPerStep     = 4096
	MaxSendBytesPerStep = 1 << 20
	// MaxBroadcastsPerStep bounds the calls of Scene.Broadcast, and MaxBroadcastBytesPerStep their data in all.
	MaxBroadcastsPerStep     = 32
	MaxBroadcastBytesPerStep = 32 << 10
)

var (
	errNoPlayer        = errors.New("a message or a save is for player 0, which is nobody")
	errTooManyMessages = errors.New("the game sent more messages in one step than the limits allow")
)

// Outbox holds the messages and saves that a game has asked the host for.
//
// A player's id may be reused as soon as they have left, and a game may save in
// Leave. So the host handles the outbox, and calls Clear, after each Leave and
// before it forgets who had that id.
type Outbox struct {
	// Messages are in the order in which they were sent.
	Messages []Outgoing
	// Saves has at most one entry for each player, the latest.
	Saves []Save
	// Dropped counts the messages and saves that broke a limit, and DropReason explains the first.
	Dropped    int
	DropReason error

	// text holds the data of all Messages.
	text              []byte
	sends, broadcasts budget
}

// Outgoing is a message to the person To or, if To is 0, to everyone.
type Outgoing struct {
	To PlayerID
	Message
}

// Save asks the host to keep Data for Player, by game and by their account or
// guest. Empty data deletes what was kept. A save for a bot is ignored.
type Save struct {
	Player PlayerID
	Data   []byte
}

// budget counts what has been sent in this step.
type budget struct{ messages, bytes int }

// Send sends a reliable message to one person. data is JSON text, and is copied.
// A message that breaks a limit is dropped and counted.
func (s *Scene) Send(to PlayerID, messageType string, data []byte) {
	if to == 0 {
		s.Outbox.drop(errNoPlayer)
		return
	}
	s.Outbox.add(Outgoing{to, Message{messageType, data}}, &s.Outbox.sends, budget{MaxSendsPerStep, MaxSendBytesPerStep})
}

// Broadcast is Send to everyone in the world.
func (s *Scene) Broadcast(messageType string, data []byte) {
	s.Outbox.add(Outgoing{0, Message{messageType, data}}, &s.Outbox.broadcasts, budget{MaxBroadcastsPerStep, MaxBroadcastBytesPerStep})
}

// Save replaces the data that is kept for a person, which comes back as
// Identity.Data on their next visit. It may be called in Leave. The data is copied.
// More than MaxDataBytes is dropped and counted, and the earlier data stays.
func (s *Scene) Save(player PlayerID, data []byte) {
	o := &s.Outbox
	switch {
	case player == 0:
		o.drop(errNoPlayer)
	case len(data) > MaxDataBytes:
		o.drop(fmt.Errorf("a save has %d bytes: the limit is %d", len(data), MaxDataBytes))
	default:
		i := slices.IndexFunc(o.Saves, func(save Save) bool { return save.Player == player })
		if i < 0 {
			i = len(o.Saves)
			o.Saves = slices.Grow(o.Saves, 1)[:i+1] // This keeps the buffer of the entry that was here before.
		}
		o.Saves[i] = Save{player, append(o.Saves[i].Data[:0], data...)}
	}
}

func (o *Outbox) add(m Outgoing, used *budget, limit budget) {
	if used.messages == limit.messages || used.bytes+len(m.Data) > limit.bytes {
		o.drop(errTooManyMessages)
		return
	}
	if err := m.validate(MaxServerMessageBytes); err != nil {
		o.drop(err)
		return
	}
	used.messages++
	used.bytes += len(m.Data)
	start := len(o.text)
	o.text = appendData(o.text, m.Data)
	o.Messages = append(o.Messages, Outgoing{m.To, Message{m.Type, slices.Clip(o.text[start:])}})
}

func (o *Outbox) drop(reason error) {
	if o.Dropped++; o.DropReason == nil {
		o.DropReason = reason
	}
}

// Clear empties the outbox and reuses its memory, so the host copies any data that it keeps.
func (o *Outbox) Clear() {
	o.Messages, o.Saves, o.text = o.Messages[:0], o.Saves[:0], o.text[:0]
	o.Dropped, o.DropReason = 0, nil
}

func (o *Outbox) renewBudgets() { o.sends, o.broadcasts = budget{}, budget{} }
