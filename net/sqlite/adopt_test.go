package sqlite

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/morula-engine/morula/net/store"
)

// After NATS loses results, a server resends them behind newer ones.
func TestAdoptedResultsCountOnceInAnyOrder(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		s, seen := open(t, ""), map[int]bool{}
		for _, numbers := range rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(0, 15), 1, 6), 1, 5).Draw(r, "batches") {
			var batch []store.Result
			for _, n := range numbers {
				result := life(fmt.Sprint("guest", n), 1, time.Now())
				result.Run, result.Sequence, seen[n] = fmt.Sprint(n%2), uint64(n/2+1), true
				batch = append(batch, result)
			}
			check(t, s.Adopt(batch))
		}
		l := board(t, s, store.Query{})
		if len(l.Scores) != len(seen) || slices.ContainsFunc(l.Scores, func(s store.Score) bool { return s.Played != 1 }) {
			r.Fatalf("%d results gave %+v", len(seen), l.Scores)
		}
	})
}
