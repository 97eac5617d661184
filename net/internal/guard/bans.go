package guard

import (
	"fmt"
	"maps"
	"math"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/morula-engine/morula/net/internal/control"
)

const maxBans = 100_000

// Ban keeps a range of addresses from joining.
type Ban struct {
	Prefix netip.Prefix
	// Until is zero for a ban that never ends.
	Until      time.Time
	Reason, By string
}

func (b Ban) over(now time.Time) bool { return !b.Until.IsZero() && !now.Before(b.Until) }

// Term says in words how long the ban lasts.
func (b Ban) Term() string {
	if b.Until.IsZero() {
		return "for good"
	}
	return "until " + b.Until.UTC().Format("2006-01-02 15:04 MST")
}

// Goodbye is what those whom the ban covers are told.
func (b Ban) Goodbye() *control.Problem {
	text := "you are banned " + b.Term()
	if b.Reason != "" {
		text += ": " + b.Reason
	}
	goodbye := &control.Problem{Reason: control.Reason_REASON_BANNED, Text: text, Remark: b.Reason}
	if !b.Until.IsZero() {
		goodbye.RemainingSeconds = uint32(min(max(time.Until(b.Until)/time.Second, 1), math.MaxUint32))
	}
	return goodbye
}

// ParseBanned reads a range, or an address, which stands for its whole Network.
func ParseBanned(text string) (netip.Prefix, error) {
	prefix, single, err := ParseRange(text)
	if single {
		prefix = Network(prefix.Addr())
	}
	return prefix, err
}

// Bans are those in force. The zero value has none.
type Bans struct {
	// Keep, if set, is where bans and pardons that are made on this server go to last.
	Keep func(ban Ban, lifted bool) error

	mu   sync.RWMutex
	bans map[netip.Prefix]Ban
}

// Set puts a ban in force, in place of any on the same range.
func (b *Bans) Set(ban Ban) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.bans == nil {
		b.bans = map[netip.Prefix]Ban{}
	}
	if len(b.bans) >= maxBans {
		now := time.Now()
		maps.DeleteFunc(b.bans, func(_ netip.Prefix, old Ban) bool { return old.over(now) })
	}
	if len(b.bans) >= maxBans {
		return fmt.Errorf("there are %d bans already: pardon some, or ban ranges", maxBans)
	}
	b.bans[ban.Prefix.Masked()] = ban
	return nil
}

// Lift ends the ban on exactly this range, and reports whether there was one.
func (b *Bans) Lift(prefix netip.Prefix) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	ban, found := b.bans[prefix]
	delete(b.bans, prefix)
	return found && !ban.over(time.Now())
}

// Find returns a ban that covers an address.
func (b *Bans) Find(address netip.Addr) (Ban, bool) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	now := time.Now()
	for bits := address.BitLen(); bits >= 0; bits-- {
		prefix, _ := address.Prefix(bits) // The length is in range.
		if ban, found := b.bans[prefix]; found && !ban.over(now) {
			return ban, true
		}
	}
	return Ban{}, false
}

// All lists the bans in order of address.
func (b *Bans) All() []Ban {
	b.mu.RLock()
	defer b.mu.RUnlock()
	now := time.Now()
	all := slices.SortedFunc(maps.Values(b.bans), func(x, y Ban) int { return x.Prefix.Compare(y.Prefix) })
	return slices.DeleteFunc(all, func(ban Ban) bool { return ban.over(now) })
}
