package records

import (
	"database/sql"
	"time"
)

// Query picks a leaderboard.
type Query struct {
	// Board's mode, or game and mode, may be left out for the first that has a result.
	Board
	// Week limits it to the week that holds this time, unless it is zero.
	Week time.Time
	// Guest asks for that guest's own line too.
	Guest string
}

// Leaderboard is the body of GET /api/leaderboard.
type Leaderboard struct {
	Version int `json:"version"`
	// Boards are all that have a result.
	Boards []Board `json:"boards"`
	Board
	// Since is the start of the week, or zero for all time.
	Since   time.Time `json:"since,omitzero"`
	Scores  []Score   `json:"scores"`
	Own     *Score    `json:"own,omitempty"`
	Matches []Match   `json:"matches"`
}

// Score is a guest's line. Most wins rank first, then the best score, then whoever reached it first.
type Score struct {
	Rank  int    `json:"rank"`
	Guest string `json:"guest"`
	// Name is the one that the guest last played under.
	Name   string    `json:"name"`
	Best   float32   `json:"best"`
	At     time.Time `json:"at"`
	Played int       `json:"played"`
	Won    int       `json:"won"`
}

// Match is a finished match, with its players best first.
type Match struct {
	At      time.Time `json:"at"`
	Players []Player  `json:"players"`
}

// Leaderboard returns the top scores and the latest matches of a board.
func (s *Store) Leaderboard(q Query) (*Leaderboard, error) {
	l := &Leaderboard{Version: 1, Board: q.Board, Scores: []Score{}, Matches: []Match{}}
	var since int64
	if !q.Week.IsZero() {
		l.Since = weekOf(q.Week)
		since = l.Since.UnixMilli()
	}
	return l, s.read(func(tx *sql.Tx) error {
		board, err := l.findBoard(tx)
		if err != nil || board == 0 {
			return err
		}
		if err := l.readScores(tx, board, since, q.Guest); err != nil {
			return err
		}
		l.Matches, err = collect(tx, func(r *sql.Rows, m *Match) error { return r.Scan(timeColumn{&m.At}, jsonColumn{&m.Players}) },
			`SELECT at, players FROM matches WHERE board = ? AND at >= ? ORDER BY at DESC, id DESC LIMIT ?`, board, since, shownMatches)
		return err
	})
}

// findBoard lists the boards, and returns the id of the one that was asked for, or 0.
func (l *Leaderboard) findBoard(tx *sql.Tx) (found int64, err error) {
	l.Boards, err = collect(tx, func(r *sql.Rows, b *Board) error {
		var id int64
		err := r.Scan(&id, &b.Game, &b.Mode)
		if found == 0 && (l.Game == "" || l.Game == b.Game) && (l.Mode == "" || l.Mode == b.Mode) {
			found, l.Board = id, *b
		}
		return err
	}, `SELECT id, game, mode FROM boards ORDER BY game, mode`)
	return found, err
}

func (l *Leaderboard) readScores(tx *sql.Tx, board, week int64, guest string) (err error) {
	const lines = `SELECT guest, name, best, best_at, played, won FROM scores WHERE week = ? AND board = ? `
	scan := func(r *sql.Rows, s *Score) error {
		return r.Scan(&s.Guest, &s.Name, &s.Best, timeColumn{&s.At}, &s.Played, &s.Won)
	}
	if l.Scores, err = collect(tx, scan, lines+`ORDER BY won DESC, best DESC, best_at, guest LIMIT ?`, week, board, shownScores); err != nil {
		return err
	}
	for i := range l.Scores {
		if l.Scores[i].Rank = i + 1; l.Scores[i].Guest == guest {
			l.Own = &l.Scores[i]
		}
	}
	if l.Own != nil {
		return nil
	}
	own, err := collect(tx, scan, lines+`AND guest = ?`, week, board, guest)
	if len(own) == 0 {
		return err
	}
	l.Own = &own[0]
	// Counting stops at maxRank, so that no request can make the server read a whole board.
	err = tx.QueryRow(`SELECT count(*) + 1 FROM (SELECT 1 FROM (
			SELECT won, best, best_at, guest FROM scores WHERE week = ? AND board = ? ORDER BY won DESC, best DESC, best_at, guest LIMIT ?
		) WHERE (-won, -best, best_at, guest) < (?, ?, ?, ?))`,
		week, board, maxRank, -l.Own.Won, -l.Own.Best, l.Own.At.UnixMilli(), guest).Scan(&l.Own.Rank)
	if l.Own.Rank > maxRank {
		l.Own.Rank = 0
	}
	return err
}
