package room

import (
	"strings"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/control"
)

// talk is a room's chat.
type talk struct {
	history        []*control.Chat
	lines, comings *rate.Limiter
}

func newTalk() talk {
	return talk{lines: rate.NewLimiter(roomChatPerSecond, roomChatBurst), comings: rate.NewLimiter(comingsPerSecond, comingsBurst)}
}

func (r *Room) chat(m *member, text string) {
	settings := r.rules
	switch text = clean(text, maxChatLength, settings.PlainText); {
	case !settings.Chat:
		r.refuse(m, control.Problemf(control.Reason_REASON_NOT_ALLOWED, "chat is off in this room"))
	case text == "":
	case r.hub.mutes.has(m):
		r.refuse(m, control.Problemf(control.Reason_REASON_MUTED, "you are muted"))
	case !m.chatRate.Allow() || !r.talk.lines.Allow():
		r.refuse(m, control.Problemf(control.Reason_REASON_CHAT_TOO_FAST, "too many messages: wait a moment"))
	case r.hub.filter.catches(text):
		r.refuse(m, control.Problemf(control.Reason_REASON_FILTERED, "that line has words that this server does not allow"))
	default:
		line := &control.Chat{Member: m.id, Player: uint32(m.player), Name: m.profile.GetName(), Text: text, Moderator: m.isModerator()}
		r.talk.history = append(r.talk.history, line)
		r.talk.history = r.talk.history[max(len(r.talk.history)-settings.ChatHistory, 0):]
		r.say(line)
	}
}

// announce tells of a coming or going, unless there is a crowd of them.
func (r *Room) announce(notice control.Notice, m *member) {
	if !r.plan.hasGame() || !r.talk.comings.Allow() {
		return
	}
	text := core.NamePlaceholder + " joined"
	if notice == control.Notice_NOTICE_LEFT {
		text = core.NamePlaceholder + " left"
	}
	r.notify(notice, m.profile.GetName(), text)
}

// notify tells everyone text, with name in place of core.NamePlaceholder.
func (r *Room) notify(notice control.Notice, name, text string) {
	if r.rules.NoNotices {
		return
	}
	shown := name
	if shown == "" {
		shown = "Someone"
	}
	r.say(&control.Chat{Notice: notice, Name: name, Text: strings.ToValidUTF8(strings.ReplaceAll(text, core.NamePlaceholder, shown), "")})
}

func (r *Room) say(line *control.Chat) { r.tellAll(chatMessage(line)) }

func chatMessage(line *control.Chat) *control.ServerMessage {
	return &control.ServerMessage{Body: &control.ServerMessage_Chat{Chat: line}}
}
