package bench

import (
	"cmp"
	"flag"
	"iter"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/pool"
)

var streams = flag.String("streams", "", "check the streams of these workloads, such as pile,colossal, for their whole length")

func TestEachWorkloadsStreamHoldsExactlyTheCellsDue(t *testing.T) {
	streamTicks, names := 90, strings.FieldsFunc(*streams, func(r rune) bool { return r == ',' })
	workloads, err := findWorkloads(nil, "", names)
	if err != nil {
		t.Fatal(err)
	}
	if len(names) > 0 {
		streamTicks = ticks
	} else {
		big := workloads[0]
		big.name, big.Players, big.Settings = "big", 10, core.Values{"PELLET_COUNT": 70_000, "MAP_HW": 40_000, "MAP_HH": 40_000}
		if workloads = append(workloads, big); workloads[len(workloads)-1].resolve() != nil {
			t.Fatal("the big world's settings are refused")
		}
	}
	for _, w := range workloads {
		t.Run(w.name, func(t *testing.T) { checkStreams(t, w, streamTicks) })
	}
}

// checkStreams decodes every state of up to 100 viewers. They take turns to be checked, since an error would last.
func checkStreams(t *testing.T, w workload, streamTicks int) {
	const checkEvery, maxViewers = 15, 100
	s := w.start(1)
	defer s.Close()
	scene, spec := s.World().Scene(), s.game.Spec()
	worlds, pellets := map[core.PlayerID]*client.World{}, make([]core.Entity, 0, spec.Slots)
	for i := 0; i < len(s.players); i += (len(s.players) + maxViewers - 1) / maxViewers {
		worlds[s.players[i]] = new(client.World)
	}
	var checks, cutDown, movingSeen, fixedSeen int
	for tick := range streamTicks {
		s.direct(tick)
		s.World().Step(tickMs)
		pellets = mirrorFixed(pellets, scene.Fixed, pool.SlotMask(spec.Slots))
		s.Broadcast(func(viewer core.PlayerID, state []byte) {
			world := worlds[viewer]
			if world == nil {
				return
			} else if _, err := world.Apply(state); err != nil {
				t.Fatalf("tick %d, viewer %d: %v", tick, viewer, err)
			} else if (tick+int(viewer))%checkEvery != 0 {
				return
			}
			var view core.View
			s.game.View(viewer, &view)
			moving, fixed := inView(rowsOf(&scene.Moving), view.Box, spec), inView(slices.Values(pellets), view.Box, spec)
			if got := sorted(world.Moving(), spec); len(moving) > smallestCutView && len(got) < len(moving) {
				cutDown++
				checkCutView(t, got, moving, viewer, spec)
			} else if !slices.Equal(got, moving) {
				t.Fatalf("tick %d, viewer %d knows of %d moving cells, and sees %d, or others", tick, viewer, len(got), len(moving))
			}
			if got := sorted(world.Fixed(), spec); !slices.Equal(got, fixed) {
				t.Fatalf("tick %d, viewer %d knows of pellets\n%v, and sees\n%v", tick, viewer, got, fixed)
			}
			checks, movingSeen, fixedSeen = checks+1, movingSeen+len(moving), fixedSeen+len(fixed)
		})
	}
	if t.Logf("%d of %d views were over their budget", cutDown, checks); movingSeen < 3*checks || fixedSeen < 10*checks {
		t.Errorf("%d checks met only %d moving cells and %d pellets", checks, movingSeen, fixedSeen)
	}
}

// smallestCutView is the size down to which a view that has been over its budget may still lack something.
const smallestCutView = 5120

// checkCutView wants nothing that is out of view, all the viewer's own cells, and a minor cell only if no major one is missing.
func checkCutView(t *testing.T, got, all []client.Entity, viewer core.PlayerID, spec core.Spec) {
	t.Helper()
	var hasMinor, lacksMajor bool
	for _, e := range all {
		minor, shown := spec.MinorKinds>>e.Kind&1 != 0, len(got) > 0 && got[0] == e
		if hasMinor, lacksMajor = hasMinor || minor && shown, lacksMajor || !minor && !shown; shown {
			got = got[1:]
		} else if !minor && e.Owner == viewer {
			t.Fatalf("viewer %d lacks their own %+v", viewer, e)
		}
	}
	if len(got) > 0 || hasMinor && lacksMajor {
		t.Fatalf("viewer %d has %d cells that are not in view, or a minor one in place of a major one", viewer, len(got))
	}
}

// mirrorFixed keeps the fixed entities by slot. An empty slot has no ID.
func mirrorFixed(bySlot []core.Entity, changes []core.FixedChange, slotMask pool.ID) []core.Entity {
	for _, c := range changes {
		slot := int(c.ID & slotMask)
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
func inView(all iter.Seq[core.Entity], box asm.Box, spec core.Spec) (found []client.Entity) {
	round := func(v float32) float32 { return float32(math.RoundToEven(float64(v/spec.Quantum))) * spec.Quantum }
	for e := range all {
		if e.ID != 0 && asm.BoxAround(e.X, e.Y, e.Size, e.Size).Touches(box) {
			found = append(found, client.Entity{Slot: uint16(e.ID), Kind: e.Kind, Owner: e.Owner, X: round(e.X), Y: round(e.Y), Size: round(e.Size), Extra: e.Extra})
		}
	}
	return sorted(slices.Values(found), spec)
}

// sorted leaves out the slots of a big world, where the client chooses its own.
func sorted(entities iter.Seq[client.Entity], spec core.Spec) (list []client.Entity) {
	for e := range entities {
		if spec.Slots > pool.NarrowSlots {
			e.Slot = 0
		}
		list = append(list, e)
	}
	slices.SortFunc(list, func(a, b client.Entity) int {
		if a.Slot != b.Slot {
			return cmp.Compare(a.Slot, b.Slot)
		}
		return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y), cmp.Compare(a.Size, b.Size), cmp.Compare(a.Owner, b.Owner), cmp.Compare(a.Kind, b.Kind))
	})
	return list
}
