package sqlite

import (
	"database/sql"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/morula-engine/morula/net/store"
)

// unsavedBans are those that have not reached the disk yet, by key.
type unsavedBans struct {
	mu   sync.Mutex
	bans map[string]store.Ban
}

// add returns all that are unsaved, with the new ones among them.
func (u *unsavedBans) add(bans ...store.Ban) []store.Ban {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.bans == nil {
		u.bans = map[string]store.Ban{}
	}
	for _, ban := range bans {
		if last, found := u.bans[ban.Key()]; !found || ban.Changed.After(last.Changed) {
			u.bans[ban.Key()] = ban
		}
	}
	return slices.Collect(maps.Values(u.bans))
}

func (u *unsavedBans) remove(saved []store.Ban) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, ban := range saved {
		if u.bans[ban.Key()].Changed.Equal(ban.Changed) {
			delete(u.bans, ban.Key())
		}
	}
}

// SaveBans implements store.Bans, and waits for the disk. If that fails, BanChanges
// returns the bans all the same, and tries again to save them.
func (s *Store) SaveBans(bans ...store.Ban) error {
	if bans = s.unsavedBans.add(bans...); len(bans) == 0 {
		return nil
	}
	err := s.write(func(tx *sql.Tx) error {
		for _, ban := range bans {
			if err := putBan(tx, ban); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		s.unsavedBans.remove(bans)
	}
	return err
}

func putBan(tx *sql.Tx, ban store.Ban) error {
	var last store.Ban
	switch err := tx.QueryRow(`SELECT ban FROM bans WHERE key = ?`, ban.Key()).Scan(jsonColumn{&last}); {
	case errors.Is(err, sql.ErrNoRows):
	case err != nil || !ban.Changed.After(last.Changed):
		return err
	}
	body, err := json.Marshal(ban)
	if err == nil {
		_, err = tx.Exec(`REPLACE INTO bans (key, ban) VALUES (?, ?)`, ban.Key(), string(body))
	}
	return err
}

// BanChanges implements store.Bans. It sees what other processes saved in the same folder.
func (s *Store) BanChanges(after uint64) (changes []store.Ban, revision uint64, _ error) {
	saveErr := s.SaveBans()
	unsaved := s.unsavedBans.add()
	err := s.read(func(tx *sql.Tx) (err error) {
		changes, err = collect(tx, func(r *sql.Rows, ban *store.Ban) error {
			return r.Scan(&revision, jsonColumn{ban})
		}, `SELECT revision, ban FROM bans WHERE revision > ? ORDER BY revision`, after)
		return err
	})
	if err != nil {
		return unsaved, after, err
	}
	return append(changes, unsaved...), max(revision, after), saveErr
}
