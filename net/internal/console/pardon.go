package console

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/store"
)

func (c *call) pardon() (string, error) { return c.revoke(false, "Pardoned ") }

func (c *call) unmute() (string, error) { return c.revoke(true, "Unmuted ") }

func (c *call) revoke(mute bool, done string) (string, error) {
	words := c.words()
	if c.session == nil && c.room == "" { // Otherwise only a room's players are in reach.
		switch bans, err := c.findBans(words, mute); {
		case err != nil:
			return "", err
		case len(bans) > 0:
			return done + describeBan(bans[0]) + ".", c.lift(bans)
		}
	}
	return c.liftFromPlayer(words, mute)
}

func describeBan(ban store.Ban) string {
	if ban.Name == "" {
		return ban.Target()
	}
	return fmt.Sprintf("%s (%q)", ban.Target(), ban.Name)
}

// findBans returns the one ban or mute that words name, by its target or by the name that it recorded.
// It returns none, and no error, if they may yet name a player.
func (c *call) findBans(words []word, mute bool) ([]store.Ban, error) {
	text := join(withoutOptions(words))
	if c.allowOptions(words); text == "" {
		c.fail(errors.New("a player or an address is missing"))
	}
	if _, err := strconv.ParseUint(strings.TrimPrefix(text, "id:"), 10, 64); err == nil || c.err != nil {
		return nil, c.err
	}
	all := slices.DeleteFunc(c.Bans.All(), func(ban store.Ban) bool { return ban.Mute != mute })
	if i := slices.IndexFunc(all, func(ban store.Ban) bool { return explicitTarget(ban) == text }); i >= 0 {
		return all[i : i+1], nil
	}
	wanted, explicit, err := c.parseBanTarget(text)
	if err != nil {
		return nil, err
	}
	exact := slices.ContainsFunc(all, func(ban store.Ban) bool { return ban.Target() == wanted.Target() })
	isName := looksLike(text)
	found := slices.DeleteFunc(all, func(ban store.Ban) bool {
		mentions := wanted.Prefix.IsValid() && ban.Newcomers == wanted.Prefix || wanted.Guest != "" && ban.Guest == wanted.Guest || wanted.Account != "" && ban.Account == wanted.Account
		return ban.Target() != wanted.Target() && (exact || !mentions) && (explicit || !isName(ban.Name))
	})
	switch {
	case len(found) > 1:
		return nil, ambiguous(found, func(ban store.Ban) string { return fmt.Sprintf("%s (%q)", explicitTarget(ban), ban.Name) })
	case len(found) == 1 || wanted.Target() == "":
		return found, nil
	}
	return nil, c.notBanned(wanted.Target(), guard.Subject{Address: wanted.Prefix.Addr()}, mute)
}

// notBanned explains why there is nothing to lift from someone, who may still be in a banned range.
func (c *call) notBanned(whom string, subject guard.Subject, mute bool) error {
	noun, state := "ban", "banned"
	if mute {
		noun, state = "mute", "muted"
	}
	switch wider := c.Bans.Naming(subject, mute); {
	case len(wider) == 0:
		return fmt.Errorf("%s is not %s: bans lists who is", whom, state)
	case c.session != nil:
		return fmt.Errorf("the %s is on a whole address, which only the operator can lift", noun)
	default:
		return fmt.Errorf("the %s is on %s, and not on %s", noun, wider[0].Target(), whom)
	}
}

// liftFromPlayer lifts what was imposed on a player who is here, or has just left.
func (c *call) liftFromPlayer(words []word, mute bool) (string, error) {
	found, err := c.findIn(words, lookup{leavers: true})
	if err != nil {
		return "", err
	}
	who := *found.player
	covering := c.Bans.Naming(subjectOf(who), mute)
	own := slices.DeleteFunc(slices.Clone(covering), func(ban store.Ban) bool { return !madeFor(ban, who) })
	switch {
	case len(own) == 0 && (!mute || len(covering) > 0):
		return "", c.notBanned(called(who), subjectOf(who), mute)
	case len(own) == 0 && who.Muted:
		return "", fmt.Errorf("%s is a new guest at a muted player's address, and waits up to %.0f minutes", called(who), guard.NewcomerMute.Minutes())
	case len(own) < len(covering):
		return "Lifted it from " + called(who) + ", but another still covers their address.", c.lift(own)
	case mute:
		return called(who) + " may chat.", c.lift(own)
	}
	return "Pardoned " + called(who) + ".", c.lift(own)
}

// madeFor reports whether a ban that covers someone is about them, and not only about their address.
func madeFor(ban store.Ban, who room.Person) bool {
	return !ban.Prefix.IsValid() || ban.Account == who.Account && ban.Guest == who.Guest && (ban.Guest != "" || ban.Account != "" || ban.Name != "" && ban.Name == who.Name)
}

func (c *call) lift(bans []store.Ban) error {
	pardons := make([]store.Ban, len(bans))
	for i, ban := range bans {
		c.moderated(store.Ban{Name: ban.Name, Account: ban.Account, Guest: ban.Guest, Prefix: ban.Prefix})
		ban.Lifted, ban.By, ban.Name, ban.Reason = true, c.by(), "", ""
		pardons[i], _ = c.Bans.Set(ban) // There is always room for a pardon.
	}
	return c.save(pardons...)
}

// BanInfo describes a ban or a mute in force.
type BanInfo struct {
	// Target is what pardon or unmute takes to lift it.
	Target string `json:"target"`
	store.Ban
}

// ListBans returns the bans and mutes in force, the latest first.
func (c *Console) ListBans() []BanInfo {
	list := []BanInfo{}
	for _, ban := range c.Bans.All() {
		list = append(list, BanInfo{explicitTarget(ban), ban})
	}
	return list
}

func (c *call) bans() (string, error) {
	rows := [][]any{{"TARGET", "KIND", "TERM", "BY", "NEWCOMERS", "NAME", "REASON"}}
	for _, ban := range c.Bans.All() {
		target, kind, newcomers := ban.Target(), "ban", "-"
		if quoted := strconv.Quote(target); strings.ContainsAny(quoted, ` \`) { // An account's name is the pass's to choose.
			target = quoted
		}
		if ban.Mute {
			kind = "mute"
		}
		if ban.Newcomers.IsValid() && (ban.Mute || !ban.Shared || time.Since(ban.Changed) < guard.NewcomerBan) {
			newcomers = ban.Newcomers.String()
		}
		rows = append(rows, []any{target, kind, guard.Term(ban.Until), ban.By, newcomers, strconv.Quote(ban.Name), strconv.Quote(ban.Reason)})
	}
	return table(rows), c.end()
}
