package wire

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

// widened gives 16 neighbouring slots the same low 16 bits.
func widened(id pool.ID) pool.ID { return id>>16<<maxSlotBits | id%16<<16 | id%pool.NarrowSlots/16 }

// playWide shows a toyWorld to one viewer twice, as it is and as a wide world. It passes on both states, and the wide message.
func playWide(t *testing.T, seed uint64, frames int, each func(narrow, wide *State, msg []byte)) {
	w, v, encoder := newToyWorld(seed, 300, nil), new(toyViewer), new(Encoder)
	spec := w.spec
	spec.Slots = pool.MaxSlots
	frame, base, state := NewFrame(spec, nil), new(Baseline), new(State)
	for range frames {
		w.step()
		scene := core.Scene{Moving: w.scene.Moving, Fixed: slices.Clone(w.scene.Fixed), Events: w.scene.Events}
		scene.Moving.ID = nil
		for _, id := range w.scene.Moving.ID {
			scene.Moving.ID = append(scene.Moving.ID, widened(id))
		}
		for i := range scene.Fixed {
			scene.Fixed[i].ID = widened(scene.Fixed[i].ID)
		}
		for _, m := range w.scene.Eaten {
			scene.Eat(widened(m.Food), widened(m.Eater))
		}
		if frame.Capture(&scene, w.timeMs); w.oneIn(6) {
			continue
		}
		v.wander(w)
		v.receive(t, w, encoder.Encode(w.frame, &v.base, 0, &v.view, v.ack))
		msg := slices.Clone(encoder.Encode(frame, base, 0, &v.view, v.ack))
		if err := state.Decode(msg); err != nil || OpOf(msg) != OpWideState {
			t.Fatalf("opcode %d: %v", OpOf(msg), err)
		}
		each(&v.state, state, msg)
	}
}

func TestAWideWorldLooksTheSameInSlotsOf16Bits(t *testing.T) {
	for seed := range uint64(6) {
		slots, eaters := map[uint16]uint16{}, 0
		playWide(t, seed, 50, func(narrow, wide *State, _ []byte) {
			checkSame(t, "count of gone", 0, []int{len(wide.Gone)}, []int{len(narrow.Gone)})
			went := map[uint16]bool{}
			for i, gone := range narrow.Gone {
				if went[gone.Slot] = true; wide.Gone[i].Slot != slots[gone.Slot] || wide.Gone[i].Eaten != gone.Eaten {
					t.Fatalf("%+v went, want %+v in slot %d", wide.Gone[i], gone, slots[gone.Slot])
				}
			}
			for i, gone := range narrow.Gone {
				if eater, known := slots[gone.Eater]; gone.Eaten && known && !went[gone.Eater] {
					if eaters++; wide.Gone[i].Eater != eater {
						t.Fatalf("slot %d ate, want %d", wide.Gone[i].Eater, eater)
					}
				}
			}
			before, taken := slots, map[uint16]bool{}
			slots = map[uint16]uint16{}
			got := slices.Concat(wide.Moving, wide.Fixed)
			for i, want := range slices.Concat(narrow.Moving, narrow.Fixed) {
				e := got[i]
				if was, known := before[want.Slot]; taken[e.Slot] || known && !narrow.Fresh && !went[want.Slot] && was != e.Slot {
					t.Fatalf("slot %d is shared, or has changed", e.Slot)
				}
				taken[e.Slot], slots[want.Slot] = true, e.Slot
				if e.Slot, e.worldSlot = want.Slot, want.worldSlot; e != want {
					t.Fatalf("got %+v, want %+v", e, want)
				}
			}
		})
		if eaters == 0 {
			t.Errorf("seed %d had no known eater", seed)
		}
	}
}

func wideGolden(t *testing.T) (states []goldenState) {
	playWide(t, 2, 15, func(_, s *State, msg []byte) {
		var all []byte
		fixed := slices.SortedFunc(slices.Values(s.Fixed), func(a, b Entity) int {
			return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y), cmp.Compare(a.Size, b.Size))
		})
		for _, e := range slices.Concat(s.Moving, fixed) {
			for _, v := range []float32{e.X, e.Y, e.Size} {
				all = binary.LittleEndian.AppendUint64(all, math.Float64bits(float64(v)))
			}
		}
		states = append(states, goldenState{msg, fmt.Sprintf("%.8x", sha256.Sum256(all))})
	})
	return states
}

func TestAViewOfAWholeWideWorldFitsAClient(t *testing.T) {
	const side = 270
	s := newFixture(pool.MaxSlots)
	for i := range side * side {
		e := entityAt(0, float32(i%side-side/2)*100, float32(i/side-side/2)*100, 5)
		e.ID = pool.MaxSlots | pool.ID(i)
		s.scene.Place(e)
	}
	for _, c := range []struct {
		reach       float32
		least, most int
	}{{50_000, maxFixedInView / 2, maxFixedInView}, {50_000, maxFixedInView / 2, maxFixedInView}, {1000, 21 * 21, 21 * 21}} {
		s.view.Box = asm.BoxAround(0, 0, c.reach, c.reach)
		s.capture()
		if s.send(t); len(s.state.Fixed) < c.least || len(s.state.Fixed) > c.most {
			t.Errorf("a view that reaches %v has %d fixed entities", c.reach, len(s.state.Fixed))
		}
	}
}
