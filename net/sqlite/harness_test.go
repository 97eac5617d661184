package sqlite

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/morula-engine/morula/net/store"
	"github.com/morula-engine/morula/net/store/storetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var ffa = store.Board{Game: "cells", Mode: "ffa"}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, dir string) *Store {
	t.Helper()
	s, err := Open(dir, slog.New(slog.DiscardHandler))
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func life(guest string, score float32, at time.Time) store.Result {
	return store.Result{At: at, Board: ffa, Players: []store.Player{{Guest: guest, Name: strings.ToUpper(guest), Score: score}}}
}

// save waits for the outcome.
func save(s *Store, r store.Result) error {
	done := make(chan error, 1)
	s.Save(r, func(err error) { done <- err })
	return <-done
}

func board(t testing.TB, s *Store, q store.Query) *store.Leaderboard {
	t.Helper()
	l, err := s.Leaderboard(q)
	check(t, err)
	return l
}

func wantLines(t testing.TB, s *Store, q store.Query, want string) {
	t.Helper()
	if got := storetest.Lines(board(t, s, q)); got != want {
		t.Errorf("the board is %q, want %q", got, want)
	}
}
