package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/chat"
	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/store"
)

const (
	defaultMute     = 10 * time.Minute
	maxReasonLength = 200
	// A range with fewer bits than these needs --confirm.
	minBitsIPv4, minBitsIPv6 = 16, 32
)

func reasonOf(words []word) string { return chat.Clean(join(words), maxReasonLength, false) }

func (c *call) kick() (string, error) {
	found, err := c.findOffender(lookup{after: anyWords, leavers: true})
	if err != nil {
		return "", err
	}
	goodbye := control.Problemf(control.Reason_REASON_KICKED, "you were kicked")
	if goodbye.Remark = reasonOf(found.rest); goodbye.Remark != "" {
		goodbye.Text += ": " + goodbye.Remark
	}
	kicked, err := c.Hub.Expel(c.ctx, func(p room.Person) *control.Problem {
		if p.ID != found.player.ID {
			return nil
		}
		return goodbye
	})
	if len(kicked) == 0 {
		return "", cmp.Or(err, fmt.Errorf("%s has left already", called(*found.player)))
	}
	c.moderated(store.Ban{Name: kicked[0].Name, Account: kicked[0].Account, Guest: kicked[0].Guest, Reason: goodbye.Remark})
	return "Kicked " + called(*found.player) + ".", nil
}

func (c *call) ban() (string, error) { return c.impose(false, forever) }

func (c *call) mute() (string, error) { return c.impose(true, defaultMute) }

// impose makes a ban or a mute, puts it in force and saves it.
func (c *call) impose(mute bool, defaultDuration time.Duration) (string, error) {
	found, err := c.findOffender(lookup{after: anyWords, leavers: true, bans: true, options: []string{optionAddress, optionOnly}})
	if err != nil {
		return "", err
	}
	duration, reason, err := splitDuration(found.rest)
	if err != nil {
		return "", err
	}
	ban := found.ban
	ban.Mute, ban.Reason, ban.By = mute, reasonOf(reason), c.by()
	if duration = cmp.Or(duration, defaultDuration); duration != forever {
		ban.Until = time.Now().Add(duration).UTC()
	}
	whom, scope := ban.Target(), ""
	if found.player == nil {
		err = c.checkRange(ban)
	} else {
		whom = called(*found.player)
		scope, err = c.aim(&ban, *found.player)
	}
	if err != nil {
		return "", err
	}
	if ban, err = c.Bans.Set(ban); err != nil {
		return "", err
	}
	c.moderated(ban)
	affected, enforceErr := c.Enforce(c.ctx, []store.Ban{ban})
	answer := fmt.Sprintf("Banned %s %s, which removed %s.", whom, guard.Term(ban.Until), counted(affected, "player"))
	if mute {
		answer = fmt.Sprintf("Muted %s %s, which silenced %s.", whom, guard.Term(ban.Until), counted(affected, "player"))
	}
	if answer += scope; !c.Store.Durable() {
		answer += "\nThis server keeps no data, so that ends when the server stops."
	}
	return answer, errors.Join(c.save(ban), enforceErr)
}

func (c *call) checkRange(ban store.Ban) error {
	minBits := minBitsIPv6
	if ban.Prefix.Addr().Is4() {
		minBits = minBitsIPv4
	}
	if ban.Prefix.IsValid() && ban.Prefix.Bits() < minBits && !c.has(optionConfirm) {
		return fmt.Errorf("%s is wider than a /%d: add %s if you mean everyone in that range", ban.Prefix, minBits, optionConfirm)
	}
	return nil
}

// aim makes a ban name a player, and says what it does about their address.
// By default it takes in only the address's newcomers, since classmates may be playing, here or on another server.
func (c *call) aim(ban *store.Ban, who room.Person) (scope string, _ error) {
	ban.Name, ban.Account, ban.Guest = who.Name, who.Account, who.Guest
	network, anonymous := guard.Network(who.Address), who.Account == "" && who.Guest == ""
	ownAddress := who.Address.IsValid() && !who.Address.IsLoopback() && !c.Proxies.Has(who.Address)
	place := "their address"
	if c.session == nil {
		place = network.String()
	}
	everyone, _ := c.Hub.People(c.ctx, "") // A room that does not answer must not stop a ban.
	switch {
	case c.has(optionAddress) && c.has(optionOnly):
		return "", fmt.Errorf("choose %s or %s", optionAddress, optionOnly)
	case anonymous && c.has(optionOnly):
		return "", fmt.Errorf("%s has no guest token or account, and is known only by address", called(who))
	case !ownAddress && (c.has(optionAddress) || anonymous && (!ban.Mute || !network.IsValid())):
		return "", fmt.Errorf("%s comes from a proxy or from this machine, so a ban on that address would shut out everyone", called(who))
	case c.has(optionAddress):
		ban.Prefix, scope = network, "\nIt covers everyone at "+place+"."
	case anonymous:
		ban.Newcomers, scope = network, "\nThey have no guest token, so it covers every such client at "+place+", and new guests there."
	case c.has(optionOnly):
	case !ownAddress:
		scope = "\nThey come from a proxy or from this machine, so that address is left alone, and they can come back as a new guest."
	case ban.Mute:
		ban.Newcomers, scope = network, fmt.Sprintf("\nNew guests at %s wait up to %.0f minutes before they may chat.", place, guard.NewcomerMute.Minutes())
	default:
		ban.Newcomers, scope = network, "\nNew guests from "+place+" are shut out too."
		ban.Shared = slices.ContainsFunc(slices.Concat(everyone, c.Hub.Departed()), func(p room.Person) bool {
			return network.Contains(p.Address) && !samePerson(p, who) && c.Bans.Banned(subjectOf(p)) == nil
		})
		if ban.Shared {
			scope = fmt.Sprintf("\nOthers play from %s. They stay, and new guests from there are shut out for up to %.0f hours. %s bans them all.",
				place, guard.NewcomerBan.Hours(), optionAddress)
		}
	}
	return scope, c.checkBystanders(*ban, who, everyone)
}

// checkBystanders refuses a ban that would hit others unasked, and keeps a moderator within bounds.
func (c *call) checkBystanders(ban store.Ban, who room.Person, everyone []room.Person) error {
	for _, p := range everyone {
		switch {
		case p.Bot || !guard.Names(ban, subjectOf(p)):
		case p.Moderator && c.session != nil:
			return fmt.Errorf("that would cover a moderator who shares the address or the browser of %s: kick them instead", called(who))
		case !ban.Mute && !c.has(optionAddress) && p.Guest == "" && p.Account == "" && !samePerson(p, who):
			return fmt.Errorf("%s has no guest token, and cannot be told from others at that address: kick them, or add %s to ban everyone there", called(who), optionAddress)
		}
	}
	if c.session != nil && !ban.Mute && slices.ContainsFunc(c.Bans.Naming(subjectOf(who), false), func(old store.Ban) bool { return old.Outlasts(ban) }) {
		return fmt.Errorf("%s is banned for longer already", called(who))
	}
	return nil
}

func (c *call) save(bans ...store.Ban) error {
	err := c.Store.SaveBans(bans...)
	if err == nil {
		return nil
	}
	c.Log.Error("a ban could not be saved", "error", err)
	if c.session != nil { // The cause names a file.
		err = errors.New("the server's log says why")
	}
	return fmt.Errorf("that is in force, but could not be saved yet: %w", err)
}

// Enforce applies bans and mutes that have just joined the list. It removes the banned, tells the muted,
// and takes the lines of both out of the chat. It returns how many connected players that was.
func (c *Console) Enforce(ctx context.Context, bans []store.Ban) (affected int, _ error) {
	if len(bans) == 0 {
		return 0, nil
	}
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	added := map[string]bool{}
	for _, ban := range bans {
		added[ban.Key()] = true
	}
	named := func(p room.Person, mute bool) bool {
		return slices.ContainsFunc(c.Bans.Naming(subjectOf(p), mute), func(ban store.Ban) bool { return added[ban.Key()] })
	}
	expelled, expelErr := c.Hub.Expel(ctx, func(p room.Person) *control.Problem { return c.Bans.Banned(subjectOf(p)) })
	warned, warnErr := c.Hub.Warn(ctx, func(p room.Person) *control.Problem {
		if !named(p, true) {
			return nil
		}
		return c.Bans.Muted(subjectOf(p))
	})
	retractErr := c.Hub.Retract(ctx, func(p room.Person) bool { return named(p, false) || named(p, true) })
	return len(expelled) + len(warned), cmp.Or(expelErr, warnErr, retractErr)
}
