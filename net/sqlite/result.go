package sqlite

import (
	"database/sql"
	"encoding/json"
	"time"

	"github.com/morula-engine/morula/net/store"
)

// Results may come in any order of time, and must give the same totals.
const addScore = `
	INSERT INTO scores VALUES (?1, 0, ?3, ?4, ?5, ?6, ?5, ?7, ?8), (?1, ?2, ?3, ?4, ?5, ?6, ?5, ?9, ?10)
	ON CONFLICT DO UPDATE SET
		name = iif(?5 >= named_at, ?4, name), named_at = max(named_at, ?5),
		best = max(best, ?6), best_at = iif(?6 > best OR ?6 = best AND ?5 < best_at, ?5, best_at),
		played = played + excluded.played, won = won + excluded.won`

// count applies marked results and removals, in order.
func count(tx *sql.Tx, results []store.Result) (err error) {
	if len(results) == 0 {
		return nil
	}
	c := counter{tx: tx, boards: map[store.BoardInfo]int64{}}
	if c.forgotten, err = readForgotten(tx, results); err != nil {
		return err
	}
	if c.addScore, err = tx.Prepare(addScore); err != nil {
		return err
	}
	defer c.addScore.Close()
	for _, r := range results {
		if r.Forget != nil {
			c.forgotten.Add(*r.Forget, r.At)
			err = removeGuest(tx, *r.Forget, r.At)
		} else {
			err = c.add(c.forgotten.Redact(r))
		}
		if err != nil {
			return err
		}
	}
	_, err = tx.Exec(`DELETE FROM scores WHERE week > 0 AND week < ?`, store.WeekOf(time.Now()).Add(-store.Week).UnixMilli())
	return err
}

// counter adds results to the leaderboards within one transaction.
type counter struct {
	tx        *sql.Tx
	addScore  *sql.Stmt
	boards    map[store.BoardInfo]int64
	forgotten store.Forgotten
}

func (c *counter) add(r store.Result) error {
	board, err := c.boardID(store.BoardInfo{Board: r.Board, Variant: r.Variant})
	if err != nil {
		return err
	}
	for _, p := range r.Guests() {
		won := r.Won(p)
		if won && !r.Started.IsZero() {
			if won, err = claimWin(c.tx, p.Guest, r.Started, r.At); err != nil {
				return err
			}
		}
		allTime, week := r.Credits(p, won)
		_, err := c.addScore.Exec(board, store.WeekOf(r.At).UnixMilli(), p.Guest, p.Name, r.At.UnixMilli(), p.Score, allTime.Played, allTime.Won, week.Played, week.Won)
		if err != nil {
			return err
		}
	}
	if match, listed := r.Record(); listed {
		return addMatch(c.tx, board, r.MatchID, match)
	}
	return nil
}

func (c *counter) boardID(b store.BoardInfo) (id int64, err error) {
	id, known := c.boards[b]
	if !known {
		err = c.tx.QueryRow(`INSERT INTO boards (game, mode, rules, room, changes) VALUES (?1, ?2, ?3, ?4, ?5)
			ON CONFLICT DO UPDATE SET room = ?4, changes = ?5 RETURNING id`, b.Game, b.Mode, b.Rules, b.Room, b.Changes).Scan(&id)
		c.boards[b] = id
	}
	return id, err
}

// claimWin records a win, unless it overlaps another of the same guest.
func claimWin(tx *sql.Tx, guest string, started, ended time.Time) (bool, error) {
	var overlaps bool
	from, to := started.UnixMilli(), ended.UnixMilli()
	err := tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM wins WHERE guest = ? AND ended > ? AND started < ?)`, guest, from, to).Scan(&overlaps)
	if err != nil || overlaps {
		return false, err
	}
	if _, err := tx.Exec(`REPLACE INTO wins VALUES (?, ?, ?)`, guest, to, from); err != nil {
		return false, err
	}
	// Old wins go by the results' times, not the clock's, so that a gateway that reads them later counts the same.
	_, err = tx.Exec(`DELETE FROM wins WHERE guest = ? AND ended < ?`, guest, started.Add(-store.Week).UnixMilli())
	return true, err
}

// takeNew returns the results that are later than the last of their runs, and moves that mark.
func takeNew(tx *sql.Tx, results []store.Result) ([]store.Result, error) {
	var fresh []store.Result
	marks := map[string]uint64{}
	for _, r := range results {
		last, known := marks[r.Run]
		if !known {
			if err := tx.QueryRow(`SELECT coalesce(max(sequence), 0) FROM runs WHERE run = ?`, r.Run).Scan(&last); err != nil {
				return nil, err
			}
		}
		if marks[r.Run] = max(last, r.Sequence); r.Sequence > last {
			fresh = append(fresh, r)
		}
	}
	for run, last := range marks {
		if _, err := tx.Exec(`REPLACE INTO runs VALUES (?, ?)`, run, last); err != nil {
			return nil, err
		}
	}
	return fresh, nil
}

// addMatch records a match, or replaces its earlier record as store.Match.Replaces says.
func addMatch(tx *sql.Tx, board int64, id string, m store.Match) error {
	players, err := json.Marshal(m.Players)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`INSERT INTO matches (board, at, cut_short, players, match_id) VALUES (?1, ?2, ?3, ?4, nullif(?5, ''))
		ON CONFLICT DO UPDATE SET board = ?1, at = ?2, cut_short = ?3, players = ?4 WHERE cut_short AND (NOT ?3 OR ?2 > at)`,
		board, m.At.UnixMilli(), m.CutShort, string(players), id)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`DELETE FROM matches WHERE id IN (SELECT id FROM matches WHERE board = ? ORDER BY at DESC, id DESC LIMIT -1 OFFSET ?)`, board, keptMatches)
	return err
}
