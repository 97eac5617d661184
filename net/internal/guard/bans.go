package guard

import (
	"cmp"
	"fmt"
	"math"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/store"
)

const (
	maxBans = 100_000
	// NewcomerBan is how long after a ban new guests from a shared address are refused, at most.
	NewcomerBan = 24 * time.Hour
	// NewcomerMute is how long a new guest at a muted player's address waits to chat, at most.
	NewcomerMute = 10 * time.Minute
)

// ParseBanned reads a range, which may be written 203.0.113.*, or an address, which stands for its whole Network.
func ParseBanned(text string) (netip.Prefix, error) {
	if fixed := strings.TrimRight(text, ".*"); strings.HasSuffix(text, "*") && strings.Count(text, ".") <= 3 {
		octets := strings.FieldsFunc(fixed, func(r rune) bool { return r == '.' })
		padded := strings.Join(slices.Concat(octets, []string{"0", "0", "0", "0"})[:4], ".")
		// "203.0.11*" is no range: a star stands for a whole octet.
		if address, err := netip.ParseAddr(padded); err == nil && address.Is4() && (fixed == "" || text[len(fixed)] == '.') {
			return address.Prefix(8 * len(octets))
		}
	}
	prefix, single, err := ParseRange(text)
	if single {
		prefix = Network(prefix.Addr())
	}
	return prefix, err
}

// Subject holds the details of a person that a ban can match.
type Subject struct {
	Address        netip.Addr
	Account, Guest string
	// Since is when the guest token was issued or, for a client without one, when it connected. It may be zero.
	Since time.Time
}

// Names reports whether a ban targets the subject directly. It is false for a new guest who
// is only delayed because they share an address with the ban's target.
func Names(ban store.Ban, who Subject) bool {
	switch {
	case ban.Prefix.Contains(who.Address):
		return true
	case ban.Account != "" && who.Account != "": // Two accounts may share a browser, and so a guest token.
		return ban.Account == who.Account
	case ban.Account != "" || ban.Guest != "":
		return who.Guest != "" && ban.Guest == who.Guest
	}
	return who.Account == "" && who.Guest == "" && ban.Newcomers.Contains(who.Address)
}

// newcomerBan returns the shorter ban that applies to a new guest at the address of a ban's target,
// and whether one applies. It leaves out the ban's reason, which is about someone else.
func newcomerBan(ban store.Ban, who Subject) (_ store.Ban, applies bool) {
	wait := store.Ban{Mute: ban.Mute, Reason: "new players from your address must wait, because of another player there"}
	switch {
	case who.Account != "" || !who.Since.After(ban.Changed) || !ban.Newcomers.Contains(who.Address):
		return wait, false
	case ban.Mute:
		wait.Until = who.Since.Add(NewcomerMute)
	case ban.Shared:
		wait.Until = ban.Changed.Add(NewcomerBan)
	}
	if wait.Outlasts(ban) {
		wait.Until = ban.Until
	}
	return wait, wait.InForce(time.Now())
}

// Term says in words how long a ban lasts.
func Term(until time.Time) string {
	if until.IsZero() {
		return "for good"
	}
	return "until " + until.UTC().Format("2006-01-02 15:04 MST")
}

// Refusal returns the error that is sent to a banned or muted person.
func Refusal(ban store.Ban) *control.Problem {
	problem := control.Problemf(control.Reason_REASON_BANNED, "you are banned %s", Term(ban.Until))
	if ban.Mute {
		problem = control.Problemf(control.Reason_REASON_MUTED, "you are muted %s", Term(ban.Until))
	}
	if problem.Remark = ban.Reason; ban.Reason != "" {
		problem.Text += ": " + ban.Reason
	}
	if !ban.Until.IsZero() {
		problem.RemainingSeconds = uint32(min(max(math.Ceil(time.Until(ban.Until).Seconds()), 1), math.MaxUint32))
	}
	return problem
}

// Bans is a server's list of bans and mutes. The zero value is empty. It may be used from any goroutine.
type Bans struct {
	mu sync.RWMutex
	// records has the latest record of each key, even if it is lifted or expired, so that merging an older one cannot bring it back.
	records map[string]store.Ban
	// index has the keys of the records that match a range, an account or a guest.
	index map[indexKey][]string
}

type indexKey struct {
	prefix         netip.Prefix
	account, guest string
}

func indexKeys(ban store.Ban) []indexKey {
	keys := []indexKey{{prefix: ban.Prefix}, {prefix: ban.Newcomers}, {account: ban.Account}, {guest: ban.Guest}}
	return slices.DeleteFunc(keys, func(key indexKey) bool { return key == indexKey{} })
}

// Set records a ban or a pardon that is made on this server. It returns the record with its timestamp, ready to be saved.
func (b *Bans) Set(ban store.Ban) (store.Ban, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	if !ban.Lifted && len(b.records) >= maxBans && len(b.inForce(now)) >= maxBans {
		return ban, fmt.Errorf("there are %d bans and mutes already: lift some, or ban ranges", maxBans)
	}
	// It must outrank the record that it replaces, even if that came from a clock that is ahead.
	ban.Changed = now.UTC()
	if last := b.records[ban.Key()].Changed; !ban.Changed.After(last) {
		ban.Changed = last.Add(time.Nanosecond)
	}
	b.put(ban)
	return ban, nil
}

// Merge takes records that were made earlier or elsewhere. It returns those that came into force.
func (b *Bans) Merge(bans []store.Ban) (added []store.Ban) {
	now := time.Now()
	for _, ban := range bans {
		b.mu.Lock() // For each in turn, so that a long list holds up no tick.
		if last, found := b.records[ban.Key()]; !found || ban.Changed.After(last.Changed) {
			b.put(ban)
			added = append(added, ban)
		}
		b.mu.Unlock()
	}
	b.mu.RLock()
	defer b.mu.RUnlock()
	return slices.DeleteFunc(added, func(ban store.Ban) bool { return !ban.InForce(now) || b.records[ban.Key()] != ban })
}

func (b *Bans) put(ban store.Ban) {
	if b.records == nil {
		b.records, b.index = map[string]store.Ban{}, map[indexKey][]string{}
	}
	key := ban.Key()
	for _, at := range indexKeys(b.records[key]) {
		if b.index[at] = slices.DeleteFunc(b.index[at], func(other string) bool { return other == key }); len(b.index[at]) == 0 {
			delete(b.index, at)
		}
	}
	b.records[key] = ban
	for _, at := range indexKeys(ban) {
		b.index[at] = append(b.index[at], key)
	}
}

// matching returns the bans, or the mutes, in force that match the subject's address, account or guest.
func (b *Bans) matching(who Subject, mute bool) (found []store.Ban) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	if len(b.index) == 0 {
		return nil
	}
	now := time.Now()
	look := func(at indexKey) {
		for _, key := range b.index[at] {
			if ban := b.records[key]; ban.Mute == mute && ban.InForce(now) && !slices.Contains(found, ban) {
				found = append(found, ban)
			}
		}
	}
	look(indexKey{account: who.Account})
	look(indexKey{guest: who.Guest})
	for bits := who.Address.BitLen(); bits >= 0; bits-- {
		prefix, _ := who.Address.Prefix(bits) // The length is in range.
		look(indexKey{prefix: prefix})
	}
	return found
}

// Naming returns the bans, or the mutes, that target the subject directly. See Names.
func (b *Bans) Naming(who Subject, mute bool) []store.Ban {
	return slices.DeleteFunc(b.matching(who, mute), func(ban store.Ban) bool { return !Names(ban, who) })
}

// Banned returns why the subject may not join, or nil.
func (b *Bans) Banned(who Subject) *control.Problem { return b.check(who, false) }

// Muted returns why the subject may not chat, or nil.
func (b *Bans) Muted(who Subject) *control.Problem { return b.check(who, true) }

// check returns the refusal for the longest ban or mute that applies, or nil.
func (b *Bans) check(who Subject, mute bool) *control.Problem {
	var longest *store.Ban
	for _, ban := range b.matching(who, mute) {
		applies := Names(ban, who)
		if !applies {
			ban, applies = newcomerBan(ban, who)
		}
		if applies && (longest == nil || ban.Outlasts(*longest)) {
			longest = &ban
		}
	}
	if longest == nil {
		return nil
	}
	return Refusal(*longest)
}

// All lists the bans and mutes in force, the latest first.
func (b *Bans) All() []store.Ban {
	b.mu.RLock()
	all := b.inForce(time.Now())
	b.mu.RUnlock()
	slices.SortFunc(all, func(x, y store.Ban) int {
		if order := y.Changed.Compare(x.Changed); order != 0 {
			return order
		}
		return cmp.Compare(x.Key(), y.Key())
	})
	return all
}

func (b *Bans) inForce(now time.Time) (all []store.Ban) {
	for _, ban := range b.records {
		if ban.InForce(now) {
			all = append(all, ban)
		}
	}
	return all
}
