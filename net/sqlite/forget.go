package sqlite

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/morula-engine/morula/net/store"
)

// FindGuests returns the guests on the all-time boards whose name or id matches the text.
func (s *Store) FindGuests(ctx context.Context, text string) (guests []store.Guest, err error) {
	found := map[string]store.Guest{}
	err = s.use(func() error {
		// Go compares the names, because SQLite knows only the cases of ASCII.
		rows, err := s.reader.QueryContext(ctx, `SELECT guest, name FROM scores WHERE week = 0`)
		if err != nil {
			return err
		}
		defer rows.Close()
		for len(found) < store.MaxScores && rows.Next() {
			var guest store.Guest
			if err := rows.Scan(&guest.ID, &guest.Name); err != nil {
				return err
			}
			if guest.Matches(text) {
				found[guest.ID] = guest
			}
		}
		return rows.Err()
	})
	for _, id := range slices.Sorted(maps.Keys(found)) {
		guests = append(guests, found[id])
	}
	return guests, err
}

// Forget removes a guest's lines or name, and waits for the disk. The removal goes into the
// journal after the results that are queued, and reaches a fleet as they do.
func (s *Store) Forget(ctx context.Context, forget store.Forget) error {
	done := make(chan error, 1)
	s.Save(store.Result{At: time.Now().UTC(), Forget: &forget}, func(err error) { done <- err })
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return fmt.Errorf("the removal is queued, but not yet saved: %w", ctx.Err())
	}
}

// linesOfGuest names every week and board, so that SQLite uses the primary key rather than read all scores.
const linesOfGuest = ` WHERE week IN (
		WITH RECURSIVE weeks (start) AS (SELECT 0 UNION ALL SELECT (SELECT min(week) FROM scores WHERE week > start) FROM weeks WHERE start NOT NULL)
		SELECT start FROM weeks
	) AND board IN (SELECT id FROM boards) AND guest = ?`

func removeGuest(tx *sql.Tx, f store.Forget, at time.Time) error {
	_, err := tx.Exec(`INSERT INTO forgotten VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET at_ns = max(at_ns, ?3)`, f.Guest, f.NameOnly, at.UnixNano())
	if err != nil {
		return err
	}
	change := `DELETE FROM scores`
	if f.NameOnly {
		change = `UPDATE scores SET name = '', named_at = 0`
	}
	if _, err := tx.Exec(change+linesOfGuest, f.Guest); err != nil {
		return err
	}
	return redactMatches(tx, f)
}

func redactMatches(tx *sql.Tx, f store.Forget) error {
	type match struct {
		id      int64
		players []store.Player
	}
	quoted, _ := json.Marshal(f.Guest) // Any string can be written.
	matches, err := collect(tx, func(r *sql.Rows, m *match) error { return r.Scan(&m.id, jsonColumn{&m.players}) },
		`SELECT id, players FROM matches WHERE instr(players, ?)`, string(quoted))
	if err != nil {
		return err
	}
	for _, m := range matches {
		players, err := json.Marshal(f.Redact(m.players))
		if err != nil {
			return err
		}
		if _, err := tx.Exec(`UPDATE matches SET players = ? WHERE id = ?`, string(players), m.id); err != nil {
			return err
		}
	}
	return nil
}

// readForgotten returns the removals of the guests in some results.
func readForgotten(tx *sql.Tx, results []store.Result) (store.Forgotten, error) {
	var guests []string
	for _, r := range results {
		for _, p := range r.Players {
			guests = append(guests, p.Guest)
		}
	}
	list, _ := json.Marshal(guests) // Any strings can be written.
	forgotten := store.Forgotten{}
	_, err := collect(tx, func(r *sql.Rows, f *store.Forget) error {
		var atNs int64
		err := r.Scan(&f.Guest, &f.NameOnly, &atNs)
		forgotten.Add(*f, time.Unix(0, atNs))
		return err
	}, `SELECT guest, name_only, at_ns FROM json_each(?) CROSS JOIN forgotten ON guest = value`, string(list))
	return forgotten, err
}
