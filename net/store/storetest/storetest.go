// Package storetest checks an implementation of store.Store.
package storetest

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/morula-engine/morula/net/store"
)

// Run tests leaderboards, removals and players' data. Open returns an empty store for each subtest.
func Run(t *testing.T, open func(*testing.T) store.Store) {
	for name, test := range map[string]func(*suite){
		"a new store is ready and empty":       (*suite).empty,
		"all time and this week":               (*suite).periods,
		"other rules have their own board":     (*suite).rules,
		"who wins a match":                     (*suite).winners,
		"a guest wins in one room at a time":   (*suite).overlappingWins,
		"a repeated life counts once":          (*suite).repeatedLives,
		"a repeated match counts once":         (*suite).repeatedMatches,
		"the latest matches are listed":        (*suite).matches,
		"a guest below the top has a line":     (*suite).ownLine,
		"scores that are not numbers":          (*suite).badScores,
		"guests are found by name or id":       (*suite).find,
		"a guest's lines are removed":          (*suite).forgetLines,
		"a guest's name is removed":            (*suite).forgetName,
		"players' data is kept for each game":  (*suite).players,
		"players' data has a limit and copies": (*suite).playerLimits,
	} {
		t.Run(name, func(t *testing.T) {
			test(&suite{T: t, store: open(t), now: time.Now().UTC().Truncate(time.Millisecond)})
		})
	}
}

type suite struct {
	*testing.T
	store store.Store
	now   time.Time
}

var (
	ffa  = store.Board{Game: "cells", Mode: "ffa"}
	duel = store.Board{Game: "shooter", Mode: "duel"}
)

// player is a guest whose name is the id in capitals or, with no id, a bot.
func player(guest string, score float32) store.Player {
	return store.Player{Guest: guest, Name: strings.ToUpper(guest), Score: score, Bot: guest == ""}
}

func life(guest string, score float32, at time.Time) store.Result {
	return store.Result{At: at, Board: ffa, Players: []store.Player{player(guest, score)}}
}

// match is a duel that was played between two times, in minutes from an hour ago.
func (s *suite) match(from, to int, players ...store.Player) store.Result {
	at := func(minutes int) time.Time { return s.now.Add(time.Duration(minutes-60) * time.Minute) }
	return store.Result{Started: at(from), At: at(to), Board: duel, Match: true, Players: players}
}

func (s *suite) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *suite) save(results ...store.Result) {
	s.Helper()
	done := make(chan error, len(results))
	for _, r := range results {
		s.store.Save(r, func(err error) { done <- err })
	}
	for range results {
		s.check(<-done)
	}
}

func (s *suite) board(q store.Query) *store.Leaderboard {
	s.Helper()
	l, err := s.store.Leaderboard(q)
	s.check(err)
	return l
}

// Lines writes each score of a board as NAME:best:won/played.
func Lines(l *store.Leaderboard) string {
	var lines []string
	for _, s := range l.Scores {
		lines = append(lines, fmt.Sprintf("%s:%v:%d/%d", s.Name, s.Best, s.Won, s.Played))
	}
	return strings.Join(lines, " ")
}

func (s *suite) wantLines(q store.Query, want string) {
	s.Helper()
	if got := Lines(s.board(q)); got != want {
		s.Errorf("the board of %+v is %q, want %q", q, got, want)
	}
}

func (s *suite) empty() {
	s.check(s.store.Ready())
	if key := s.store.Key(); len(key) != store.KeyBytes || !bytes.Equal(key, s.store.Key()) {
		s.Errorf("the key has %d bytes, or changes", len(key))
	}
	// The route's readers expect lists, not null.
	if l := s.board(store.Query{}); l.Boards == nil || l.Scores == nil || l.Matches == nil || l.Own != nil || l.Durable != s.store.Durable() {
		s.Errorf("the board is %#v", l)
	}
}

func (s *suite) periods() {
	monday, mega := store.WeekOf(s.now), life("cy", 9000, s.now)
	mega.Mode = "mega"
	late := life("bo", 70, monday)
	late.Players[0].Name = "an older name"
	s.save(life("ann", 900, monday.Add(-time.Millisecond)), life("ann", 50, s.now), life("bo", 20, s.now), late, life("al", 70, s.now), mega)
	s.wantLines(store.Query{Board: ffa}, "ANN:900:0/2 BO:70:0/2 AL:70:0/1")
	s.wantLines(store.Query{Board: ffa, Week: s.now}, "BO:70:0/2 AL:70:0/1 ANN:50:0/1")
	s.wantLines(store.Query{Board: mega.Board}, "CY:9000:0/1")
	s.wantLines(store.Query{Board: store.Board{Game: "gems"}}, "")
	if l := s.board(store.Query{}); l.Board != ffa || !slices.Equal(l.Boards, []store.BoardInfo{{Board: ffa}, {Board: mega.Board}}) {
		s.Errorf("with no board named, it is %v of %v", l.Board, l.Boards)
	}
}

func (s *suite) rules() {
	huge := life("ann", 9000, s.now)
	huge.Rules, huge.Variant = "0a1b", store.Variant{Room: "huge", Changes: "SIZE=900"}
	s.save(huge)
	s.wantLines(store.Query{Board: ffa}, "ANN:9000:0/1") // It is the only one.
	s.save(life("ann", 5, s.now))
	s.wantLines(store.Query{}, "ANN:5:0/1")
	s.wantLines(store.Query{Board: ffa}, "ANN:5:0/1")
	s.wantLines(store.Query{Board: huge.Board}, "ANN:9000:0/1")
	s.wantLines(store.Query{Board: store.Board{Rules: "other"}}, "")
	if boards := s.board(store.Query{}).Boards; !slices.Equal(boards, []store.BoardInfo{{Board: ffa}, {Board: huge.Board, Variant: huge.Variant}}) {
		s.Errorf("the boards are %+v", boards)
	}
}

func (s *suite) winners() {
	for i, c := range []struct {
		players  []store.Player
		cutShort bool
		want     string
	}{
		{players: []store.Player{player("a", 2), player("b", 1)}, want: "A:2:1/1 B:1:0/1"},
		{players: []store.Player{player("a", 2), player("", 1)}, want: "A:2:1/1"},
		{players: []store.Player{player("", 3), player("a", 2), player("b", 1)}, want: "A:2:0/1 B:1:0/1"},
		{players: []store.Player{player("a", 2)}, want: "A:2:0/1"},
		{players: []store.Player{player("a", 2), player("b", 2)}, want: "A:2:0/1 B:2:0/1"},
		{players: []store.Player{player("a", 2), player("b", 2), player("", 0)}, want: "A:2:0/1 B:2:0/1"},
		{players: []store.Player{player("a", 2), player("", 2), player("", 0)}, want: "A:2:0/1"},
		{players: []store.Player{player("a", 2), player("b", 2), player("c", 1)}, want: "A:2:1/1 B:2:1/1 C:1:0/1"},
		{players: []store.Player{player("a", 5), player("a", 3), player("b", 0)}, want: "A:5:1/1 B:0:0/1"},
		{players: []store.Player{player("a", 2), player("b", 1)}, cutShort: true, want: "A:2:0/1 B:1:0/1"},
	} {
		r := s.match(i, i+1, c.players...)
		r.Mode, r.CutShort = fmt.Sprint(i), c.cutShort
		s.save(r)
		s.wantLines(store.Query{Board: r.Board}, c.want)
		if m := s.board(store.Query{Board: r.Board}).Matches; len(m) != 1 || m[0].CutShort != c.cutShort || !slices.Equal(m[0].Players, c.players) {
			s.Errorf("case %d is listed as %+v", i, m)
		}
	}
}

func (s *suite) overlappingWins() {
	win := func(guest string, from, to int) store.Result {
		return s.match(from, to, player(guest, 1), player("", 0))
	}
	elsewhere := win("a", 12, 14)
	elsewhere.Mode = "other"
	s.save(win("a", 10, 20), win("b", 10, 20), win("a", 15, 25), win("a", 5, 11), win("a", 0, 30), elsewhere)
	s.wantLines(store.Query{Board: duel}, "A:1:1/4 B:1:1/1")
	s.wantLines(store.Query{Board: elsewhere.Board}, "A:1:0/1")
	s.save(win("a", 20, 24), win("a", 1, 10)) // They touch the win, and overlap only matches that gave none.
	s.wantLines(store.Query{Board: duel}, "A:1:3/6 B:1:1/1")
}

func (s *suite) matches() {
	for i := range store.MaxMatches + 5 {
		at := i * 7 % (store.MaxMatches + 5) // Out of order.
		s.save(s.match(at, at+1, player("'); DROP TABLE scores;--", float32(at))))
	}
	matches := s.board(store.Query{}).Matches
	if len(matches) != store.MaxMatches || matches[0].Players[0].Score != store.MaxMatches+4 || matches[store.MaxMatches-1].Players[0].Score != 5 {
		s.Errorf("the matches are %+v", matches)
	}
	if next := s.board(store.Query{Week: s.now.Add(store.Week)}).Matches; len(next) != 0 {
		s.Errorf("next week has %d matches", len(next))
	}
}

func (s *suite) ownLine() {
	var results []store.Result
	for i := range store.MaxScores + 2 {
		results = append(results, life(fmt.Sprint("g", i+1), 1e6-float32(i/2)*1.1, s.now.Add(time.Duration(i)*time.Millisecond)))
	}
	s.save(results...)
	for guest, want := range map[string]int{"g7": 7, "g101": 101, "g102": 102} {
		if l := s.board(store.Query{Guest: guest}); len(l.Scores) != store.MaxScores || l.Own == nil || l.Own.Guest != guest || l.Own.Rank != want {
			s.Errorf("%s has %+v beside %d lines", guest, l.Own, len(l.Scores))
		}
	}
	if own := s.board(store.Query{Guest: "nobody"}).Own; own != nil {
		s.Errorf("a stranger has %+v", own)
	}
}

func (s *suite) badScores() {
	s.save(life("a", float32(math.NaN()), s.now), life("b", float32(math.Inf(1)), s.now))
	s.wantLines(store.Query{}, "B:3.4028235e+38:0/1 A:0:0/1")
}

func (s *suite) wantFound(text string, ids ...string) {
	s.Helper()
	guests, err := s.store.FindGuests(s.Context(), text)
	s.check(err)
	if !slices.EqualFunc(guests, ids, func(g store.Guest, id string) bool { return g.ID == id }) {
		s.Errorf("%q finds %v, want %v", text, guests, ids)
	}
}

func (s *suite) find() {
	twin := life("k3x9q2ma", 1, s.now)
	twin.Players[0].Name = "Örn"
	s.save(life("örn", 1, s.now), s.match(0, 1, player("örn", 1)), life("örnie", 1, s.now), twin)
	s.wantFound("öRN", "k3x9q2ma", "örn")
	s.wantFound("k3x9", "k3x9q2ma")
	s.wantFound("k3x")
	s.wantFound("%")
}

// forgetAnn removes a guest who has lines on two boards, and then delivers results from before the removal.
func (s *suite) forgetAnn(nameOnly bool) []store.Match {
	s.save(life("bo", 1, s.now), s.match(0, 1, player("ann", 5), player("bo", 3)))
	s.store.Save(life("ann", 9, s.now), func(error) {}) // It may still be queued.
	s.check(s.store.Forget(s.Context(), store.Forget{Guest: "ann", NameOnly: nameOnly}))
	underWay := s.match(2, 120, player("ann", 6), player("bo", 2))
	s.save(life("ann", 8, s.now), underWay)
	s.wantFound("ann")
	return s.board(store.Query{Board: duel}).Matches
}

func (s *suite) forgetLines() {
	matches := s.forgetAnn(false)
	s.wantLines(store.Query{Board: ffa}, "BO:1:0/1")
	s.wantLines(store.Query{Board: ffa, Week: s.now}, "BO:1:0/1")
	s.wantLines(store.Query{Board: duel}, "BO:3:0/2")
	if len(matches) != 2 || matches[0].Players[0] != (store.Player{Score: 6}) || !slices.Equal(matches[1].Players, []store.Player{{Score: 5}, player("bo", 3)}) {
		s.Errorf("the matches are %+v", matches)
	}
	s.save(life("ann", 2, s.now.Add(time.Hour)))
	s.wantLines(store.Query{Board: ffa}, "ANN:2:0/1 BO:1:0/1")
}

func (s *suite) forgetName() {
	matches := s.forgetAnn(true)
	s.wantLines(store.Query{Board: ffa, Week: s.now}, ":9:0/2 BO:1:0/1")
	s.wantLines(store.Query{Board: duel}, ":6:2/2 BO:3:0/2")
	if len(matches) != 2 || matches[0].Players[0] != (store.Player{Guest: "ann", Score: 6}) || matches[1].Players[0] != (store.Player{Guest: "ann", Score: 5}) {
		s.Errorf("the matches are %+v", matches)
	}
	s.save(life("ann", 2, s.now.Add(time.Hour)))
	s.wantLines(store.Query{Board: ffa}, "ANN:9:0/3 BO:1:0/1")
}

// wantData checks a load before and after the queue is written.
func (s *suite) wantData(game, player, want string) {
	s.Helper()
	for range 2 {
		data, err := s.store.LoadPlayer(s.Context(), game, player)
		if s.check(err); string(data) != want || want == "" && data != nil {
			s.Errorf("%s has %.20q in %s, want %.20q", player, data, game, want)
		}
		clear(data) // It is the caller's to change.
		s.store.Flush()
	}
}

func (s *suite) players() {
	s.wantData("ball", "guest:a", "")
	for i := range 100 {
		s.check(s.store.SavePlayer("ball", "guest:a", fmt.Append(nil, "\x00\xff", i)))
	}
	s.wantData("ball", "guest:a", "\x00\xff99")
	s.check(s.store.SavePlayer("gems", "guest:a", []byte("gems")))
	s.check(s.store.SavePlayer("ball", "account:a", []byte("account")))
	s.check(s.store.SavePlayer("ball", "guest:a", []byte{}))
	s.wantData("ball", "guest:a", "")
	s.wantData("gems", "guest:a", "gems")
	s.wantData("ball", "account:a", "account")
}

func (s *suite) playerLimits() {
	full := strings.Repeat("x", store.MaxPlayerData)
	buffer := []byte(full)
	s.check(s.store.SavePlayer("ball", "guest:a", buffer))
	clear(buffer)
	if s.store.SavePlayer("ball", "guest:a", []byte(full+"x")) == nil || s.store.SavePlayer("ball", "", []byte("x")) == nil {
		s.Error("too much data, or an empty key, was taken")
	}
	s.wantData("ball", "guest:a", full)
}
