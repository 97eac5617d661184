package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/room"
)

const usualMute = 10 * time.Minute

func called(p room.Person) string { return fmt.Sprintf("%q (%d)", p.Name, p.ID) }

func (c *call) people() ([]room.Person, error) {
	if c.seat == nil {
		return c.Hub.People(c.ctx, c.room)
	}
	people, err := c.Hub.People(c.ctx, c.seat.Room())
	return slices.DeleteFunc(people, func(p room.Person) bool { return p.Room != c.seat.Room() }), err
}

// find ends the line, and returns the one player with an id or a name. Digits are
// always an id, so that nobody can draw a command by taking one for a name.
func (c *call) find(target string) (room.Person, error) {
	if err := c.end(); err != nil {
		return room.Person{}, err
	}
	id, notID := strconv.ParseUint(target, 10, 64)
	people, err := c.people()
	people = slices.DeleteFunc(people, func(p room.Person) bool {
		return notID == nil && p.ID != id || notID != nil && !strings.EqualFold(p.Name, target)
	})
	switch {
	case len(people) == 1:
		return people[0], nil
	case len(people) > 1:
		return room.Person{}, fmt.Errorf("%d players are called %.64q: players lists their ids", len(people), target)
	}
	return room.Person{}, cmp.Or(err, fmt.Errorf("there is no player %.64q: players lists them", target))
}

// findOffender is find, for those whom the caller may act against.
func (c *call) findOffender(target string) (room.Person, error) {
	who, err := c.find(target)
	switch {
	case err != nil:
	case who.Bot:
		err = fmt.Errorf("%s is a bot", called(who))
	case who.Moderator && c.seat != nil:
		err = fmt.Errorf("%s is a moderator", called(who))
	}
	return who, err
}

func (c *call) kick() (string, error) {
	target, goodbye := c.word("a player"), control.Problemf(control.Reason_REASON_KICKED, "you were kicked")
	if goodbye.Remark = c.text(); goodbye.Remark != "" {
		goodbye.Text += ": " + goodbye.Remark
	}
	who, err := c.findOffender(target)
	if err != nil {
		return "", err
	}
	_, err = c.Hub.Expel(c.ctx, func(p room.Person) *control.Problem {
		if p.ID != who.ID {
			return nil
		}
		return goodbye
	})
	return "Kicked " + called(who) + ".", err
}

func (c *call) mute() (string, error) {
	target := c.word("a player")
	term := cmp.Or(c.term(), usualMute)
	who, err := c.findOffender(target)
	if err != nil {
		return "", err
	}
	c.Hub.Mute(who, term)
	return fmt.Sprintf("Muted %s for %v.", called(who), term), nil
}

func (c *call) unmute() (string, error) {
	who, err := c.findOffender(c.word("a player"))
	if err != nil {
		return "", err
	}
	c.Hub.Mute(who, 0)
	return called(who) + " may chat.", nil
}

func (c *call) ban() (string, error) {
	target, ban := c.word("a player or an address"), guard.Ban{By: c.by()}
	if term := c.term(); term > 0 {
		ban.Until = time.Now().Add(term)
	}
	ban.Reason = c.text()
	var err error
	if ban.Prefix, target, err = c.toBan(target); err != nil {
		return "", err
	}
	if err := c.Bans.Set(ban); err != nil {
		return "", err
	}
	expelled, err := c.expel(c.ctx, ban)
	return fmt.Sprintf("Banned %s %s, which removed %s.", target, ban.Term(), counted(len(expelled), "player")), errors.Join(err, c.keep(ban, false))
}

// toBan returns the range that target stands for, and what to call it. A moderator neither names nor sees addresses.
func (c *call) toBan(target string) (_ netip.Prefix, name string, _ error) {
	if prefix, err := guard.ParseBanned(target); err == nil && c.seat == nil {
		return prefix, prefix.String(), c.end()
	}
	who, err := c.findOffender(target)
	prefix := guard.Network(who.Address)
	switch {
	case err != nil:
		return prefix, "", err
	case !who.Address.IsValid():
		return prefix, "", fmt.Errorf("%s has no address", called(who))
	case c.seat == nil:
		return prefix, called(who) + " at " + prefix.String(), nil
	case prefix.Contains(c.seat.Caller().Address):
		return prefix, "", fmt.Errorf("%s has your own address: kick or mute them instead", called(who))
	}
	everyone, _ := c.Hub.People(c.ctx, "") // A room that does not answer must not stop a ban.
	if slices.ContainsFunc(everyone, func(p room.Person) bool { return p.Moderator && prefix.Contains(p.Address) }) {
		return prefix, "", fmt.Errorf("%s has the address of a moderator: kick or mute them instead", called(who))
	}
	return prefix, called(who), nil
}

func (c *Console) expel(ctx context.Context, ban guard.Ban) ([]room.Person, error) {
	goodbye := ban.Goodbye()
	return c.Hub.Expel(ctx, func(p room.Person) *control.Problem {
		if !ban.Prefix.Contains(p.Address) {
			return nil
		}
		return goodbye
	})
}

func (c *Console) keep(ban guard.Ban, lifted bool) error {
	if c.Bans.Keep == nil {
		return nil
	}
	if err := c.Bans.Keep(ban, lifted); err != nil {
		return fmt.Errorf("that holds now, but could not be saved for the next start: %w", err)
	}
	return nil
}

// Adopt puts in force a ban or pardon that was made at another time, or on another server.
func (c *Console) Adopt(ban guard.Ban, lifted bool) {
	if lifted {
		c.Bans.Lift(ban.Prefix)
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	err := c.Bans.Set(ban)
	if err == nil && (ban.Until.IsZero() || time.Now().Before(ban.Until)) {
		_, err = c.expel(ctx, ban)
	}
	if err != nil {
		c.Log.Warn("a ban is not fully in force", "range", ban.Prefix, "error", err)
	}
}

func (c *call) pardon() (string, error) {
	prefix, err := guard.ParseBanned(c.word("an address"))
	if err := cmp.Or(c.end(), err); err != nil {
		return "", err
	}
	if c.Bans.Lift(prefix) {
		return "Pardoned " + prefix.String() + ".", c.keep(guard.Ban{Prefix: prefix, By: c.by()}, true)
	}
	if wider, found := c.Bans.Find(prefix.Addr()); found {
		return "", fmt.Errorf("the ban is on %s, and not on %s", wider.Prefix, prefix)
	}
	return "", fmt.Errorf("%s is not banned: bans lists what is", prefix)
}

func (c *call) bans() (string, error) {
	rows := [][]any{{"RANGE", "TERM", "BY", "REASON"}}
	for _, ban := range c.Bans.All() {
		rows = append(rows, []any{ban.Prefix, ban.Term(), ban.By, strconv.Quote(ban.Reason)})
	}
	return table(rows), c.end()
}
