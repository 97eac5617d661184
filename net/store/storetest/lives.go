package storetest

import (
	"slices"
	"time"

	"github.com/morula-engine/morula/net/store"
)

// part is a guest's part in one match, whose life has the guest's id.
func part(guest string, score float32) store.Player {
	p := player(guest, score)
	p.Life = guest
	return p
}

func partResult(guest string, score float32, at time.Time) store.Result {
	return store.Result{At: at, Board: duel, Players: []store.Player{part(guest, score)}}
}

func (s *suite) repeatedLives() {
	another := partResult("a", 1, s.now)
	another.Players[0].Life = "another"
	s.save(partResult("a", 5, s.now), partResult("a", 9, s.now))
	s.save(partResult("a", 7, s.now), another)
	s.wantLines(store.Query{}, "A:9:0/2")
	s.wantLines(store.Query{Week: s.now}, "A:9:0/2")

	next := s.now.Add(store.Week)
	s.save(store.Result{At: next, Board: duel, Match: true, Players: []store.Player{part("a", 8), part("b", 2)}})
	s.wantLines(store.Query{}, "A:9:1/2 B:2:0/1")
	s.wantLines(store.Query{Week: s.now}, "A:9:0/2")
	s.wantLines(store.Query{Week: next}, "A:8:0/0 B:2:0/1")
}

func (s *suite) repeatedMatches() {
	wantListed := func(cutShort bool, players ...store.Player) {
		s.Helper()
		if m := s.board(store.Query{}).Matches; len(m) != 1 || m[0].CutShort != cutShort || !slices.Equal(m[0].Players, players) {
			s.Errorf("the matches are %+v", m)
		}
	}
	cut := func(to int, players ...store.Player) store.Result {
		r := s.match(0, to, players...)
		r.CutShort = true
		return r
	}
	s.save(partResult("a", 1, s.match(0, 1).At), cut(2, part("a", 2), part("b", 1)), cut(3, part("b", 3), part("a", 2)))
	s.wantLines(store.Query{}, "B:3:0/1 A:2:0/1")
	wantListed(true, player("b", 3), player("a", 2))

	s.save(s.match(0, 4, part("a", 5), part("b", 3)))
	// After a crash the match is played again, and ends in other ways.
	s.save(s.match(5, 6, part("a", 6), part("b", 3)), s.match(7, 8, part("b", 7), part("a", 2)), cut(9, part("a", 1), part("b", 1)))
	s.wantLines(store.Query{}, "A:6:1/1 B:7:0/1")
	wantListed(false, player("a", 5), player("b", 3))
}
