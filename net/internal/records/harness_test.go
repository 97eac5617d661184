package records

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var ffa = Board{"cells", "ffa"}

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

func life(guest string, score float32, at time.Time) Result {
	return Result{At: at, Board: ffa, Players: []Player{{Guest: guest, Name: strings.ToUpper(guest), Score: score}}}
}

// save waits for the outcome.
func save(s *Store, r Result) error {
	done := make(chan error, 1)
	s.Save(r, func(err error) { done <- err })
	return <-done
}

func board(t testing.TB, s *Store, q Query) *Leaderboard {
	t.Helper()
	l, err := s.Leaderboard(q)
	check(t, err)
	return l
}

// lines writes each score as NAME:best:won/played.
func lines(l *Leaderboard) string {
	var all []string
	for _, s := range l.Scores {
		all = append(all, fmt.Sprintf("%s:%v:%d/%d", s.Name, s.Best, s.Won, s.Played))
	}
	return strings.Join(all, " ")
}

func wantLines(t testing.TB, s *Store, q Query, want string) {
	t.Helper()
	if got := lines(board(t, s, q)); got != want {
		t.Errorf("the board is %q, want %q", got, want)
	}
}
