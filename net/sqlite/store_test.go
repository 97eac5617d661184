package sqlite

import (
	"bytes"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/morula-engine/morula/net/store"
	"github.com/morula-engine/morula/net/store/storetest"
)

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func runSQL(t *testing.T, path, script string) {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	check(t, err)
	_, err = db.Exec(script)
	check(t, errors.Join(err, db.Close()))
}

// filled returns a closed store's folder.
func filled(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "odd ?#%20 name")
	s := open(t, dir)
	check(t, save(s, life("ann", 5, time.Now())))
	check(t, s.Close())
	return dir
}

func TestScoresAndGuestsOutlastARestart(t *testing.T) {
	dir := filled(t)
	first := open(t, dir)
	token := first.Key().GuestToken(store.GuestIdentity{ID: "ann"})
	first.Save(life("ann", 7, time.Now()), func(error) {}) // Close must not lose what waits.
	check(t, first.Close())
	if err := save(first, life("ann", 8, time.Now())); !errors.Is(err, errClosed) {
		t.Errorf("saving after Close: %v", err)
	}
	second := open(t, dir)
	wantLines(t, second, store.Query{}, "ANN:7:0/2")
	if guest := second.Key().Guest(token).ID; guest != "ann" {
		t.Errorf("the guest is now %q", guest)
	}
}

// The script and the token are as the first release wrote them. Never change them.
func TestDataOfVersion1Opens(t *testing.T) {
	dir := t.TempDir()
	runSQL(t, filepath.Join(dir, FileName), string(read(t, "testdata/version-1.sql")))
	check(t, os.WriteFile(filepath.Join(dir, keyFileName), read(t, "testdata/version-1.key"), 0o600))
	s := open(t, dir)
	check(t, s.Ready())
	wantLines(t, s, store.Query{Board: ffa}, "Ann:1234.5:0/1")
	duel := board(t, s, store.Query{Board: store.Board{Game: "shooter"}})
	if storetest.Lines(duel) != "Bo:5:1/1 Ann:3:0/1" || len(duel.Matches) != 1 || !duel.Matches[0].Players[2].Bot {
		t.Errorf("the match is %+v", duel)
	}
	if bans := allBans(s); len(bans) != 1 || bans[0].Prefix.String() != "203.0.113.0/24" || bans[0].Reason != "bots" {
		t.Errorf("the bans are %+v", bans)
	}
	if unsent, _, err := s.Journal(0, 1<<20); len(unsent) != 2 {
		t.Errorf("%d results are unsent: %v", len(unsent), err)
	}
	if guest := s.Key().Guest(strings.TrimSpace(string(read(t, "testdata/version-1.token")))); guest != (store.GuestIdentity{ID: "ann"}) {
		t.Errorf("the token is of %q", guest)
	}
	check(t, save(s, life("ann", 2000, time.Now())))
	wantLines(t, s, store.Query{Board: ffa}, "ANN:2000:0/2")
}

func TestWhatANewerReleaseWroteIsRefusedAndLeftAlone(t *testing.T) {
	for file, change := range map[string]func(string){
		FileName:    func(path string) { runSQL(t, path, `PRAGMA user_version = 999`) },
		keyFileName: func(path string) { check(t, os.WriteFile(path, []byte(`{"version":2,"key":{}}`), 0o600)) },
	} {
		path := filepath.Join(filled(t), file)
		if file == FileName { // The driver would read the folder's odd name as options.
			plain := filepath.Join(t.TempDir(), file)
			check(t, os.Rename(path, plain))
			path = plain
		}
		change(path)
		before := read(t, path)
		if _, err := Open(filepath.Dir(path), slog.New(slog.DiscardHandler)); !errors.Is(err, ErrNewer) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: %v", file, err)
		}
		if !bytes.Equal(before, read(t, path)) {
			t.Errorf("%s was changed", file)
		}
	}
}

func TestADamagedFileIsNamedAndNeverOverwritten(t *testing.T) {
	foreign := filepath.Join(t.TempDir(), "other.db")
	runSQL(t, foreign, `CREATE TABLE recipes (name)`)
	for name, c := range map[string]struct {
		file   string
		damage func([]byte) []byte
	}{
		"text":               {FileName, func([]byte) []byte { return []byte("my notes, which are not a database") }},
		"cut short":          {FileName, func(b []byte) []byte { return b[:len(b)/2] }},
		"a page overwritten": {FileName, func(b []byte) []byte { copy(b[3*4096:], bytes.Repeat([]byte{0xa5}, 4096)); return b }},
		"another program's":  {FileName, func([]byte) []byte { return read(t, foreign) }},
		"the key":            {keyFileName, func(b []byte) []byte { return b[:20] }},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(filled(t), c.file)
			damaged := c.damage(read(t, path))
			check(t, os.WriteFile(path, damaged, 0o600))
			var logs bytes.Buffer
			s, err := Open(filepath.Dir(path), slog.New(slog.NewTextHandler(&logs, nil)))
			check(t, err)
			_, readErr := s.Leaderboard(store.Query{})
			for _, err := range []error{s.Ready(), readErr, save(s, life("bo", 1, time.Now())), s.SaveBans(store.Ban{Prefix: netip.MustParsePrefix("10.0.0.0/8")})} {
				if err == nil || !strings.Contains(err.Error(), path) {
					t.Errorf("the error is %v", err)
				}
			}
			check(t, s.Close())
			if len(allBans(s)) != 1 || !strings.Contains(logs.String(), "level=ERROR") || (s.Key() == nil) != (c.file == keyFileName) {
				t.Errorf("the bans are %v, the key %v and the log %q", allBans(s), s.Key(), &logs)
			}
			if !bytes.Equal(damaged, read(t, path)) {
				t.Error("the file was changed")
			}
		})
	}
}

func TestAStoreWithNoFolderHasALimitOnItsMemory(t *testing.T) {
	s := open(t, "")
	var most int
	check(t, s.writer.QueryRow(`SELECT page_size * max_page_count FROM pragma_page_size, pragma_max_page_count`).Scan(&most))
	if most != maxMemoryBytes {
		t.Errorf("it may grow to %d bytes", most)
	}
	_, err := s.writer.Exec(`PRAGMA max_page_count = 1`)
	check(t, err)
	saved := 0
	for ; saved < 1000 && err == nil; saved++ {
		err = save(s, life(fmt.Sprint("guest", saved), 1, time.Now()))
	}
	if err == nil || !strings.Contains(err.Error(), "256 MiB of memory") {
		t.Fatalf("the error is %v", err)
	}
	if board, err := s.Leaderboard(store.Query{}); err != nil || len(board.Scores) != min(saved-1, store.MaxScores) {
		t.Errorf("after %d were saved, the board is %v, %v", saved-1, board, err)
	}
}

func TestTheJournalIsBoundedOnlyOutsideAFleet(t *testing.T) {
	s := open(t, t.TempDir())
	unsent := func(maxBytes, want int) int64 {
		t.Helper()
		results, mark, err := s.Journal(0, maxBytes)
		if len(results) != want {
			t.Fatalf("%d results are unsent, want %d: %v", len(results), want, err)
		}
		return mark
	}
	s.journalLimit.Store(2)
	for i := range 6 {
		if i == 4 {
			s.HoldUnsent()
		}
		check(t, save(s, life("ann", 1, time.Now())))
	}
	unsent(1<<20, 4)
	check(t, s.MarkSent(unsent(1<<20, 4))) // They are kept, in case the fleet loses them.
	check(t, s.MarkSent(unsent(1, 1)+maxSent))
	check(t, s.MarkSent(unsent(1<<20, 3)+maxSent))
	unsent(1<<20, 0)
	wantLines(t, s, store.Query{}, "ANN:1:0/6")
}

func FuzzOnlyOurOwnTokenNamesAGuest(f *testing.F) {
	key, other := store.Key(bytes.Repeat([]byte{1}, store.KeyBytes)), store.Key(bytes.Repeat([]byte{2}, store.KeyBytes))
	good := key.GuestToken(store.GuestIdentity{ID: "ann"})
	claims := strings.Split(good, ".")[1]
	for _, token := range []string{"", good, other.GuestToken(store.GuestIdentity{ID: "ann"}), "eyJhbGciOiJub25lIn0." + claims + ".", good[:len(good)-4]} {
		f.Add(token)
	}
	f.Fuzz(func(t *testing.T, token string) {
		guest, signed := key.Guest(token).ID, strings.HasPrefix(token, good[:len(good)-1]) // Base64's last digit has spare bits.
		if guest == "ann" && !signed || guest != "ann" && (token == good || len(guest) != 16) {
			t.Errorf("%q is of %q", token, guest)
		}
	})
}

// BenchmarkSave saves the lives of 100,000 guests to disk, as fast as they are confirmed.
func BenchmarkSave(b *testing.B) {
	s, inFlight := open(b, b.TempDir()), make(chan struct{}, 4096)
	b.ResetTimer()
	for i := range b.N {
		inFlight <- struct{}{}
		result := life(fmt.Sprint("guest", i*7919%100_000), float32(i*31%5000), time.Now())
		result.Players[0].Life = rand.Text()
		s.Save(result, func(err error) {
			if <-inFlight; err != nil {
				b.Error(err)
			}
		})
	}
	check(b, s.Close())
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "results/s")
}
