package cells

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells/internal/solver"
)

// randomPile places n cells of a few sizes within side of 0, a third of them soft.
func randomPile(random *rand.Rand, n int, side float32) (*scratch, solver.Group) {
	s := new(scratch)
	from, r := 0, float32(400)
	for i := range n {
		if random.IntN(6) == 0 {
			from, r = i, r*0.9
		}
		s.buffer.Append(side*(2*random.Float32()-1), side*(2*random.Float32()-1), []float32{r, r, -r}[random.IntN(3)], int32(i))
		s.ranges = append(s.ranges, solver.ContactRange{Self: int32(i), From: int32(from), To: int32(n)})
	}
	return s, solver.Group{HardTo: int32(n), SelvesTo: int32(n), To: int32(n)}
}

func TestADensePileTakesWholeTurnsInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, n := range []int{minDenseCells, 77, solver.MaxAllPairs} {
		s, at := randomPile(random, n, 900)
		x, y, reach := slices.Clone(s.buffer.X), slices.Clone(s.buffer.Y), slices.Clone(s.buffer.R)
		want := 0
		meet := func(a, b int32) {
			pairX, pairY, pairReach := []float32{x[a], x[b]}, []float32{y[a], y[b]}, []float32{reach[a], reach[b]}
			want += solver.SeparateAllPairs(pairX, pairY, pairReach)
			x[a], x[b], y[a], y[b], reach[b] = pairX[0], pairX[1], pairY[0], pairY[1], pairReach[1]
		}
		for _, span := range s.ranges {
			for b := span.Self + 1; b < span.To; b++ {
				meet(span.Self, b)
			}
			for b := span.From; b < span.Self; b++ {
				meet(span.Self, b)
			}
		}
		if contacts := separateDense(s, at); contacts != want || contacts < n || !slices.Equal(s.buffer.X, x) || !slices.Equal(s.buffer.Y, y) {
			t.Errorf("%d cells: %d pairs met, want %d and the same places", n, contacts, want)
		}
	}
}

func TestOnlyPilesOfAFittingSizeAreDense(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, c := range []struct {
		n     int
		side  float32
		dense bool
	}{{minDenseCells, 100, true}, {128, 100, true}, {128, 20000, false}, {minDenseCells - 1, 1, false}, {solver.MaxAllPairs + 1, 1, false}} {
		if s, at := randomPile(random, c.n, c.side); isDense(&s.buffer, at) != c.dense {
			t.Errorf("%d cells within %v: dense is not %v", c.n, c.side, c.dense)
		}
	}
}

func TestAPileSpreadsAlikeWhateverIsFarAway(t *testing.T) {
	for _, pile := range []int{200, 300} { // One is dense, and the other too big for that.
		spreadBeside := func(others int) []Cell {
			w := newTable(t, core.Values{"PLAYER_MERGE_TIME": 600, "MAP_HW": 1e6, "MAP_HH": 1e6})
			random := rand.New(rand.NewPCG(9, 10))
			id := w.world.Join()
			for range pile {
				w.Place(Cell{Player: id, X: 100 * random.Float32(), Y: 100 * random.Float32(), R: 100, Age: 5000})
			}
			for i := range others {
				if i%1000 == 0 {
					id = w.world.Join()
				}
				w.addPlayerCell(&w.seats[id].players[0], float32(1e5+i%1000*100), float32(i/1000*1000), 10)
			}
			w.tick(3)
			counts := w.LimitCounts(nil)
			if pushes := counts[limitPushes]; pushes.Name != "pushes" || (pushes.Count > 0) != (pile > solver.MaxAllPairs) || counts[limitCells].Count > 0 {
				t.Errorf("a pile of %d beside %d cells met the limits %v", pile, others, counts)
			}
			return w.all(KindPlayer)[:pile]
		}
		if !slices.Equal(spreadBeside(0), spreadBeside(40_000)) {
			t.Errorf("a pile of %d spreads in another way beside distant cells", pile)
		}
	}
}
