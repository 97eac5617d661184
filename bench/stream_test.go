package bench

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/pool"
)

func TestEachWorkloadsStreamHoldsExactlyTheCellsInView(t *testing.T) {
	// Every state is decoded. Viewers take turns to be checked, since an error would last.
	const streamTicks, checkEvery = 90, 15
	workloads, err := findWorkloads("", nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range workloads {
		t.Run(w.name, func(t *testing.T) {
			s := w.start(1)
			defer s.Close()
			scene, quantum := s.World().Scene(), s.game.Spec().Quantum
			worlds, pellets := make([]client.World, len(s.players)+1), make([]core.Entity, 0, pool.MaxSlots)
			var movingSeen, fixedSeen int
			for tick := range streamTicks {
				s.direct(tick)
				s.World().Step(tickMs)
				pellets = mirrorFixed(pellets, scene.Fixed)
				s.Broadcast(func(viewer core.PlayerID, state []byte) {
					world := &worlds[viewer]
					if _, err := world.Apply(state); err != nil {
						t.Fatalf("tick %d, viewer %d: %v", tick, viewer, err)
					}
					if (tick+int(viewer))%checkEvery != 0 {
						return
					}
					var view core.View
					s.game.View(viewer, &view)
					moving, fixed := inView(rowsOf(&scene.Moving), view.Box, quantum), inView(slices.Values(pellets), view.Box, quantum)
					if got := slices.SortedFunc(world.Moving(), bySlot); !slices.Equal(got, moving) {
						t.Fatalf("tick %d, viewer %d knows of moving cells\n%v, and sees\n%v", tick, viewer, got, moving)
					}
					if got := slices.SortedFunc(world.Fixed(), bySlot); !slices.Equal(got, fixed) {
						t.Fatalf("tick %d, viewer %d knows of pellets\n%v, and sees\n%v", tick, viewer, got, fixed)
					}
					movingSeen, fixedSeen = movingSeen+len(moving), fixedSeen+len(fixed)
				})
			}
			if checks := len(s.players) * streamTicks / checkEvery; min(movingSeen, fixedSeen) < 10*checks {
				t.Errorf("%d checks met only %d moving cells and %d pellets", checks, movingSeen, fixedSeen)
			}
		})
	}
}

// mirrorFixed keeps the fixed entities by slot. An empty slot has no ID.
func mirrorFixed(bySlot []core.Entity, changes []core.FixedChange) []core.Entity {
	for _, c := range changes {
		slot := int(c.ID.Slot())
		bySlot = bySlot[:max(len(bySlot), slot+1)]
		if bySlot[slot] = c.Entity; c.Gone {
			bySlot[slot].ID = 0
		}
	}
	return bySlot
}

func rowsOf(c *core.Columns) iter.Seq[core.Entity] {
	return func(yield func(core.Entity) bool) {
		for i, id := range c.ID {
			if !yield(core.Entity{ID: id, Kind: c.Kind[i], Owner: c.Owner[i], X: c.X[i], Y: c.Y[i], Size: c.Size[i]}) {
				return
			}
		}
	}
}

// inView finds by brute force what a viewer should know.
func inView(all iter.Seq[core.Entity], box asm.Box, quantum float32) (found []client.Entity) {
	round := func(v float32) float32 { return float32(math.RoundToEven(float64(v/quantum))) * quantum }
	for e := range all {
		if e.ID != 0 && asm.BoxAround(e.X, e.Y, e.Size, e.Size).Touches(box) {
			found = append(found, client.Entity{Slot: e.ID.Slot(), Kind: e.Kind, Owner: e.Owner, X: round(e.X), Y: round(e.Y), Size: round(e.Size), Extra: e.Extra})
		}
	}
	slices.SortFunc(found, bySlot)
	return found
}

func bySlot(a, b client.Entity) int { return cmp.Compare(a.Slot, b.Slot) }
