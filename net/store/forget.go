package store

import (
	"slices"
	"strings"
	"time"
)

// minIDPrefix is how much of a guest's id the leaderboard page shows at least.
const minIDPrefix = 4

// Guest is someone with a line on a board.
type Guest struct {
	ID, Name string
}

// Matches reports whether text is the guest's name, in any case, or four or more characters that start the id.
func (g Guest) Matches(text string) bool {
	return strings.EqualFold(g.Name, text) || len(text) >= minIDPrefix && strings.HasPrefix(g.ID, text)
}

// Forget asks for a guest's removal from the leaderboards. What the guest plays afterwards counts again.
type Forget struct {
	// Guest is the whole id.
	Guest string `json:"guest"`
	// NameOnly keeps the scores, with an empty name.
	NameOnly bool `json:"nameOnly,omitempty"`
}

// Redact returns a copy of a match's players without the guest's name and, unless NameOnly, id.
// The score stays, so that the others keep their places.
func (f Forget) Redact(players []Player) []Player {
	players = slices.Clone(players)
	for i := range players {
		if p := &players[i]; p.Guest != "" && p.Guest == f.Guest {
			if p.Name = ""; !f.NameOnly {
				p.Guest = ""
			}
		}
	}
	return players
}

// Forgotten has the latest time of each removal. A store keeps it for results that arrive late.
type Forgotten map[Forget]time.Time

// Add records a removal.
func (f Forgotten) Add(forget Forget, at time.Time) {
	if at.After(f[forget]) {
		f[forget] = at
	}
}

// Redact applies each removal that came after a life ended, or after a match started.
func (f Forgotten) Redact(r Result) Result {
	if len(f) == 0 {
		return r
	}
	played := r.At
	if r.Match && !r.Started.IsZero() {
		played = r.Started
	}
	for _, p := range r.Players {
		for _, forget := range []Forget{{Guest: p.Guest}, {Guest: p.Guest, NameOnly: true}} {
			if at, found := f[forget]; found && !played.After(at) {
				r.Players = forget.Redact(r.Players)
			}
		}
	}
	return r
}
