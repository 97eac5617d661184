package sqlite

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/morula-engine/morula/net/store"
	"github.com/morula-engine/morula/net/store/storetest"
)

func TestTheStoreConforms(t *testing.T) {
	storetest.Run(t, func(t *testing.T) store.Store { return open(t, t.TempDir()) })
}

func TestRanksAreCountedOnlySoFar(t *testing.T) {
	s, now := open(t, ""), time.Now()
	var results []store.Result
	for i := range store.MaxRank + 1 {
		r := life(fmt.Sprint("g", i+1), 1e6-float32(i/2)*1.1, now.Add(time.Duration(i)*time.Millisecond))
		r.Run, r.Sequence = "run", uint64(i+1)
		results = append(results, r)
	}
	check(t, s.Adopt(results))
	for guest, want := range map[string]int{"g10000": store.MaxRank, "g10001": 0} {
		if l := board(t, s, store.Query{Guest: guest}); len(l.Scores) != store.MaxScores || l.Own == nil || l.Own.Guest != guest || l.Own.Rank != want {
			t.Errorf("%s has %+v beside %d lines", guest, l.Own, len(l.Scores))
		}
	}
}

// Servers resend from any earlier point, and their batches interleave in any way.
func TestResultsCountOnceHoweverTheyAreResent(t *testing.T) {
	now := time.Now()
	rapid.Check(t, func(r *rapid.T) {
		once, messy := open(t, ""), open(t, "")
		runs := make([][]store.Result, 3)
		for i := range runs {
			for n := range rapid.IntRange(1, 5).Draw(r, "results") {
				result := life(rapid.SampledFrom([]string{"a", "b"}).Draw(r, "guest"), float32(rapid.IntRange(0, 3).Draw(r, "score")), now.Add(time.Duration(n*3+i)*time.Second))
				result.Run, result.Sequence, result.Match, result.Players[0].Name = fmt.Sprint(i), uint64(n+1), n%2 == 0, fmt.Sprint(i, n)
				runs[i] = append(runs[i], result)
			}
			check(t, once.Adopt(runs[i]))
		}
		sent := make([]int, len(runs))
		for range 6 {
			i := rapid.IntRange(0, len(runs)-1).Draw(r, "run")
			from := rapid.IntRange(0, sent[i]).Draw(r, "from")
			to := rapid.IntRange(from, len(runs[i])).Draw(r, "to")
			check(t, messy.Adopt(slices.Concat(runs[i][from:to], runs[i][from:to])))
			sent[i] = max(sent[i], to)
		}
		check(t, messy.Adopt(slices.Concat(runs[2], runs[1], runs[0])))
		want, _ := json.Marshal(board(t, once, store.Query{}))
		if got, _ := json.Marshal(board(t, messy, store.Query{})); string(got) != string(want) {
			r.Fatalf("got %s\nwant %s", got, want)
		}
	})
}

func TestOldMatchesAndWeeksAreForgottenButNotTheTotals(t *testing.T) {
	s, old := open(t, ""), time.Now().Add(-3*store.Week)
	var results []store.Result
	for i := range keptMatches + 5 {
		r := life("a", 1, old)
		r.Run, r.Sequence, r.Match = "run", uint64(i+1), true
		results = append(results, r)
	}
	check(t, s.Adopt(results))
	var matches, scores int
	check(t, s.reader.QueryRow(`SELECT (SELECT count(*) FROM matches), (SELECT count(*) FROM scores)`).Scan(&matches, &scores))
	if matches != keptMatches || scores != 1 {
		t.Errorf("there are %d matches and %d scores", matches, scores)
	}
	wantLines(t, s, store.Query{}, "A:1:0/1005")
}
