package sqlite

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/morula-engine/morula/net/store"
)

// openImpatient opens a store that waits only briefly for a lock.
func openImpatient(t *testing.T, dir string) *Store {
	t.Helper()
	s, err := openWithTimeout(dir, slog.New(slog.DiscardHandler), 20*time.Millisecond)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

// hold locks a folder's database, as another program would.
func hold(t *testing.T, dir, pragma string) (release func()) {
	t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(dir, FileName)+"?_pragma=busy_timeout(10000)&_pragma="+pragma)
	check(t, err)
	db.SetMaxOpenConns(1)
	_, err = db.Exec(`BEGIN EXCLUSIVE`)
	check(t, err)
	release = sync.OnceFunc(func() { check(t, db.Close()) })
	t.Cleanup(release)
	return release
}

func waitFor(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !condition(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("timed out waiting for", what)
		}
	}
}

// wantNothingLost saves during some trouble, and checks that all is stored once that is mended.
func wantNothingLost(t *testing.T, s *Store, cause string, mend func()) {
	t.Helper()
	const lives = maxBatch + 1
	outcomes := make(chan error, lives)
	for range lives {
		s.Save(life("bo", 1, time.Now()), func(err error) { outcomes <- err })
	}
	check(t, s.SavePlayer("ball", "guest:bo", []byte("kept")))
	waitFor(t, "the trouble to show", func() bool { return s.Ready() != nil })
	s.Flush() // It gives up.
	if err := s.Ready(); err == nil || !strings.Contains(err.Error(), cause) || len(outcomes) == lives {
		t.Fatalf("the trouble is %v, with %d outcomes", err, len(outcomes))
	}
	if data, err := s.LoadPlayer(t.Context(), "ball", "guest:bo"); string(data) != "kept" {
		t.Errorf("the queued data is %q: %v", data, err)
	}
	mend()
	for range lives {
		check(t, <-outcomes)
	}
	check(t, errors.Join(s.Ready(), s.Close()))
	again := open(t, filepath.Dir(s.path))
	wantLines(t, again, store.Query{}, fmt.Sprint("BO:1:0/", lives))
	if data, err := again.LoadPlayer(t.Context(), "ball", "guest:bo"); string(data) != "kept" {
		t.Errorf("the saved data is %q: %v", data, err)
	}
}

func TestNothingIsLostWhileAnotherProgramHoldsTheDatabase(t *testing.T) {
	t.Run("new, at the start", func(t *testing.T) {
		dir := t.TempDir()
		release := hold(t, dir, "journal_mode(delete)")
		wantNothingLost(t, openImpatient(t, dir), "locked", release)
	})
	for _, mode := range []string{"normal", "exclusive"} {
		t.Run("at the start, with locking mode "+mode, func(t *testing.T) {
			dir := t.TempDir()
			check(t, open(t, dir).Close())
			release := hold(t, dir, "locking_mode("+mode+")")
			s := openImpatient(t, dir)
			if _, err := s.LoadPlayer(t.Context(), "ball", "guest:ann"); err == nil || s.Ready() == nil || s.Key() == nil {
				t.Errorf("a load gives %v and Ready %v, with a key of %d bytes", err, s.Ready(), len(s.Key()))
			}
			wantNothingLost(t, s, "locked", release)
		})
	}
	t.Run("later", func(t *testing.T) {
		dir := t.TempDir()
		s := openImpatient(t, dir)
		wantNothingLost(t, s, "locked", hold(t, dir, "locking_mode(normal)"))
	})
}

func TestNothingIsLostWhileTheDiskIsFull(t *testing.T) {
	s := openImpatient(t, t.TempDir())
	limit := func(pages int) {
		_, err := s.writer.Exec(fmt.Sprint(`PRAGMA max_page_count = `, pages))
		check(t, err)
	}
	limit(1) // SQLite then fails as it does on a full disk.
	wantNothingLost(t, s, "disk is full", func() { limit(1e6) })
}

func TestGuestsKeepTheirTokensIfTheKeyIsWrittenLate(t *testing.T) {
	dir := t.TempDir()
	// With a link to nowhere in its place, the key cannot be written, as on a full disk.
	blocker := filepath.Join(dir, keyFileName)
	check(t, os.Symlink("nowhere", blocker))
	s := openImpatient(t, dir)
	token := s.Key().GuestToken(store.GuestIdentity{ID: "ann"})
	wantNothingLost(t, s, keyFileName, func() { check(t, os.Remove(blocker)) })
	if guest := open(t, dir).Key().Guest(token).ID; guest != "ann" {
		t.Errorf("the token is of %q", guest)
	}
}

func TestSavingNeverWaitsAndClosingReportsWhatIsLost(t *testing.T) {
	dir := t.TempDir()
	s := openImpatient(t, dir)
	hold(t, dir, "locking_mode(normal)")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := s.Forget(ctx, store.Forget{Guest: "ann"}); !errors.Is(err, context.Canceled) {
		t.Errorf("a removal that cannot be saved: %v", err)
	}
	refused, locked := 0, 0
	for range maxQueued {
		s.Save(store.Result{Board: ffa}, func(err error) {
			if errors.Is(err, errBehind) {
				refused++
			} else if isBusy(err) {
				locked++
			}
		})
	}
	for i := range maxQueuedPlayers + 1 {
		if err := s.SavePlayer("ball", fmt.Sprint(i), []byte{1}); (err != nil) != (i == maxQueuedPlayers) {
			t.Fatalf("player %d: %v", i, err)
		}
	}
	check(t, errors.Join(s.SavePlayer("ball", "0", []byte{2}), s.Close()))
	if refused != 1 || locked != maxQueued-1 {
		t.Errorf("%d were refused, and %d failed at the close", refused, locked)
	}
}

func TestOneBadResultFailsAlone(t *testing.T) {
	dir := t.TempDir()
	s := openImpatient(t, dir)
	release, outcomes := hold(t, dir, "locking_mode(normal)"), make(chan error, 4)
	for _, years := range []int{0, 0, 10_000, 0} { // JSON cannot hold the year 10,000.
		s.Save(life("ann", 1, time.Now().AddDate(years, 0, 0)), func(err error) { outcomes <- err })
	}
	release()
	for i := range 4 {
		if err := <-outcomes; (err != nil) != (i == 2) {
			t.Errorf("result %d: %v", i, err)
		}
	}
	wantLines(t, s, store.Query{}, "ANN:1:0/3")
}

func TestServersThatStartTogetherShareAFreshFolder(t *testing.T) {
	const servers, lives = 4, 200
	for range 5 {
		dir, stores := filepath.Join(t.TempDir(), "data"), make([]*Store, servers)
		var running sync.WaitGroup
		for i := range stores {
			running.Go(func() {
				s, err := Open(dir, slog.New(slog.DiscardHandler))
				if err != nil {
					t.Error(err)
					return
				}
				stores[i] = s
				t.Cleanup(func() { check(t, s.Close()) })
				for n := range lives {
					s.Save(life("ann", 1, time.Now()), func(err error) {
						if err != nil {
							t.Error(err)
						}
					})
					if n%50 == 0 {
						s.Flush()
					}
				}
				s.Flush()
			})
		}
		if running.Wait(); t.Failed() {
			return
		}
		for _, s := range stores {
			check(t, s.Ready())
			wantLines(t, s, store.Query{}, fmt.Sprint("ANN:1:0/", servers*lives))
			if !bytes.Equal(s.Key(), stores[0].Key()) {
				t.Error("the keys differ")
			}
		}
	}
}

func TestNoConnectionNeedsATemporaryFolder(t *testing.T) {
	const inMemory = 2
	disk := open(t, t.TempDir())
	for _, db := range []*sql.DB{disk.reader, disk.writer, open(t, "").writer} {
		var where int
		if check(t, db.QueryRow(`PRAGMA temp_store`).Scan(&where)); where != inMemory {
			t.Errorf("temp_store is %d", where)
		}
	}
}
