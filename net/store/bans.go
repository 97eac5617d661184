package store

import (
	"net/netip"
	"sync"
	"time"
)

// Bans keeps bans, mutes and the records that lift them. Every server that shares
// the store polls BanChanges, which is how they come to have the same bans.
type Bans interface {
	// SaveBans saves each ban, unless the store has one with the same Key that was changed as late or later.
	SaveBans(...Ban) error
	// BanChanges returns what was saved after a revision, which is 0 at first, and the revision
	// to ask for next. It may return a ban more than once, and may return bans beside an error.
	BanChanges(after uint64) (_ []Ban, revision uint64, _ error)
}

// Ban keeps people out of the game or, if it is a mute, out of the chat. It holds for whoever
// matches any of Prefix, Account, Guest and Newcomers. Its JSON form is stored, and sent to a fleet.
type Ban struct {
	// Prefix covers everyone in a range of addresses.
	Prefix netip.Prefix `json:"prefix,omitzero"`
	// Account is the subject of a pass, and Guest the id in a guest token.
	Account string `json:"account,omitempty"`
	Guest   string `json:"guest,omitempty"`
	// Newcomers is the offender's address. It covers the guests there that are newer than the ban, so that a
	// new token is no escape. If there is no Account or Guest, it also covers the clients there that have neither.
	Newcomers netip.Prefix `json:"newcomers,omitzero"`
	// Shared says that other players were seen at that address, so its new guests are kept out for a day at most.
	Shared bool `json:"shared,omitempty"`

	Mute bool `json:"mute,omitempty"`
	// Until is zero for a ban with no end.
	Until time.Time `json:"until,omitzero"`
	// Name is what the offender was called, if the ban was for a player.
	Name   string `json:"name,omitempty"`
	Reason string `json:"reason,omitempty"`
	By     string `json:"by,omitempty"`
	// Lifted makes it a pardon, which is kept so that an older ban cannot come back.
	Lifted bool `json:"lifted,omitempty"`
	// Changed orders the records of one Key: the latest wins, in whatever order they arrive.
	Changed time.Time `json:"changed"`
}

// Target names whom the ban is on, as commands do. It is empty if the ban names nobody.
func (b Ban) Target() string {
	switch {
	case b.Prefix.IsValid():
		return b.Prefix.String()
	case b.Account != "":
		return "account:" + b.Account
	case b.Guest != "":
		return "guest:" + b.Guest
	case b.Newcomers.IsValid():
		return "anonymous:" + b.Newcomers.String()
	}
	return ""
}

// Key is the same for a ban and for the one that replaces or lifts it.
func (b Ban) Key() string {
	if b.Mute {
		return "mute " + b.Target()
	}
	return b.Target()
}

// InForce reports whether the ban is neither lifted nor over.
func (b Ban) InForce(now time.Time) bool {
	return !b.Lifted && (b.Until.IsZero() || now.Before(b.Until))
}

// Outlasts reports whether the ban ends after another.
func (b Ban) Outlasts(other Ban) bool {
	return !other.Until.IsZero() && (b.Until.IsZero() || b.Until.After(other.Until))
}

// memoryBans implements Bans in memory. Its zero value is ready.
type memoryBans struct {
	bansMu   sync.Mutex
	bans     map[string]revisedBan
	revision uint64
}

type revisedBan struct {
	Ban
	revision uint64
}

// SaveBans implements Bans.
func (m *memoryBans) SaveBans(bans ...Ban) error {
	m.bansMu.Lock()
	defer m.bansMu.Unlock()
	if m.bans == nil {
		m.bans = map[string]revisedBan{}
	}
	for _, ban := range bans {
		if last, found := m.bans[ban.Key()]; !found || ban.Changed.After(last.Changed) {
			m.revision++
			m.bans[ban.Key()] = revisedBan{ban, m.revision}
		}
	}
	return nil
}

// BanChanges implements Bans.
func (m *memoryBans) BanChanges(after uint64) (changes []Ban, revision uint64, _ error) {
	m.bansMu.Lock()
	defer m.bansMu.Unlock()
	if after == m.revision {
		return nil, after, nil
	}
	for _, ban := range m.bans {
		if ban.revision > after {
			changes = append(changes, ban.Ban)
		}
	}
	return changes, m.revision, nil
}
