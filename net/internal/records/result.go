package records

import (
	"database/sql"
	"encoding/json"
	"slices"
	"time"
)

// Result is the end of a life, or of a match. Its JSON form is stored, and sent to a fleet.
type Result struct {
	// Run and Sequence are set by Save. A run's results are counted in order, and each once.
	Run      string    `json:"run"`
	Sequence uint64    `json:"sequence"`
	At       time.Time `json:"at"`
	Board
	Match bool `json:"match,omitempty"`
	// Players are best first. A life has one.
	Players []Player `json:"players"`
}

// Board names a leaderboard.
type Board struct {
	Game string `json:"game"`
	Mode string `json:"mode"`
}

// Player is one line of a result.
type Player struct {
	// Guest is empty for a bot, and for a client that has no identity.
	Guest string  `json:"guest,omitempty"`
	Name  string  `json:"name"`
	Score float32 `json:"score"`
	Bot   bool    `json:"bot,omitempty"`
}

const week = 7 * 24 * time.Hour

// weekOf returns Monday, 00:00 UTC. Go's zero time, from which Truncate counts, is a Monday.
func weekOf(t time.Time) time.Time { return t.UTC().Truncate(week) }

// won reports whether a player topped a match, ahead of somebody.
func (r *Result) won(p Player) bool {
	return r.Match && p.Score == r.Players[0].Score && p.Score > r.Players[len(r.Players)-1].Score
}

// Results may come in any order of time, and must give the same totals.
const addScore = `
	INSERT INTO scores VALUES (?1, 0, ?3, ?4, ?5, ?6, ?5, 1, ?7), (?1, ?2, ?3, ?4, ?5, ?6, ?5, 1, ?7)
	ON CONFLICT DO UPDATE SET
		name = iif(?5 >= named_at, ?4, name), named_at = max(named_at, ?5),
		best = max(best, ?6), best_at = iif(?6 > best OR ?6 = best AND ?5 < best_at, ?5, best_at),
		played = played + 1, won = won + ?7`

// count adds to the leaderboards those results that they have not had.
func count(tx *sql.Tx, results []Result) error {
	add, err := tx.Prepare(addScore)
	if err != nil {
		return err
	}
	defer add.Close()
	if results, err = takeNew(tx, results); err != nil {
		return err
	}
	boards := map[Board]int64{}
	for _, r := range results {
		board, known := boards[r.Board]
		if !known {
			err := tx.QueryRow(`INSERT INTO boards (game, mode) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET game = ?1 RETURNING id`, r.Game, r.Mode).Scan(&board)
			if err != nil {
				return err
			}
			boards[r.Board] = board
		}
		for i, p := range r.Players {
			// A guest with two seats in a match has played it once.
			if p.Guest == "" || slices.ContainsFunc(r.Players[:i], func(better Player) bool { return better.Guest == p.Guest }) {
				continue
			}
			if _, err := add.Exec(board, weekOf(r.At).UnixMilli(), p.Guest, p.Name, r.At.UnixMilli(), p.Score, r.won(p)); err != nil {
				return err
			}
		}
		if r.Match {
			if err := addMatch(tx, board, r); err != nil {
				return err
			}
		}
	}
	_, err = tx.Exec(`DELETE FROM scores WHERE week > 0 AND week < ?`, weekOf(time.Now()).Add(-week).UnixMilli())
	return err
}

// takeNew returns the results that are later than the last of their runs, and moves that mark.
func takeNew(tx *sql.Tx, results []Result) ([]Result, error) {
	var fresh []Result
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

func addMatch(tx *sql.Tx, board int64, r Result) error {
	players, err := json.Marshal(r.Players)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(`INSERT INTO matches (board, at, players) VALUES (?, ?, ?)`, board, r.At.UnixMilli(), string(players)); err != nil {
		return err
	}
	_, err = tx.Exec(`DELETE FROM matches WHERE id IN (SELECT id FROM matches WHERE board = ? ORDER BY at DESC, id DESC LIMIT -1 OFFSET ?)`, board, maxMatches)
	return err
}
