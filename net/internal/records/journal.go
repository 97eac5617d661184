package records

import (
	"database/sql"
	"encoding/json"
	"errors"
	"math"
)

// HoldUnsent keeps every result until it is marked as sent, however many there are.
func (s *Store) HoldUnsent() { s.journalLimit.Store(math.MaxInt64) }

// Unsent returns the oldest of this server's results that no fleet has, as JSON,
// and the mark to give MarkSent. They fit in maxBytes, unless there is only one.
func (s *Store) Unsent(maxBytes int) (results []json.RawMessage, mark int64, err error) {
	type row struct {
		id   int64
		body []byte
	}
	var rows []row
	err = s.read(func(tx *sql.Tx) (err error) {
		rows, err = collect(tx, func(r *sql.Rows, to *row) error { return r.Scan(&to.id, &to.body) },
			`SELECT id, result FROM journal ORDER BY id LIMIT ?`, maxBatch)
		return err
	})
	for _, r := range rows {
		if maxBytes -= len(r.body); maxBytes < 0 && len(results) > 0 {
			break
		}
		results, mark = append(results, r.body), r.id
	}
	return results, mark, err
}

// MarkSent forgets results that a fleet now has. The leaderboards keep them.
func (s *Store) MarkSent(mark int64) error {
	return s.write(func(tx *sql.Tx) error {
		_, err := tx.Exec(`DELETE FROM journal WHERE id <= ?`, mark)
		return err
	})
}

// Adopt counts other servers' results. Any that it has had before change nothing.
func (s *Store) Adopt(results []Result) error {
	return s.write(func(tx *sql.Tx) error { return count(tx, results) })
}

// Note returns what SetNote kept under a name, or nil.
func (s *Store) Note(name string) (value []byte, err error) {
	err = s.read(func(tx *sql.Tx) error {
		return tx.QueryRow(`SELECT value FROM notes WHERE name = ?`, name).Scan(&value)
	})
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return value, err
}

// SetNote keeps a small value, such as how far a stream has been read.
func (s *Store) SetNote(name string, value []byte) error {
	return s.write(func(tx *sql.Tx) error {
		_, err := tx.Exec(`REPLACE INTO notes VALUES (?, ?)`, name, value)
		return err
	})
}
