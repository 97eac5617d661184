package records

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestABoardHasEachGuestsBestForAllTimeAndThisWeek(t *testing.T) {
	s, now := open(t, t.TempDir()), time.Now()
	monday := weekOf(now)
	mega := life("cy", 9000, now)
	mega.Mode = "mega"
	for _, r := range []Result{life("ann", 900, monday.Add(-time.Millisecond)), life("ann", 50, now), life("bo", 70, monday), life("bo", 20, now), mega} {
		check(t, save(s, r))
	}
	wantLines(t, s, Query{Board: ffa}, "ANN:900:0/2 BO:70:0/2")
	wantLines(t, s, Query{Board: ffa, Week: now}, "BO:70:0/2 ANN:50:0/1")
	wantLines(t, s, Query{Board: mega.Board}, "CY:9000:0/1")
	wantLines(t, s, Query{Board: Board{Game: "gems"}}, "")
	if l := board(t, s, Query{}); l.Board != ffa || !slices.Equal(l.Boards, []Board{ffa, mega.Board}) {
		t.Errorf("with no board named, it is %v of %v", l.Board, l.Boards)
	}
}

func TestAWeekStartsOnMondayInUTC(t *testing.T) {
	sundayInUTC := time.Date(2027, 1, 4, 8, 0, 0, 0, time.FixedZone("Tokyo", 9*3600))
	if got := weekOf(sundayInUTC); !got.Equal(time.Date(2026, 12, 28, 0, 0, 0, 0, time.UTC)) {
		t.Errorf("the week starts at %v", got)
	}
}

func TestMatchesRankByWinsAndAreListed(t *testing.T) {
	s, now := open(t, ""), time.Now()
	ann, bo, bot := Player{Guest: "a", Name: "Ann"}, Player{Guest: "b", Name: "'); DROP TABLE scores;--"}, Player{Name: "Bot", Bot: true}
	on := func(p Player, score float32) Player { p.Score = score; return p }
	for i, players := range [][]Player{
		{on(bot, 9), on(ann, 8), on(bo, 1)},
		{on(bo, 5), on(bo, 3), on(ann, 0)}, // Two seats are one match.
		{on(ann, 2), on(bo, 2)},            // A draw has no winner.
	} {
		check(t, save(s, Result{At: now.Add(time.Duration(i) * time.Second), Board: ffa, Match: true, Players: players}))
	}
	wantLines(t, s, Query{}, bo.Name+":5:1/3 Ann:8:0/3")
	if matches := board(t, s, Query{}).Matches; len(matches) != 3 || matches[2].Players[0] != on(bot, 9) {
		t.Errorf("the matches are %+v", matches)
	}
}

func TestAGuestBelowTheTopGetsTheirOwnLine(t *testing.T) {
	s, now := open(t, ""), time.Now()
	var results []Result
	for i := range maxRank + 1 {
		r := life(fmt.Sprint("g", i+1), 1e6-float32(i/2)*1.1, now.Add(time.Duration(i)*time.Millisecond))
		r.Run, r.Sequence = "run", uint64(i+1)
		results = append(results, r)
	}
	check(t, s.Adopt(results))
	for guest, want := range map[string]int{"g7": 7, "g101": 101, "g102": 102, "g10000": maxRank, "g10001": 0} {
		if l := board(t, s, Query{Guest: guest}); len(l.Scores) != shownScores || l.Own == nil || l.Own.Guest != guest || l.Own.Rank != want {
			t.Errorf("%s has %+v beside %d lines", guest, l.Own, len(l.Scores))
		}
	}
	if own := board(t, s, Query{Guest: "nobody"}).Own; own != nil {
		t.Errorf("a stranger has %+v", own)
	}
}

func TestScoresThatAreNoNumbersSpoilNothing(t *testing.T) {
	s := open(t, t.TempDir())
	check(t, save(s, life("a", float32(math.NaN()), time.Now())))
	check(t, save(s, life("b", float32(math.Inf(1)), time.Now())))
	wantLines(t, s, Query{}, "B:3.4028235e+38:0/1 A:0:0/1")
}

// Servers resend from any earlier point, and their batches interleave in any way.
func TestResultsCountOnceHoweverTheyAreResent(t *testing.T) {
	now := time.Now()
	rapid.Check(t, func(r *rapid.T) {
		once, messy := open(t, ""), open(t, "")
		runs := make([][]Result, 3)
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
		want, _ := json.Marshal(board(t, once, Query{}))
		if got, _ := json.Marshal(board(t, messy, Query{})); string(got) != string(want) {
			r.Fatalf("got %s\nwant %s", got, want)
		}
	})
}

func TestOldMatchesAndWeeksAreForgottenButNotTheTotals(t *testing.T) {
	s, old := open(t, ""), time.Now().Add(-3*week)
	var results []Result
	for i := range maxMatches + 5 {
		r := life("a", 1, old)
		r.Run, r.Sequence, r.Match = "run", uint64(i+1), true
		results = append(results, r)
	}
	check(t, s.Adopt(results))
	var matches, scores int
	check(t, s.reader.QueryRow(`SELECT (SELECT count(*) FROM matches), (SELECT count(*) FROM scores)`).Scan(&matches, &scores))
	if matches != maxMatches || scores != 1 {
		t.Errorf("there are %d matches and %d scores", matches, scores)
	}
	wantLines(t, s, Query{}, "A:1:0/1005")
}
