package session

import (
	"github.com/morula-engine/morula/net/control"
)

// maxQueuedLines bounds one player's lines that wait for Manager.Chat.
const maxQueuedLines = 4

// chatQueue passes a player's lines through Manager.Chat in order, without holding up their inputs.
type chatQueue struct {
	places chan struct{}
	// last is closed when the latest line is done.
	last chan struct{}
}

// add runs do after the earlier lines, and reports whether the queue had a place.
func (q *chatQueue) add(do func()) bool {
	if q.places == nil {
		q.places = make(chan struct{}, maxQueuedLines)
	}
	select {
	case q.places <- struct{}{}:
	default:
		return false
	}
	earlier, done := *q, make(chan struct{})
	q.last = done
	go func() {
		defer close(done)
		earlier.wait()
		do()
		<-earlier.places
	}()
	return true
}

func (q *chatQueue) wait() {
	if q.last != nil {
		<-q.last
	}
}

// handleRequest passes a control message to the console or the room.
func (c *connection) handleRequest(request *control.ClientMessage) {
	m, line, toParty := c.manager, request.GetChat(), false
	if verb, rest, isCommand := control.CutCommand(line); isCommand && verb == "p" {
		line, toParty = rest, true
		request = &control.ClientMessage{Body: &control.ClientMessage_Chat{Chat: line}} // It may yet be a login.
	}
	switch {
	case m.Console.Intercept(c.life, c.seat, request, c.client.encrypted):
	case line == "":
		c.seat.Request(request)
	case m.Chat == nil:
		c.seat.Say(line, toParty)
	case !c.chat.add(func() { c.vetLine(line, toParty) }):
		c.seat.Refuse(control.Problemf(control.Reason_REASON_CHAT_TOO_FAST, "too many messages: wait a moment"))
	}
}

func (c *connection) vetLine(line string, toParty bool) {
	if line, problem := c.manager.Chat(c.life, c.seat, line, toParty); problem != nil {
		c.seat.Refuse(problem)
	} else {
		c.seat.Say(line, toParty)
	}
}
