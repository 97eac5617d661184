package store

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"
)

// memoryResults is the Results of a Memory.
type memoryResults struct {
	resultsMu sync.Mutex
	boards    map[Board]*memoryBoard
	forgotten Forgotten
	// wins are the latest that were counted, oldest first.
	wins  []win
	lives Lives
	// lifeIDs are the keys of lives, oldest first.
	lifeIDs []string
}

type memoryBoard struct {
	variant Variant
	// rankings are keyed by the start of the week, or the zero time for all time.
	rankings map[time.Time]*ranking
	// matches are newest first.
	matches []memoryMatch
}

type memoryMatch struct {
	Match
	id string
}

type win struct {
	guest          string
	started, ended time.Time
}

// Save counts a result before it returns.
func (m *memoryResults) Save(result Result, done func(error)) { done(m.count(result.Normalized())) }

func (m *memoryResults) count(r Result) error {
	m.resultsMu.Lock()
	defer m.resultsMu.Unlock()
	board := m.boards[r.Board]
	if board == nil {
		if len(m.boards) == memoryMaxBoards {
			return fmt.Errorf("a store in memory holds at most %d boards", memoryMaxBoards)
		}
		board = &memoryBoard{rankings: map[time.Time]*ranking{}}
		m.boards[r.Board] = board
	}
	r, board.variant = m.forgotten.Redact(m.mark(r)), r.Variant
	for _, p := range r.Guests() {
		allTime, weekly := r.Credits(p, r.Won(p) && m.claimWin(win{p.Guest, r.Started, r.At}))
		for week, credit := range map[time.Time]Credit{{}: allTime, WeekOf(r.At): weekly} {
			if board.rankings[week] == nil {
				board.rankings[week] = &ranking{byGuest: map[string]*line{}}
			}
			board.rankings[week].add(p, r.At.UTC(), credit)
		}
	}
	if match, listed := r.Record(); listed {
		board.addMatch(memoryMatch{match, r.MatchID})
	}
	lastWeek := WeekOf(time.Now()).Add(-Week)
	maps.DeleteFunc(board.rankings, func(week time.Time, _ *ranking) bool { return !week.IsZero() && week.Before(lastWeek) })
	return nil
}

// mark marks a result's repeated lives, and remembers only the latest lives.
func (m *memoryResults) mark(r Result) Result {
	for _, p := range r.Players {
		if _, known := m.lives[p.Life]; !known && p.Life != "" {
			m.lifeIDs = append(m.lifeIDs, p.Life)
		}
	}
	r = m.lives.Mark(r)
	for ; len(m.lifeIDs) > memoryMaxLives; m.lifeIDs = m.lifeIDs[1:] {
		delete(m.lives, m.lifeIDs[0])
	}
	return r
}

func (b *memoryBoard) addMatch(match memoryMatch) {
	switch i := slices.IndexFunc(b.matches, func(old memoryMatch) bool { return old.id != "" && old.id == match.id }); {
	case i < 0:
		b.matches = slices.Insert(b.matches, 0, match)
	case match.Replaces(b.matches[i].Match):
		b.matches[i] = match
	}
	slices.SortStableFunc(b.matches, func(a, b memoryMatch) int { return b.At.Compare(a.At) })
	b.matches = b.matches[:min(len(b.matches), MaxMatches)]
}

// claimWin records a win, unless it overlaps another of the same guest.
func (m *memoryResults) claimWin(w win) bool {
	if w.started.IsZero() {
		return true
	}
	if slices.ContainsFunc(m.wins, func(o win) bool { return o.guest == w.guest && o.started.Before(w.ended) && w.started.Before(o.ended) }) {
		return false
	}
	m.wins = append(m.wins[max(0, len(m.wins)+1-memoryMaxWins):], w)
	return true
}

// Leaderboard implements Results.
func (m *memoryResults) Leaderboard(q Query) (*Leaderboard, error) {
	m.resultsMu.Lock()
	defer m.resultsMu.Unlock()
	var boards []BoardInfo
	for name, board := range m.boards {
		boards = append(boards, BoardInfo{name, board.variant})
	}
	l := NewLeaderboard(q, boards)
	board := m.boards[l.Board]
	if board == nil {
		return l, nil
	}
	if ranking := board.rankings[l.Since]; ranking != nil {
		l.Scores, l.Own = ranking.top(), ranking.score(q.Guest)
	}
	for _, match := range board.matches {
		if !match.At.Before(l.Since) {
			match.Players = slices.Clone(match.Players)
			l.Matches = append(l.Matches, match.Match)
		}
	}
	return l, nil
}

// FindGuests implements Results.
func (m *memoryResults) FindGuests(_ context.Context, text string) ([]Guest, error) {
	m.resultsMu.Lock()
	boards := slices.Collect(maps.Values(m.boards))
	m.resultsMu.Unlock()
	found := map[string]Guest{}
	for _, board := range boards {
		m.resultsMu.Lock() // One board at a time, so that a room's Save does not wait for them all.
		if ranking := board.rankings[time.Time{}]; ranking != nil {
			for _, l := range ranking.lines {
				if guest := (Guest{l.Guest, l.Name}); guest.Matches(text) {
					found[guest.ID] = guest
				}
			}
		}
		m.resultsMu.Unlock()
	}
	var guests []Guest
	for _, id := range slices.Sorted(maps.Keys(found))[:min(len(found), MaxScores)] {
		guests = append(guests, found[id])
	}
	return guests, nil
}

// Forget implements Results.
func (m *memoryResults) Forget(_ context.Context, forget Forget) error {
	m.resultsMu.Lock()
	defer m.resultsMu.Unlock()
	if len(m.forgotten) == memoryMaxRemovals {
		return fmt.Errorf("a store in memory holds at most %d removals", memoryMaxRemovals)
	}
	m.forgotten.Add(forget, time.Now())
	for _, board := range m.boards {
		for _, ranking := range board.rankings {
			ranking.forget(forget)
		}
		for i, match := range board.matches {
			board.matches[i].Players = forget.Redact(match.Players)
		}
	}
	return nil
}
