package console

import (
	"context"
	"errors"
	"strings"

	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/room"
)

// maxChatLines bounds an answer in the chat, which shows no more anyway.
const maxChatLines = 50

// IsCommand reports whether a line of chat is for the console. Nobody else must see one, as it may hold a password.
func IsCommand(chat string) bool { return strings.HasPrefix(strings.TrimSpace(chat), "/") }

// Chat runs a command that a player typed, and answers in that player's chat.
func (c *Console) Chat(ctx context.Context, seat *room.Seat, text string) {
	answer, err := c.chat(ctx, seat, parse(text))
	if err != nil {
		answer = err.Error()
	}
	lines := strings.Split(answer, "\n")
	if len(lines) > maxChatLines {
		lines = append(lines[:maxChatLines-1], "…and more. Commands take a name as well as an id.")
	}
	seat.Whisper(lines...)
}

func (c *Console) chat(ctx context.Context, seat *room.Seat, l *line) (string, error) {
	switch {
	case l.verb == "login":
		return c.login(seat, l.text())
	case seat.Moderator() == "":
		return "", errors.New("commands are for moderators, who start with /login PASSWORD")
	case l.verb == "logout":
		seat.SetModerator("")
		return "You are no longer a moderator.", nil
	}
	// A moderator sees one room: the names of private ones are secrets.
	l.room = ""
	return c.run(ctx, l, seat)
}

func (c *Console) login(seat *room.Seat, password string) (string, error) {
	address := seat.Caller().Address
	name, err := c.Moderators.Check(address, password)
	switch {
	case errors.Is(err, guard.ErrGuessing):
		c.Refused("guessing")
		return "", err
	case err != nil:
		c.Refused("wrong_password")
		c.Log.Warn("a moderator's login failed", "address", address)
		return "", errors.New("that is no moderator's password")
	}
	c.Log.Info("a moderator logged in", "name", name, "address", address)
	seat.SetModerator(name)
	return "You are the moderator " + name + ". /help lists your commands.", nil
}
