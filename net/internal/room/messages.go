package room

import (
	"bytes"
	"log/slog"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
)

// A member who is away gets up to so many of the game's messages, and bytes of them, when they resume.
const maxHeldMessages, maxHeldBytes = 256, 256 << 10

type heldMessages struct {
	messages []*Message
	bytes    int
}

func (r *Room) handleGameMessage(m *member, message *control.GameMessage) *control.Problem {
	if r.run == nil {
		return notAllowed("no game is being played")
	}
	if err := r.run.World.Message(m.player, core.Message{Type: message.GetType(), Data: []byte(message.GetData())}); err != nil {
		return notAllowed(err.Error())
	}
	r.readScene()
	return nil
}

// readOutbox delivers the game's messages and stores its saves.
func (r *Room) readOutbox() {
	w := r.run
	outbox := &w.World.Scene().Outbox
	for _, out := range outbox.Messages {
		message := &Message{Body: &control.ServerMessage{Body: &control.ServerMessage_Game{Game: &control.GameMessage{Type: out.Type, Data: string(out.Data)}}}}
		if out.To == 0 {
			for _, m := range r.members {
				r.deliver(m, message)
			}
		} else if m := w.member(out.To); m != nil {
			r.deliver(m, message)
		}
	}
	for _, save := range outbox.Saves {
		if m := w.member(save.Player); m != nil {
			r.savePlayer(m, save.Data)
		}
	}
	if outbox.Dropped > 0 {
		r.noteDropped(outbox.Dropped, outbox.DropReason)
	}
	outbox.Clear()
}

func (r *Room) deliver(m *member, message *Message) {
	if !m.away() {
		m.sendMessage(message)
		return
	}
	held := r.run.held[m]
	if held == nil {
		held = new(heldMessages)
		r.run.held[m] = held
	}
	size := len(message.Body.GetGame().GetData())
	if len(held.messages) == maxHeldMessages || held.bytes+size > maxHeldBytes {
		r.metrics.droppedMessages.Inc()
		return
	}
	held.messages, held.bytes = append(held.messages, message), held.bytes+size
}

func (w *worldRun) sendHeld(m *member) {
	if held := w.held[m]; held != nil {
		delete(w.held, m)
		for _, message := range held.messages {
			m.sendMessage(message)
		}
	}
}

func (r *Room) savePlayer(m *member, data []byte) {
	m.data = bytes.Clone(data) // For the room's next world.
	if m.dataUnread && !m.toldNotKept {
		m.toldNotKept = true
		r.deliver(m, &Message{Body: chatMessage(&control.Chat{Notice: control.Notice_NOTICE_NOT_KEPT, Text: "Your progress here is not saved. Close the game's other tabs, and join again."})})
	}
	if key := m.identity.Key(); key != "" && !m.dataUnread && r.shared.SavePlayer != nil {
		if err := r.shared.SavePlayer(r.Template.Game.Name, key, data); err != nil {
			r.noteDropped(1, err)
		}
	}
}

func (r *Room) noteDropped(count int, cause error) {
	r.metrics.droppedMessages.Add(float64(count))
	r.dropLog.Do(func() { r.logLater(slog.LevelWarn, "a message or a save of the game was dropped", "cause", cause) })
}
