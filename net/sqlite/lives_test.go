package sqlite

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/morula-engine/morula/net/store"
)

func lifeWithID(id string, score float32) store.Result {
	r := life("ann", score, time.Now())
	r.Players[0].Life = id
	return r
}

func TestLivesOutlastARestartButOnlyTheLatestAreKept(t *testing.T) {
	dir := t.TempDir()
	first := open(t, dir)
	check(t, save(first, lifeWithID("a", 1)))
	check(t, first.Close())
	s := open(t, dir)
	s.livesLimit.Store(2)
	for i, id := range []string{"a", "b", "c", "b", "a"} { // The last is forgotten by then.
		check(t, save(s, lifeWithID(id, float32(i))))
	}
	wantLines(t, s, store.Query{}, "ANN:4:0/4")
	gateway := open(t, "")
	check(t, gateway.Adopt(journalOf(t, s)))
	wantLines(t, gateway, store.Query{}, "ANN:4:0/4")
}

func TestAGatewayCountsRepeatedLivesAsTheirServerDidInAnyOrder(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		server, gateway, monday := open(t, ""), open(t, ""), store.WeekOf(time.Now())
		gateway.livesLimit.Store(0)
		var journal []store.Result
		lives := store.Lives{}
		for i := range rapid.IntRange(1, 8).Draw(r, "results") {
			result := store.Result{Run: "run", Sequence: uint64(i + 1), At: monday.Add(time.Duration(i-3) * time.Hour), Board: ffa}
			result.Match, result.CutShort = rapid.Bool().Draw(r, "match"), rapid.Bool().Draw(r, "cut short")
			match := rapid.IntRange(0, 1).Draw(r, "which")
			for place, guest := range rapid.Permutation([]string{"ann", "bo"}).Draw(r, "places") {
				result.Players = append(result.Players, store.Player{Guest: guest, Name: guest, Score: float32(i%3 - place), Life: fmt.Sprint(guest, match)})
			}
			check(t, save(server, result))
			journal = append(journal, lives.Mark(result))
		}
		for _, result := range rapid.Permutation(slices.Concat(journal, journal[:1])).Draw(r, "order") {
			check(t, gateway.Adopt([]store.Result{result}))
		}
		for _, week := range []time.Time{{}, monday, monday.Add(-store.Week)} {
			got, want := board(t, gateway, store.Query{Week: week}), board(t, server, store.Query{Week: week})
			if !reflect.DeepEqual(got, want) || len(got.Matches) > 2 {
				r.Fatalf("got %+v\nwant %+v", got, want)
			}
		}
	})
}

func TestALoneServerLeavesAFleetsJournalAlone(t *testing.T) {
	dir := t.TempDir()
	member, lone := open(t, dir), open(t, dir)
	member.HoldUnsent()
	lone.journalLimit.Store(2)
	for i, s := range []*Store{member, member, member, lone, lone, lone, lone} {
		check(t, save(s, life("ann", float32(i), time.Now())))
	}
	var kept []float32
	for _, r := range journalOf(t, member) {
		kept = append(kept, r.Players[0].Score)
	}
	if !slices.Equal(kept, []float32{0, 1, 2, 5, 6}) {
		t.Errorf("the journal has %v", kept)
	}
}

func TestFlushWaitsOnlyForWhatCameBeforeIt(t *testing.T) {
	s := open(t, "")
	if allocations := testing.AllocsPerRun(10, s.Flush); allocations != 0 {
		t.Errorf("with nothing queued, Flush allocates %v times", allocations)
	}
	// Each write queues more, so the queue is never empty until the test ends.
	var again func(error)
	again = func(error) {
		if t.Context().Err() == nil {
			s.Save(life("bo", 1, time.Now()), again)
			_ = s.SavePlayer("ball", "guest:a", []byte("later")) // It fails only once the store is closed.
		}
	}
	again(nil)
	s.Save(life("ann", 2, time.Now()), func(error) {})
	s.Flush()
	if board(t, s, store.Query{Guest: "ann"}).Own == nil {
		t.Error("Flush returned before the result was saved")
	}
}
