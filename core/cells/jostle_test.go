package cells

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

// stagePile stages n cells of a few sizes within side of 0, a third of them soft.
func stagePile(random *rand.Rand, n int, side float32) (*scratch, part) {
	s := new(scratch)
	from, r := 0, float32(400)
	for i := range n {
		if random.IntN(6) == 0 {
			from, r = i, r*0.9
		}
		s.stage.Append(side*(2*random.Float32()-1), side*(2*random.Float32()-1), []float32{r, r, -r}[random.IntN(3)], int32(i))
		s.turns = append(s.turns, asm.Turn{Self: int32(i), From: int32(from), To: int32(n)})
	}
	return s, part{0, n, n}
}

func TestADensePileTakesWholeTurnsInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, n := range []int{leastDense, 77, asm.MaxJostled} {
		s, at := stagePile(random, n, 900)
		x, y, reach := slices.Clone(s.stage.X), slices.Clone(s.stage.Y), slices.Clone(s.stage.R)
		want := 0
		meet := func(a, b int32) {
			pairX, pairY, pairReach := []float32{x[a], x[b]}, []float32{y[a], y[b]}, []float32{reach[a], reach[b]}
			want += asm.Jostle(pairX, pairY, pairReach)
			x[a], x[b], y[a], y[b], reach[b] = pairX[0], pairX[1], pairY[0], pairY[1], pairReach[1]
		}
		for _, turn := range s.turns {
			for b := turn.Self + 1; b < turn.To; b++ {
				meet(turn.Self, b)
			}
			for b := turn.From; b < turn.Self; b++ {
				meet(turn.Self, b)
			}
		}
		if met := jostle(s, at); met != want || met < n || !slices.Equal(s.stage.X, x) || !slices.Equal(s.stage.Y, y) {
			t.Errorf("%d cells: %d pairs met, want %d and the same places", n, met, want)
		}
	}
}

func TestOnlyPilesOfAFittingSizeAreDense(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, c := range []struct {
		n     int
		side  float32
		dense bool
	}{{leastDense, 100, true}, {128, 100, true}, {128, 20000, false}, {leastDense - 1, 1, false}, {asm.MaxJostled + 1, 1, false}} {
		if s, at := stagePile(random, c.n, c.side); isDense(&s.stage, at) != c.dense {
			t.Errorf("%d cells within %v: dense is not %v", c.n, c.side, c.dense)
		}
	}
}

func TestADensePileIsRationedInAFullWorld(t *testing.T) {
	const pile, full = 200, 60_000
	contactsBeside := func(others int) int {
		w := newTable(t, core.Values{"PLAYER_MAX_CELLS": pile, "PLAYER_MERGE_TIME": 600})
		random := rand.New(rand.NewPCG(9, 10))
		id := w.world.Join()
		for range pile {
			w.Place(Cell{Player: id, X: 100 * random.Float32(), Y: 100 * random.Float32(), R: 100, Age: 5000})
		}
		w.listPlayers()
		w.playerCells += others
		w.resolveOwn(w.playing, w.ownScratch())
		return w.playing[0].contacts
	}
	ration := pile * meetingsFor(pile+full)
	if alone, crowded := contactsBeside(0), contactsBeside(full); alone <= ration || crowded > ration {
		t.Errorf("%d contacts alone and %d in a full world, where the ration is %d", alone, crowded, ration)
	}
}
