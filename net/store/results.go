package store

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/morula-engine/morula/core"
)

const (
	// MaxPlayers of a match are recorded, from the top.
	MaxPlayers = 1000
	// Week is the length of a weekly board.
	Week = 7 * 24 * time.Hour
)

// Results keeps the leaderboards.
type Results interface {
	// Save queues a result, and never blocks. It calls done once: with nil when the
	// result is stored, or else with why it never will be. Done must not block.
	Save(result Result, done func(error))
	// Leaderboard returns the top scores and the latest matches of a board.
	Leaderboard(Query) (*Leaderboard, error)
	// FindGuests returns up to MaxScores guests, ordered by id, who have an all-time line that
	// Guest.Matches the text. Each is listed once.
	FindGuests(ctx context.Context, text string) ([]Guest, error)
	// Forget removes a guest's lines or name from every board and recorded match, after the results
	// that are queued. It waits until that is stored. If ctx ends first, the removal stays queued.
	Forget(ctx context.Context, forget Forget) error
}

// Result is the end of a life or a match. Its JSON form is stored, and sent to a fleet.
type Result struct {
	// Run and Sequence are set by a store that feeds a fleet. A run's results are counted in order, and each once.
	Run      string `json:"run"`
	Sequence uint64 `json:"sequence"`
	// Started is when a match began. It may be zero.
	Started time.Time `json:"started,omitzero"`
	At      time.Time `json:"at"`
	Board
	Variant
	Match bool `json:"match,omitempty"`
	// CutShort marks a match that was stopped before its end. It has no winner.
	CutShort bool `json:"cutShort,omitempty"`
	// MatchID is the same for every record of one match, and Replayed says that the match had already
	// been played to its end: then it has no winner, and is not listed. Lives.Mark sets both.
	MatchID  string `json:"matchId,omitempty"`
	Replayed bool   `json:"replayed,omitempty"`
	// Players are best first. A life has one.
	Players []Player `json:"players"`
	// Forget makes this a removal at the time At, with no board or players. Results.Forget sets it,
	// so that a removal reaches a fleet in order with the results.
	Forget *Forget `json:"forget,omitempty"`
}

// Player is one line of a result.
type Player struct {
	// Guest is a guest's id or an AccountID. It is empty for a bot, an agent, and a client that has no identity.
	Guest string    `json:"guest,omitempty"`
	Name  string    `json:"name"`
	Score float32   `json:"score"`
	Bot   bool      `json:"bot,omitempty"`
	Agent bool      `json:"agent,omitempty"`
	Team  core.Team `json:"team,omitempty"`
	// Life, if set, is the unique id of this life, or of this player's part in a match. A world that is restored from a save
	// can report one more than once. A store counts it as played once and as won at most once, and keeps its best score.
	Life string `json:"life,omitempty"`
	// Counted is when this life was first counted as played, or zero if this is that time. Lives.Mark sets it.
	Counted time.Time `json:"counted,omitzero"`
}

// Normalized returns a copy that is fit to store: at most MaxPlayers, and only scores that JSON can hold.
func (r Result) Normalized() Result {
	r.Players = slices.Clone(r.Players[:min(len(r.Players), MaxPlayers)])
	for i, p := range r.Players {
		if math.IsNaN(float64(p.Score)) {
			p.Score = 0
		}
		r.Players[i].Score = min(max(p.Score, -math.MaxFloat32), math.MaxFloat32)
	}
	return r
}

// Guests returns the players who get a line on the board. A guest with two seats has the better one.
func (r Result) Guests() []Player {
	var guests []Player
	for _, p := range r.Players {
		if p.Guest != "" && !slices.ContainsFunc(guests, func(better Player) bool { return better.Guest == p.Guest }) {
			guests = append(guests, p)
		}
	}
	return guests
}

// Won reports whether one of the players won the match. The top score wins if nobody else has it.
// A shared top score wins only if a person scored less: a draw is no win because a bot came last.
// With teams, all of the team with the highest sum win.
//
// A store also refuses a win whose time, from Started to At, overlaps another win of that guest.
func (r Result) Won(p Player) bool {
	if !r.Match || r.CutShort || r.Replayed || len(r.Players) < 2 {
		return false
	}
	if p.Team != 0 {
		return p.Team == winningTeam(r.Players)
	}
	if p.Score < r.Players[0].Score {
		return false
	}
	return r.Players[1].Score < p.Score || slices.ContainsFunc(r.Players, func(other Player) bool { return !other.Bot && other.Score < p.Score })
}

func winningTeam(players []Player) core.Team {
	var scores core.TeamScores
	for _, p := range players {
		scores.Add(p.Team, p.Score)
	}
	return scores.Winner()
}

// WeekOf returns the start of the week that holds t: Monday, 00:00 UTC.
func WeekOf(t time.Time) time.Time {
	return t.UTC().Truncate(Week) // Truncate counts from Go's zero time, which is a Monday.
}
