package wire

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

func TestTheManualsExampleIsTrue(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/protocol.md")
	if err != nil {
		t.Fatal(err)
	}
	s := newFixture(8)
	for _, x := range []float32{5, 6} {
		s.capture(entityAt(1, x, -3, 10))
		if line := fmt.Sprintf("\n% x\n", s.encoder.Encode(s.frame, &s.base, 0, &s.view, s.ack)); !strings.Contains(string(manual), line) {
			t.Errorf("docs/protocol.md lacks the line%s", line)
		}
	}
}

func TestValuesOutgrowNoField(t *testing.T) {
	// Each follows each, so that every leap, stop and growth between them is coded.
	values := []float32{0, 1, -599, 1023, -1025, 16_384, 32_767, -32_768, 40_000, -40_000, 65_536, 1 << 30}
	for _, skip := range []bool{false, true} {
		s := newFixture(8)
		s.view.Box = asm.BoxAround(0, 0, 1<<31, 1<<31)
		for _, a := range values {
			for _, b := range values {
				for _, v := range [][3]float32{{a, 0, 1}, {b, 0, 1}, {b, 0, 1}, {0, a, 1}, {0, b, 1}, {0, 0, a}, {0, 0, b}, {a, b, b}} {
					e := entityAt(1, v[0], v[1], max(v[2], -v[2]))
					pellet := e
					pellet.ID++
					s.scene.Place(pellet)
					if s.capture(e); skip && s.frame.number%3 == 0 {
						continue
					}
					s.send(t)
					checkEntities(t, "moving", s.state.Moving, []Entity{asKnown(e, 1)})
					checkEntities(t, "fixed", s.state.Fixed, []Entity{asKnown(pellet, 1)})
				}
			}
		}
	}
}

// A crowd of small fixed entities fills bins, spills, and wraps the logs, as a toyWorld's few do not.
func TestViewersFollowACrowdOfFixedEntities(t *testing.T) {
	for seed := range uint64(4) {
		w := newToyWorld(seed, 6000, nil)
		w.crumbs = true
		encoder, viewers := new(Encoder), make([]toyViewer, 3)
		for range 30 {
			w.step()
			for i := range viewers {
				if v := &viewers[i]; w.oneIn(1 + 2*i*i) {
					v.wander(w)
					v.receive(t, w, encoder.Encode(w.frame, &v.base, 0, &v.view, v.ack))
				}
			}
		}
		if bins := len(w.frame.fixed.alongX.spans); bins < 50 || w.frame.fixed.gone.first == 0 {
			t.Errorf("seed %d made %d bins, and %d removes", seed, bins, w.frame.fixed.gone.end)
		}
	}
}

func TestAFrameOfManyChangesNeedsNoFreshState(t *testing.T) {
	const count = 3 * maxLogCapacity
	s := newFixture(count)
	s.capture()
	s.send(t)
	for _, want := range []int{count, 0} {
		for slot := range count {
			if e := entityAt(slot, float32(slot%1000), float32(slot/1000), 1); want > 0 {
				s.scene.Place(e)
			} else {
				s.scene.Remove(e.ID)
			}
		}
		s.capture()
		if s.send(t); s.state.Fresh || len(s.state.Fixed) != want {
			t.Errorf("%d entities, want %d; fresh is %v", len(s.state.Fixed), want, s.state.Fresh)
		}
	}
}

func TestMemoryFollowsTheWorld(t *testing.T) {
	for name, c := range map[string]struct{ slots, moving, fixed, viewers, maxKiB int }{
		"a match":       {200, 40, 100, 6, 75},
		"an open world": {1 << 16, 200, 1000, 20, 370},
	} {
		var scene core.Scene
		for slot := range c.moving + c.fixed {
			if e := entityAt(slot, float32(slot*37%2000-1000), float32(slot*91%2000-1000), 5); slot < c.moving {
				scene.Moving.Append(e)
			} else {
				scene.Place(e)
			}
		}
		spec, encoder := core.Spec{Slots: c.slots, HalfWidth: 1000, HalfHeight: 1000, Quantum: 1}, new(Encoder)
		var heap [3]int
		var kept []*Baseline
		for i := range heap { // The first frame makes the encoder grow, which all rooms share.
			frame := NewFrame(spec, nil)
			frame.Capture(&scene, 0)
			for range c.viewers {
				kept = append(kept, new(Baseline))
				encoder.Encode(frame, kept[len(kept)-1], 0, &core.View{Box: asm.BoxAround(0, 0, 400, 400)}, Ack{})
			}
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			heap[i] = int(stats.HeapAlloc)
		}
		runtime.KeepAlive([]any{kept, encoder, &scene})
		if got := (heap[2] - heap[1]) / 1024; got > c.maxKiB {
			t.Errorf("%s reserves %d KiB, want at most %d", name, got, c.maxKiB)
		}
	}
}
