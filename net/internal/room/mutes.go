package room

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"github.com/morula-engine/morula/net/internal/guard"
)

// mutes are the server's, so that moving or coming back ends none.
type mutes struct {
	mu    sync.Mutex
	until map[voice]time.Time
}

// voice is the best that is known of who someone is. An address comes last, since a whole class may share it.
type voice struct {
	account, guest string
	network        netip.Prefix
	number         uint64
}

func voiceOf(number uint64, caller Caller) voice {
	switch {
	case caller.Account != "":
		return voice{account: caller.Account}
	case caller.Guest != "":
		return voice{guest: caller.Guest}
	case caller.Address.IsValid():
		return voice{network: guard.Network(caller.Address)}
	}
	return voice{number: number}
}

// Mute keeps a person out of chat for a time from now, which may be none.
func (h *Hub) Mute(who Person, duration time.Duration) {
	m, now := &h.mutes, time.Now()
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.until == nil {
		m.until = map[voice]time.Time{}
	}
	m.until[voiceOf(who.ID, Caller{Address: who.Address, Account: who.Account, Guest: who.Guest})] = now.Add(duration)
	maps.DeleteFunc(m.until, func(_ voice, until time.Time) bool { return !now.Before(until) })
}

func (m *mutes) has(who *member) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return time.Now().Before(m.until[voiceOf(who.number, who.caller)])
}
