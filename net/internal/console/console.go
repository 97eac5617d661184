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
	"github.com/morula-engine/morula/net/internal/hub"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/store"
)

// commandTimeout is how long a command waits for rooms.
const commandTimeout = 10 * time.Second

// Console may be used from any goroutine.
type Console struct {
	Hub   *hub.Hub
	Bans  *guard.Bans
	Store store.Store
	// InFleet says that Store holds only this server's part of the leaderboards.
	InFleet bool
	// Proxies are never banned along with a player.
	Proxies    guard.Proxies
	Moderators *guard.Secrets
	// Reload reads and applies the config again. It is nil if that came from nowhere that can change.
	Reload func(context.Context) (hub.Reloaded, error)
	// Sockets counts the open connections.
	Sockets func() int
	Started time.Time
	Log     *slog.Logger
	// Refused is told why a login failed.
	Refused func(reason string)
	// Moderated, if set, is told of each action that has taken effect. For any of them, the ban says who acted on whom, and why.
	Moderated func(Action, store.Ban)
}

// Action is the verb of a command that moderates: kick, ban, mute, pardon, unmute or forget.
type Action string

// call is one run of a command.
type call struct {
	*Console
	*line
	ctx context.Context
	// session is the moderator's, or nil for the operator.
	session *room.Session
}

func (c *call) by() string {
	if c.session == nil {
		return "operator"
	}
	return c.session.Moderator()
}

func (c *call) moderated(about store.Ban) {
	if about.By = c.by(); c.Moderated != nil {
		c.Moderated(Action(c.verb), about)
	}
}

// flags say who may run a command, and how.
type flags uint8

const (
	takesRoom flags = 1 << iota
	forModerators
	readOnly
)

type command struct {
	verb, arguments, help string
	flags                 flags
	run                   func(*call) (string, error)
}

func (c command) usage() string {
	if c.flags&takesRoom != 0 {
		return strings.TrimSpace(c.verb + " [@ROOM] " + c.arguments)
	}
	return strings.TrimSpace(c.verb + " " + c.arguments)
}

func builtins() []command {
	return []command{
		{"help", "", "List the commands", forModerators | readOnly, (*call).help},
		{"players", "", "List people, bots and recent leavers, with their ids", takesRoom | forModerators | readOnly, (*call).players},
		{"stats", "", "Show the load of the server and of each room", readOnly, (*call).stats},
		{"setting", "[NAME [VALUE]]", "Show settings, or change one", takesRoom, (*call).setting},
		{"reload", "", "Read the config, skins, moderators and filter again", 0, (*call).reload},
		{"restart", "", "Start worlds afresh, keeping their players connected", takesRoom, (*call).restart},
		{"pause", "[on|off]", "Pause or unpause worlds", takesRoom, (*call).pause},
		{"bots", "COUNT", "Set the number of bots", takesRoom, (*call).bots},
		{"say", "TEXT", "Show a notice to the players", takesRoom, (*call).say},
		{"kick", "PLAYER [REASON]", "Disconnect someone, and free their seat", takesRoom | forModerators, (*call).kick},
		{"mute", "PLAYER|ADDRESS [TIME] [REASON]", "Keep someone out of the chat, for 10m by default", takesRoom | forModerators, (*call).mute},
		{"unmute", "PLAYER|ADDRESS", "End a mute", takesRoom | forModerators, (*call).unmute},
		{"ban", "PLAYER|ADDRESS [TIME] [REASON]", "Shut someone out, for good by default", takesRoom | forModerators, (*call).ban},
		{"pardon", "PLAYER|ADDRESS", "End a ban", 0, (*call).pardon},
		{"bans", "", "List the bans and mutes", readOnly, (*call).bans},
		{"forget", "GUEST [--name-only]", "Remove a guest, or only their name, from the leaderboards", 0, (*call).forget},
	}
}

// Run runs an operator's command and returns its answer. An error is for the operator to read too.
func (c *Console) Run(ctx context.Context, text string) (string, error) {
	return c.run(ctx, parse(text), nil)
}

func (c *Console) run(ctx context.Context, l *line, session *room.Session) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	this, arguments := &call{Console: c, line: l, ctx: ctx, session: session}, l.unread
	allowed := this.allowed()
	i := slices.IndexFunc(allowed, func(c command) bool { return c.verb == l.verb })
	switch {
	case l.err != nil:
		return "", l.err
	case i < 0:
		return "", fmt.Errorf("there is no command %.40q: help lists them", l.verb)
	case l.room != "" && allowed[i].flags&takesRoom == 0:
		return "", fmt.Errorf("%s takes no room", l.verb)
	}
	by := this.by()
	answer, err := allowed[i].run(this)
	if l.err != nil {
		return "", fmt.Errorf("%w (%s)", l.err, allowed[i].usage())
	}
	if allowed[i].flags&readOnly == 0 {
		c.Log.Info("command", "by", by, "verb", l.verb, "room", l.room, "arguments", arguments, "answer", answer, "error", err)
	}
	return answer, err
}

func (c *call) allowed() []command {
	if c.session == nil {
		return append(builtins(), c.gameCommands()...)
	}
	return slices.DeleteFunc(builtins(), func(c command) bool { return c.flags&forModerators == 0 })
}

func (c *call) help() (string, error) {
	var rows [][]any
	for _, command := range c.allowed() {
		if c.session == nil {
			rows = append(rows, []any{command.usage(), command.help})
		} else {
			rows = append(rows, []any{"/" + command.verb, strings.Replace(command.arguments, "|ADDRESS", "", 1), "– " + command.help})
		}
	}
	notes := "\nPLAYER is a name, or an id such as 12 or id:12. TIME is like 10m, 2h, 7d or forever." +
		"\nAfter ban or mute, --address covers everyone at the player's address, and --only nobody but the player."
	if c.session == nil {
		notes += "\nADDRESS may also be a range such as 203.0.113.0/24, or guest:ID, or account:NAME."
	}
	return table(rows) + notes, nil
}
