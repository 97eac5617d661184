package sqlite

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/morula-engine/morula/net/store"
)

// The first release wrote testdata/released/records.db in play, and served it as boards.jsonl. Never change them.
func TestTheFirstReleasesBoardsBecomeTheStandardOnes(t *testing.T) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, FileName), read(t, "testdata/released/records.db"), 0o600))
	s, gateway := open(t, dir), open(t, t.TempDir())
	check(t, s.Ready())
	check(t, gateway.Adopt(journalOf(t, s)))
	boards := 0
	for line := range bytes.Lines(read(t, "testdata/released/boards.jsonl")) {
		boards++
		want := &store.Leaderboard{Durable: true}
		check(t, json.Unmarshal(line, want))
		for _, from := range []*Store{s, gateway} {
			if got := board(t, from, store.Query{Board: want.Board}); !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v\nwant %+v", got, want)
			}
		}
		if week := board(t, s, store.Query{Board: want.Board, Week: want.Scores[0].At}); !reflect.DeepEqual(week.Scores, want.Scores) {
			t.Errorf("that week has %+v", week.Scores)
		}
	}
	if boards != 2 {
		t.Fatalf("%d boards were compared", boards)
	}

	const guest = "34iu6yuficf6wfmt"
	huge := life(guest, 9000, time.Now())
	huge.Rules = "0a1b"
	check(t, save(s, huge))
	check(t, save(s, life(guest, 1, time.Now())))
	if own := board(t, s, store.Query{Board: ffa, Guest: guest}).Own; own == nil || own.Played != 2 || own.Best != 416.0001 {
		t.Errorf("on the standard board the guest has %+v", own)
	}
}
