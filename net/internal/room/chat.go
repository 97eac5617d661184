package room

import (
	"cmp"
	"strings"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/chat"
	"github.com/morula-engine/morula/net/internal/guard"
)

func (r *Room) handleChat(m *member, text string, toParty bool) *control.Problem {
	text = chat.Clean(text, chat.MaxLineLength, r.rules.PlainText)
	switch mute := r.shared.muted(m.identity); {
	case !r.rules.Chat:
		return notAllowed("chat is off in this room")
	case text == "":
		return nil
	case toParty && m.party == nil:
		return notAllowed("you are in no party")
	case mute != nil:
		return mute
	case !m.chatRate.Allow() || !toParty && !r.chat.AllowLine(guard.Network(m.identity.Address)):
		return control.Problemf(control.Reason_REASON_CHAT_TOO_FAST, "too many messages: wait a moment")
	case r.shared.text.Load().filter.Catches(text):
		return control.Problemf(control.Reason_REASON_FILTERED, "that line has words that this server does not allow")
	}
	line := &control.Chat{Member: m.id, Player: uint32(m.player), Name: m.name, Text: text, Moderator: m.isModerator(), Party: toParty}
	if m.chatted = true; toParty {
		m.party.send(&Message{Body: chatMessage(line)})
		return nil
	}
	r.chat.Add(line, r.describe(m), r.rules.ChatHistory)
	r.say(line)
	return nil
}

func (r *Room) announcePresence(notice control.Notice, m *member) {
	if !r.Template.HasGame() || !r.chat.AllowPresence() {
		return
	}
	text := core.NamePlaceholder + " joined"
	if notice == control.Notice_NOTICE_LEFT {
		text = core.NamePlaceholder + " left"
	}
	r.notify(notice, m.name, text)
}

// notify sends everyone text, with name in place of core.NamePlaceholder.
func (r *Room) notify(notice control.Notice, name, text string) {
	if !r.rules.NoNotices {
		pattern := strings.ToValidUTF8(text, "")
		r.say(&control.Chat{Notice: notice, Name: name, Pattern: pattern, Text: strings.ReplaceAll(pattern, core.NamePlaceholder, cmp.Or(name, "Someone"))})
	}
}

// greet shows a newcomer the operator's message of the day.
func (r *Room) greet(m *member) {
	for _, line := range r.shared.site.Load().MOTD {
		m.send(chatMessage(&control.Chat{Notice: control.Notice_NOTICE_MOTD, Text: line}))
	}
}

func (r *Room) say(line *control.Chat) { r.broadcast(chatMessage(line)) }

func chatMessage(line *control.Chat) *control.ServerMessage {
	return &control.ServerMessage{Body: &control.ServerMessage_Chat{Chat: line}}
}

func pauseNotice(paused bool) *control.Chat {
	if paused {
		return &control.Chat{Notice: control.Notice_NOTICE_PAUSED, Text: "The game is paused"}
	}
	return &control.Chat{Notice: control.Notice_NOTICE_UNPAUSED, Text: "The game goes on"}
}
