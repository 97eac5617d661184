package store

import (
	"cmp"
	"slices"
	"time"
)

// ranking keeps the top MaxRank lines of one board and period, in order.
type ranking struct {
	lines   []*line
	byGuest map[string]*line
}

type line struct {
	Score
	namedAt time.Time
}

func compareLines(a, b *line) int {
	return cmp.Or(cmp.Compare(b.Won, a.Won), cmp.Compare(b.Best, a.Best), a.At.Compare(b.At), cmp.Compare(a.Guest, b.Guest))
}

// index returns where a line is, or belongs.
func (r *ranking) index(l *line) int {
	i, _ := slices.BinarySearchFunc(r.lines, l, compareLines)
	return i
}

func (r *ranking) remove(l *line) {
	i := r.index(l)
	r.lines = slices.Delete(r.lines, i, i+1)
	delete(r.byGuest, l.Guest)
}

// add counts a guest's part in a result. Results may come in any order of time.
func (r *ranking) add(p Player, at time.Time, credit Credit) {
	l := r.byGuest[p.Guest]
	if l == nil {
		l = &line{Score: Score{Guest: p.Guest, Best: p.Score, At: at}}
	} else {
		r.remove(l)
	}
	if !at.Before(l.namedAt) {
		l.Name, l.namedAt = p.Name, at
	}
	if p.Score > l.Best || p.Score == l.Best && at.Before(l.At) {
		l.Best, l.At = p.Score, at
	}
	l.Played, l.Won = l.Played+credit.Played, l.Won+credit.Won
	r.lines, r.byGuest[l.Guest] = slices.Insert(r.lines, r.index(l), l), l
	if len(r.lines) > MaxRank {
		r.remove(r.lines[MaxRank])
	}
}

func (r *ranking) forget(f Forget) {
	switch l := r.byGuest[f.Guest]; {
	case l == nil:
	case f.NameOnly:
		l.Name, l.namedAt = "", time.Time{}
	default:
		r.remove(l)
	}
}

func (r *ranking) top() []Score {
	scores := make([]Score, min(len(r.lines), MaxScores))
	for i := range scores {
		scores[i] = r.lines[i].Score
		scores[i].Rank = i + 1
	}
	return scores
}

// score returns a guest's line, or nil.
func (r *ranking) score(guest string) *Score {
	l := r.byGuest[guest]
	if l == nil {
		return nil
	}
	score := l.Score
	score.Rank = r.index(l) + 1
	return &score
}
