package sqlite

import (
	"database/sql"
	"encoding/json"
	"errors"
)

// maxSent results stay in the journal after a fleet has them, in case it loses them.
const maxSent = 1_000_000

// HoldUnsent keeps every result until it is marked as sent, however many there are.
// Other servers that share the folder keep them too.
func (s *Store) HoldUnsent() { s.holdUnsent.Store(true) }

// Journal returns this folder's results after a mark, oldest first and as JSON, and the
// mark of the last one. They fit in maxBytes, unless there is only one.
func (s *Store) Journal(after int64, maxBytes int) (results []json.RawMessage, mark int64, err error) {
	type row struct {
		id   int64
		body []byte
	}
	var rows []row
	err = s.read(func(tx *sql.Tx) (err error) {
		rows, err = collect(tx, func(r *sql.Rows, to *row) error { return r.Scan(&to.id, &to.body) },
			`SELECT id, result FROM journal WHERE id > ? ORDER BY id LIMIT ?`, after, maxBatch)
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

// MarkSent says that a fleet has the results up to a mark. All but the last maxSent of them are deleted.
func (s *Store) MarkSent(mark int64) error {
	return s.write(func(tx *sql.Tx) error {
		_, err := tx.Exec(`DELETE FROM journal WHERE id <= ?`, mark-maxSent)
		return err
	})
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

// InitNote sets a note unless it is already set, and returns its value.
func (s *Store) InitNote(name string, value []byte) (kept []byte, err error) {
	err = s.write(func(tx *sql.Tx) error {
		return tx.QueryRow(`INSERT INTO notes VALUES (?, ?) ON CONFLICT DO UPDATE SET value = value RETURNING value`, name, value).Scan(&kept)
	})
	return kept, err
}
