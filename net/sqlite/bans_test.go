package sqlite

import (
	"net/netip"
	"path/filepath"
	"testing"
	"time"

	"github.com/morula-engine/morula/net/store"
)

func allBans(s *Store) []store.Ban {
	bans, _, _ := s.BanChanges(0)
	return bans
}

func TestStoresOnOneFolderSeeEachOthersLatestBans(t *testing.T) {
	dir, now := t.TempDir(), time.Now().UTC()
	a, b := open(t, dir), open(t, dir)
	var revision uint64
	expect := func(want ...store.Ban) {
		t.Helper()
		got, next, err := b.BanChanges(revision)
		check(t, err)
		if revision = next; len(got) != len(want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
		for _, ban := range got {
			if ban != want[0] && ban != want[len(want)-1] {
				t.Errorf("got %+v, want %+v", ban, want)
			}
		}
	}
	ban := store.Ban{Prefix: netip.MustParsePrefix("203.0.113.7/32"), Guest: "ann", Reason: "spam", Changed: now}
	mute, pardon := ban, store.Ban{Prefix: ban.Prefix, Lifted: true, Changed: now.Add(time.Nanosecond)}
	mute.Mute = true
	check(t, a.SaveBans(ban, mute))
	expect(ban, mute)
	expect()
	check(t, a.SaveBans(pardon))
	check(t, b.SaveBans(ban))
	expect(pardon)
}

func TestABanThatCouldNotBeSavedIsSavedLater(t *testing.T) {
	dir := t.TempDir()
	s, path := open(t, dir), filepath.Join(dir, FileName)
	runSQL(t, path, `CREATE TRIGGER failing BEFORE INSERT ON bans BEGIN SELECT RAISE(ABORT, 'no space'); END`)
	if err := s.SaveBans(store.Ban{Guest: "ann", Changed: time.Now()}); err == nil || len(allBans(s)) != 1 {
		t.Fatalf("got %v, and %v", err, allBans(s))
	}
	runSQL(t, path, `DROP TRIGGER failing`)
	if mine, others := allBans(s), allBans(open(t, dir)); len(mine) != 1 || len(others) != 1 {
		t.Errorf("this store has %v, and another %v", mine, others)
	}
}
