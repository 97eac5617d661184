package sqlite

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/morula-engine/morula/net/store"
)

// journalOf returns what a server would send to its fleet.
func journalOf(t *testing.T, s *Store) (results []store.Result) {
	t.Helper()
	unsent, _, err := s.Journal(0, 1<<20)
	check(t, err)
	list, err := json.Marshal(unsent)
	check(t, err)
	check(t, json.Unmarshal(list, &results))
	return results
}

func TestARemovalReachesAGatewayOnceAndOutlastsLateResults(t *testing.T) {
	here, elsewhere, dir, now := open(t, t.TempDir()), open(t, t.TempDir()), t.TempDir(), time.Now()
	for _, guest := range []string{"ann", "bo"} {
		check(t, save(here, life(guest, 5, now)))
		check(t, save(elsewhere, life(guest, 7, now)))
		check(t, here.Forget(t.Context(), store.Forget{Guest: guest, NameOnly: guest == "bo"}))
	}
	gateway := open(t, dir)
	check(t, gateway.Adopt(journalOf(t, here)))
	check(t, gateway.Close())
	gateway = open(t, dir)
	check(t, gateway.Adopt(journalOf(t, elsewhere)))
	wantLines(t, gateway, store.Query{}, ":7:0/2")

	check(t, save(elsewhere, life("ann", 1, now.Add(time.Hour))))
	check(t, gateway.Adopt(journalOf(t, elsewhere)))
	check(t, gateway.Adopt(journalOf(t, here))) // A resent removal leaves later results alone.
	wantLines(t, gateway, store.Query{}, ":7:0/2 ANN:1:0/1")

	// A new gateway reads it all at once.
	fresh := open(t, "")
	check(t, fresh.Adopt(append(journalOf(t, here), journalOf(t, elsewhere)...)))
	wantLines(t, fresh, store.Query{}, ":7:0/2 ANN:1:0/1")
	if boards := board(t, fresh, store.Query{}).Boards; len(boards) != 1 {
		t.Errorf("the boards are %v", boards)
	}
}
