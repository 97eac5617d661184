package sqlite

import (
	"database/sql"
	"encoding/json"

	"github.com/morula-engine/morula/net/store"
)

// markLives marks the results whose lives were counted before, and remembers those that were not.
func (s *Store) markLives(tx *sql.Tx, results []store.Result) error {
	var ids []string
	for _, r := range results {
		for _, p := range r.Players {
			if p.Life != "" {
				ids = append(ids, p.Life)
			}
		}
	}
	lives, err := readLives(tx, ids)
	if err != nil {
		return err
	}
	for i, r := range results {
		results[i] = lives.Mark(r)
	}
	return s.writeLives(tx, lives)
}

func readLives(tx *sql.Tx, ids []string) (store.Lives, error) {
	lives := store.Lives{}
	if len(ids) == 0 {
		return lives, nil
	}
	list, _ := json.Marshal(ids) // Any strings can be written.
	_, err := collect(tx, func(r *sql.Rows, life *store.Life) error {
		var id string
		err := r.Scan(&id, jsonColumn{life})
		lives[id] = *life
		return err
	}, `SELECT lives.id, life FROM json_each(?) CROSS JOIN lives ON lives.id = value`, string(list))
	return lives, err
}

// writeLives makes these the newest lives, and drops the oldest beyond the limit.
func (s *Store) writeLives(tx *sql.Tx, lives store.Lives) error {
	if len(lives) == 0 {
		return nil
	}
	object, err := json.Marshal(lives)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(`REPLACE INTO lives (id, life) SELECT key, value FROM json_each(?)`, string(object)); err != nil {
		return err
	}
	_, err = tx.Exec(`DELETE FROM lives WHERE position <= (SELECT max(position) FROM lives) - ?`, s.livesLimit.Load())
	return err
}

// Lives returns what is known of some lives, for a server that their room moves to. Call Flush first.
func (s *Store) Lives(ids []string) (lives store.Lives, err error) {
	err = s.read(func(tx *sql.Tx) (err error) {
		lives, err = readLives(tx, ids)
		return err
	})
	return lives, err
}

// AdoptLives remembers lives that another server has counted, and waits for the disk.
func (s *Store) AdoptLives(lives store.Lives) error {
	return s.write(func(tx *sql.Tx) error { return s.writeLives(tx, lives) })
}
