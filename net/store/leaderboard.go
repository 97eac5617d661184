package store

import (
	"cmp"
	"slices"
	"time"
)

const (
	// MaxScores is how many lines a Leaderboard lists.
	MaxScores = 100
	// MaxMatches is how many matches it lists.
	MaxMatches = 20
	// MaxRank is the lowest rank that is worked out. Below it, a guest's own line has the rank 0.
	MaxRank = 10_000
)

// Board names a leaderboard.
type Board struct {
	Game string `json:"game"`
	Mode string `json:"mode"`
	// Rules is empty for the mode's standard settings, and otherwise a short id of the changes to them.
	Rules string `json:"rules,omitempty"`
}

// Variant describes a board's Rules for people. It is empty for the standard rules.
type Variant struct {
	// Room is the name of the room that last gave a result.
	Room string `json:"room,omitempty"`
	// Changes lists the settings, such as "BOTS=4, PLAYER_SPAWN_SIZE=900".
	Changes string `json:"changes,omitempty"`
}

// BoardInfo is an entry in the list of boards.
type BoardInfo struct {
	Board
	Variant
}

// Query picks a leaderboard.
type Query struct {
	// An empty field of Board matches any. The first board that matches is chosen, and standard rules come first.
	Board
	// Week limits it to the week that holds this time, unless it is zero.
	Week time.Time
	// Guest asks for that guest's own line too.
	Guest string
}

// Leaderboard is the body of GET /api/leaderboard.
type Leaderboard struct {
	Version int `json:"version"`
	// Durable is false if the scores are lost when the server stops.
	Durable bool `json:"durable"`
	// Behind is set by a gateway that has not yet counted all of its fleet's results.
	Behind bool `json:"behind"`
	// Boards are all that have had a result.
	Boards []BoardInfo `json:"boards"`
	Board
	// Since is the start of the week, or zero for all time.
	Since   time.Time `json:"since,omitzero"`
	Scores  []Score   `json:"scores"`
	Own     *Score    `json:"own,omitempty"`
	Matches []Match   `json:"matches"`
}

// NewLeaderboard starts the answer to a query: it sorts the boards, and chooses the one that was
// asked for. The store then adds Durable, and that board's scores and matches.
func NewLeaderboard(q Query, boards []BoardInfo) *Leaderboard {
	l := &Leaderboard{Version: 1, Boards: append([]BoardInfo{}, boards...), Board: q.Board, Scores: []Score{}, Matches: []Match{}}
	if !q.Week.IsZero() {
		l.Since = WeekOf(q.Week)
	}
	slices.SortFunc(l.Boards, func(a, b BoardInfo) int {
		return cmp.Or(cmp.Compare(a.Game, b.Game), cmp.Compare(a.Mode, b.Mode), cmp.Compare(a.Rules, b.Rules))
	})
	for _, b := range l.Boards {
		matches := b.Board == Board{cmp.Or(q.Game, b.Game), cmp.Or(q.Mode, b.Mode), cmp.Or(q.Rules, b.Rules)}
		if matches && b.Rules == q.Rules {
			l.Board = b.Board
			break
		}
		if matches && l.Board == q.Board {
			l.Board = b.Board // Unless a later one has the standard rules.
		}
	}
	return l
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

// Match is a recorded match, with its players best first.
type Match struct {
	At       time.Time `json:"at"`
	CutShort bool      `json:"cutShort,omitempty"`
	Players  []Player  `json:"players"`
}
