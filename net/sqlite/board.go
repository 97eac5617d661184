package sqlite

import (
	"database/sql"

	"github.com/morula-engine/morula/net/store"
)

// Leaderboard returns the top scores and the latest matches of a board.
func (s *Store) Leaderboard(q store.Query) (l *store.Leaderboard, err error) {
	err = s.read(func(tx *sql.Tx) error {
		ids := map[store.Board]int64{}
		boards, err := collect(tx, func(r *sql.Rows, b *store.BoardInfo) error {
			var id int64
			err := r.Scan(&id, &b.Game, &b.Mode, &b.Rules, &b.Room, &b.Changes)
			ids[b.Board] = id
			return err
		}, `SELECT id, game, mode, rules, room, changes FROM boards`)
		l = store.NewLeaderboard(q, boards)
		l.Durable = s.Durable()
		board, found := ids[l.Board]
		if err != nil || !found {
			return err
		}
		var since int64
		if !l.Since.IsZero() {
			since = l.Since.UnixMilli()
		}
		if err := readScores(l, tx, board, since, q.Guest); err != nil {
			return err
		}
		l.Matches, err = collect(tx, func(r *sql.Rows, m *store.Match) error {
			return r.Scan(timeColumn{&m.At}, &m.CutShort, jsonColumn{&m.Players})
		}, `SELECT at, cut_short, players FROM matches WHERE board = ? AND at >= ? ORDER BY at DESC, id DESC LIMIT ?`, board, since, store.MaxMatches)
		return err
	})
	return l, err
}

func readScores(l *store.Leaderboard, tx *sql.Tx, board, week int64, guest string) (err error) {
	const lines = `SELECT guest, name, best, best_at, played, won FROM scores WHERE week = ? AND board = ? `
	scan := func(r *sql.Rows, s *store.Score) error {
		return r.Scan(&s.Guest, &s.Name, &s.Best, timeColumn{&s.At}, &s.Played, &s.Won)
	}
	if l.Scores, err = collect(tx, scan, lines+`ORDER BY won DESC, best DESC, best_at, guest LIMIT ?`, week, board, store.MaxScores); err != nil {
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
	// Counting stops at store.MaxRank, so that no request can make the server read a whole board.
	err = tx.QueryRow(`SELECT count(*) + 1 FROM (SELECT 1 FROM (
			SELECT won, best, best_at, guest FROM scores WHERE week = ? AND board = ? ORDER BY won DESC, best DESC, best_at, guest LIMIT ?
		) WHERE (-won, -best, best_at, guest) < (?, ?, ?, ?))`,
		week, board, store.MaxRank, -l.Own.Won, -l.Own.Best, l.Own.At.UnixMilli(), guest).Scan(&l.Own.Rank)
	if l.Own.Rank > store.MaxRank {
		l.Own.Rank = 0
	}
	return err
}
