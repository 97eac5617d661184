// Package console runs commands: an operator's, from the terminal or the admin
// address, and a moderator's, from the chat.
package console

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/room"
)

// patience is how long a command waits for rooms.
const patience = 10 * time.Second

// Console may be used from any goroutine.
type Console struct {
	Hub        *room.Hub
	Bans       *guard.Bans
	Moderators *guard.Secrets
	// Reload reads the rooms' configs again. It is nil if they came from nowhere that can change.
	Reload func() ([]room.Config, error)
	// Sockets counts the open connections.
	Sockets func() int
	Started time.Time
	Log     *slog.Logger
	// Refused hears why a login failed.
	Refused func(reason string)
}

// call is one run of a command.
type call struct {
	*Console
	*line
	ctx context.Context
	// seat is the moderator's, or nil for the operator.
	seat *room.Seat
}

func (c *call) by() string {
	if c.seat == nil {
		return "operator"
	}
	return c.seat.Moderator()
}

// traits say who may run a command, and how.
type traits uint8

const (
	takesRoom traits = 1 << iota
	forModerators
	onlyReads
)

type command struct {
	verb, arguments, help string
	traits                traits
	run                   func(*call) (string, error)
}

func (c command) usage() string {
	if c.traits&takesRoom != 0 {
		return strings.TrimSpace(c.verb + " [@ROOM] " + c.arguments)
	}
	return strings.TrimSpace(c.verb + " " + c.arguments)
}

func commands() []command {
	return []command{
		{"help", "", "List the commands", forModerators | onlyReads, (*call).help},
		{"players", "", "List people and bots, with their ids", takesRoom | forModerators | onlyReads, (*call).players},
		{"stats", "", "Show the load of the server and of each room", onlyReads, (*call).stats},
		{"setting", "[NAME [VALUE]]", "Show settings, or change one", takesRoom, (*call).setting},
		{"reload", "", "Read the rooms' settings from the config again", 0, (*call).reload},
		{"restart", "", "Start worlds afresh, keeping their players connected", takesRoom, (*call).restart},
		{"pause", "[on|off]", "Stop worlds, or let them go on", takesRoom, (*call).pause},
		{"bots", "COUNT", "Set the number of bots", takesRoom, (*call).bots},
		{"say", "TEXT", "Show a notice in the chat", takesRoom, (*call).say},
		{"mass", "PLAYER MASS", "Set a player's whole mass", takesRoom, inGame("the mass")},
		{"merge", "PLAYER", "Merge a player's cells", takesRoom, inGame("")},
		{"kill", "PLAYER", "End a player's life", takesRoom, inGame("")},
		{"explode", "PLAYER", "Burst a player, as a virus would", takesRoom, inGame("")},
		{"minions", "PLAYER COUNT", "Set the number of a player's minions", takesRoom, inGame("the count")},
		{"kick", "PLAYER [REASON]", "Disconnect someone, and free their seat", takesRoom | forModerators, (*call).kick},
		{"mute", "PLAYER [TIME]", "Keep someone out of the chat, for 10m by default", takesRoom | forModerators, (*call).mute},
		{"unmute", "PLAYER", "End a mute", takesRoom | forModerators, (*call).unmute},
		{"ban", "PLAYER|ADDRESS [TIME] [REASON]", "Shut out an address, for good by default", takesRoom | forModerators, (*call).ban},
		{"pardon", "ADDRESS", "End a ban", 0, (*call).pardon},
		{"bans", "", "List the bans", onlyReads, (*call).bans},
	}
}

// Run runs an operator's command and returns its answer. An error is for the operator to read too.
func (c *Console) Run(ctx context.Context, text string) (string, error) {
	return c.run(ctx, parse(text), nil)
}

func (c *Console) run(ctx context.Context, l *line, seat *room.Seat) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	this, arguments := &call{Console: c, line: l, ctx: ctx, seat: seat}, l.unread
	allowed := this.allowed()
	i := slices.IndexFunc(allowed, func(c command) bool { return c.verb == l.verb })
	switch {
	case l.err != nil:
		return "", l.err
	case i < 0:
		return "", fmt.Errorf("there is no command %.40q: help lists them", l.verb)
	case l.room != "" && allowed[i].traits&takesRoom == 0:
		return "", fmt.Errorf("%s takes no room", l.verb)
	}
	by := this.by()
	answer, err := allowed[i].run(this)
	if l.err != nil {
		return "", fmt.Errorf("%w (%s)", l.err, allowed[i].usage())
	}
	if allowed[i].traits&onlyReads == 0 {
		c.Log.Info("command", "by", by, "verb", l.verb, "room", l.room, "arguments", arguments, "error", err)
	}
	return answer, err
}

func (c *call) allowed() []command {
	return slices.DeleteFunc(commands(), func(command command) bool { return c.seat != nil && command.traits&forModerators == 0 })
}

func (c *call) help() (string, error) {
	var rows [][]any
	for _, command := range c.allowed() {
		if c.seat == nil {
			rows = append(rows, []any{command.usage(), command.help})
		} else {
			rows = append(rows, []any{"/" + command.verb, strings.Replace(command.arguments, "|ADDRESS", "", 1), "– " + command.help})
		}
	}
	return table(rows), nil
}
