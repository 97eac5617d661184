package store

import (
	"cmp"
	"slices"
	"time"
)

// Life is what a store remembers of a Player.Life, so that it counts once.
type Life struct {
	// Counted is when it was counted as played. It is zero if it has had no guest.
	Counted time.Time `json:"counted,omitzero"`
	// MatchID names the recorded match that it is in, if any. Finished says that the match was played to its end.
	MatchID  string `json:"matchId,omitempty"`
	Finished bool   `json:"finished,omitempty"`
}

// Lives holds lives by their ids.
type Lives map[string]Life

// Mark returns a result with Player.Counted, MatchID and Replayed set, and remembers its lives.
// Only the store that first saves a result marks it, so those that copy it need no Lives.
func (l Lives) Mark(r Result) Result {
	r.Players, r.MatchID, r.Replayed = slices.Clone(r.Players), "", false
	if r.Match {
		var newID string
		for _, p := range r.Players {
			life := l[p.Life]
			newID, r.MatchID, r.Replayed = cmp.Or(newID, p.Life), cmp.Or(r.MatchID, life.MatchID), r.Replayed || life.Finished
		}
		r.MatchID = cmp.Or(r.MatchID, newID)
	}
	for i, p := range r.Players {
		life := l[p.Life]
		if r.Players[i].Counted = life.Counted; p.Life == "" {
			continue
		}
		if life.Counted.IsZero() && p.Guest != "" {
			life.Counted = r.At.UTC()
		}
		if r.Match {
			life.MatchID, life.Finished = r.MatchID, r.Replayed || !r.CutShort
		}
		l[p.Life] = life
	}
	return r
}

// Credit is what a result adds to a guest's line, beside its score.
type Credit struct{ Played, Won int }

// Credits returns what one of a marked result's players adds for all time, and for the result's week.
// A life that was first counted in an earlier week adds only its score to this one.
func (r Result) Credits(p Player, won bool) (allTime, week Credit) {
	if won {
		allTime.Won = 1
	}
	if p.Counted.IsZero() {
		allTime.Played = 1
	} else if !WeekOf(p.Counted).Equal(WeekOf(r.At)) {
		return allTime, Credit{}
	}
	return allTime, allTime
}

// Record returns a marked result as a board lists it, and false if it is not to be listed.
func (r Result) Record() (Match, bool) {
	if !r.Match || r.Replayed {
		return Match{}, false
	}
	players := slices.Clone(r.Players)
	for i := range players {
		players[i].Life, players[i].Counted = "", time.Time{}
	}
	return Match{At: r.At.UTC(), CutShort: r.CutShort, Players: players}, true
}

// Replaces reports whether m is listed instead of another record with the same MatchID: the whole
// match wins over one that was cut short, and a later cut over an earlier one.
func (m Match) Replaces(old Match) bool { return old.CutShort && (!m.CutShort || m.At.After(old.At)) }
