package records

import (
	"database/sql"
	"encoding/json"
	"net/netip"
	"time"
)

// Ban is the last word on a range of addresses. Its JSON form is stored, and sent to a fleet.
type Ban struct {
	Prefix netip.Prefix `json:"prefix"`
	// Until is zero for a ban with no end.
	Until  time.Time `json:"until,omitzero"`
	Reason string    `json:"reason,omitempty"`
	By     string    `json:"by,omitempty"`
	// Lifted makes it a pardon, which is kept so that an older ban cannot come back.
	Lifted bool `json:"lifted,omitempty"`
	// Changed is set by KeepBan. The latest word wins, in whatever order they arrive.
	Changed time.Time `json:"changed"`
}

type keptBan struct {
	Ban
	unsent bool
}

// KeepBan saves a ban or pardon that was made on this server, and waits for the
// disk. Even if that fails, Bans and UnsentBans have it.
func (s *Store) KeepBan(ban Ban) error {
	s.bansMu.Lock()
	defer s.bansMu.Unlock()
	// It must outrank the word that it replaces, even if that came from a clock that is ahead.
	ban.Changed = time.Now().UTC()
	if last := s.bans[ban.Prefix].Changed; !ban.Changed.After(last) {
		ban.Changed = last.Add(time.Nanosecond)
	}
	return s.putBan(keptBan{ban, true})
}

// AdoptBan takes a ban or pardon from the fleet, and reports whether it is news.
// If it is this server's own, that shows that the fleet has it.
func (s *Store) AdoptBan(ban Ban) (news bool, err error) {
	s.bansMu.Lock()
	defer s.bansMu.Unlock()
	last := s.bans[ban.Prefix]
	news = ban.Changed.After(last.Changed)
	if news || last.unsent && ban.Changed.Equal(last.Changed) {
		err = s.putBan(keptBan{ban, false})
	}
	return news, err
}

// Bans returns those that are in force.
func (s *Store) Bans() []Ban {
	now := time.Now()
	return s.findBans(func(b keptBan) bool { return !b.Lifted && (b.Until.IsZero() || b.Until.After(now)) })
}

// UnsentBans returns this server's bans and pardons that have not come back through AdoptBan.
func (s *Store) UnsentBans() []Ban { return s.findBans(func(b keptBan) bool { return b.unsent }) }

func (s *Store) findBans(wanted func(keptBan) bool) []Ban {
	s.bansMu.Lock()
	defer s.bansMu.Unlock()
	var found []Ban
	for _, b := range s.bans {
		if wanted(b) {
			found = append(found, b.Ban)
		}
	}
	return found
}

func (s *Store) putBan(b keptBan) error {
	body, err := json.Marshal(b.Ban)
	if err != nil {
		return err
	}
	s.bans[b.Prefix] = b
	return s.write(func(tx *sql.Tx) error {
		_, err := tx.Exec(`REPLACE INTO bans VALUES (?, ?, ?)`, b.Prefix.String(), string(body), b.unsent)
		return err
	})
}

func (s *Store) loadBans() error {
	return s.read(func(tx *sql.Tx) error {
		all, err := collect(tx, func(r *sql.Rows, b *keptBan) error {
			return r.Scan(jsonColumn{&b.Ban}, &b.unsent)
		}, `SELECT ban, unsent FROM bans`)
		for _, b := range all {
			s.bans[b.Prefix] = b
		}
		return err
	})
}
