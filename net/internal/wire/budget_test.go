package wire

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

const (
	testBudget         = 256
	viewer, crumb, own = 7, 1, 5
)

// pile is a view of a drifting crowd. The first few are the viewer's own, at its far edge.
type pile struct {
	*fixture
	random *rand.Rand
	things []core.Entity
}

func newPile(seed uint64, majors, minors int, spread float32) *pile {
	p := &pile{fixture: newFixture(1 << 14), random: rand.New(rand.NewPCG(seed, 3))}
	p.frame.budget, p.frame.crowd.minorKinds = testBudget, 1<<crumb
	for slot := range own + majors + minors {
		e := entityAt(slot, 200+p.within(spread), p.within(spread), 5)
		switch e.Owner = 1; {
		case slot < own:
			e.X, e.Owner = -900, viewer
		case slot >= own+majors:
			e.Kind, e.Owner = crumb, viewer
		}
		p.things = append(p.things, e)
	}
	p.random.Shuffle(len(p.things), func(i, j int) { p.things[i], p.things[j] = p.things[j], p.things[i] })
	return p
}

func (p *pile) within(limit float32) float32 {
	return float32(math.Round(float64((2*p.random.Float32() - 1) * limit)))
}

// look returns the slots that the viewer knows, having checked that it knows them rightly.
func (p *pile) look(t *testing.T, shown []core.Entity) map[uint16]bool {
	t.Helper()
	p.capture(shown...)
	if err := p.state.Decode(p.encoder.Encode(p.frame, &p.base, viewer, &p.view, Ack{})); err != nil {
		t.Fatal(err)
	}
	known := map[uint16]bool{}
	for _, e := range p.state.Moving {
		known[e.Slot] = true
	}
	var want []Entity
	for _, e := range shown {
		if known[uint16(e.ID)] && touches(e, p.view.Box) || e.ID.Slot() < own {
			want = append(want, asKnown(e, 1))
		}
	}
	checkEntities(t, "moving", p.state.Moving, want)
	if slices.Contains(p.encoder.unsent, 1) {
		t.Fatal("a mark was left behind")
	}
	return known
}

func TestACrowdedViewHasWhatMattersMostAndDoesNotFlicker(t *testing.T) {
	for seed, c := range []struct{ majors, minors int }{{40, 3000}, {2000, 2000}, {150, 400}, {0, 300}, {222, 100}} {
		for _, lossy := range []bool{false, true} {
			t.Run(fmt.Sprint(c, lossy), func(t *testing.T) {
				p := newPile(uint64(seed), c.majors, c.minors, 700)
				p.base.Lossy = lossy
				wentAt, before := map[uint16]int{}, map[uint16]bool{}
				for frame := 1; frame <= 60; frame++ {
					for i := range p.things {
						p.things[i].Y += p.within(2)
					}
					cameraX := float32(frame)
					p.view.Box = asm.BoxAround(cameraX, 0, 1000, 1000)
					known := p.look(t, p.things)
					if len(known) > testBudget+own || len(known) < testBudget/2 {
						t.Fatalf("frame %d has %d entities", frame, len(known))
					}
					farthest, nearestMissing := [tiers]float32{}, [tiers]float32{1e9, 1e9}
					for _, e := range p.things {
						slot, distance := uint16(e.ID), max(e.X-cameraX, cameraX-e.X, e.Y, -e.Y)
						if !known[slot] {
							nearestMissing[e.Kind] = min(nearestMissing[e.Kind], distance)
						} else if slot >= own {
							farthest[e.Kind] = max(farthest[e.Kind], distance)
						}
						if before[slot] && !known[slot] {
							wentAt[slot] = frame
						} else if went := wentAt[slot]; went > 0 && !before[slot] && known[slot] && frame-went < 5 {
							t.Fatalf("slot %d went in frame %d, and came back in %d", slot, went, frame)
						}
					}
					if farthest[minor] > 0 && nearestMissing[major] < 1e9 || farthest[major] > 1.25*nearestMissing[major] || farthest[minor] > 1.6*nearestMissing[minor] {
						t.Fatalf("frame %d shows each tier as far as %v, and lacks one at %v", frame, farthest, nearestMissing)
					}
					before = known
				}
				few := slices.DeleteFunc(slices.Clone(p.things), func(e core.Entity) bool { return e.ID.Slot() >= testBudget/2 })
				if known := p.look(t, few); len(known) != len(few) || p.base.focus.on {
					t.Errorf("once the crowd has gone, %d of %d are shown", len(known), len(few))
				}
			})
		}
	}
}

func TestACrowdOnOneSpotIsShownInPartAndSteadily(t *testing.T) {
	p := newPile(1, 0, 3000, 0)
	first := p.look(t, p.things)
	for range 5 {
		p.random.Shuffle(len(p.things), func(i, j int) { p.things[i], p.things[j] = p.things[j], p.things[i] })
		if known := p.look(t, p.things); len(known) != len(first) || len(known) > testBudget || len(known) < testBudget/2 || len(p.state.Gone) > 0 {
			t.Fatalf("%d are shown after %d, and %d went", len(known), len(first), len(p.state.Gone))
		}
	}
}

func TestAViewWithinItsBudgetIsWhole(t *testing.T) {
	p := newPile(1, 100, testBudget-100-own, 700)
	if known := p.look(t, p.things); len(known) != testBudget || p.frame.OverBudget() != 0 {
		t.Errorf("%d of %d are shown", len(known), testBudget)
	}
}

func TestAViewIsWholeAsSoonAsItsCrowdHasThinned(t *testing.T) {
	p := newPile(1, 0, 2*testBudget, 700)
	for shown := p.things; len(shown) > testBudget/2; {
		if known := p.look(t, shown); len(shown) <= testBudget*10/16 && len(known) != len(shown) {
			t.Fatalf("%d of %d are shown", len(known), len(shown))
		}
		gone := slices.IndexFunc(shown, func(e core.Entity) bool { return e.Kind == crumb })
		shown = slices.Delete(shown, gone, gone+1)
	}
}

func TestACrowdedViewerSurvivesACameraAtInfinity(t *testing.T) {
	p := newPile(1, 2000, 0, 700)
	p.look(t, p.things)
	p.view.Box = asm.BoxAround(float32(math.Inf(1)), 0, 1000, 1000)
	p.capture(p.things...)
	if p.send(t); len(p.state.Moving) > 0 {
		t.Errorf("it sees %d entities", len(p.state.Moving))
	}
}

// The budget switches on and off here, while slots are reused, frames are skipped and the frame's tables grow.
func TestViewersOverATinyBudgetKnowOnlyWhatIsTrue(t *testing.T) {
	for seed := range uint64(8) {
		w := newToyWorld(seed, []int{300, 3000}[seed/7], nil)
		w.frame.budget, w.frame.crowd.minorKinds = 16, 1<<7
		encoder, viewers := new(Encoder), make([]toyViewer, 4)
		for range 40 {
			w.step()
			for i := range viewers {
				v := &viewers[i]
				if v.base.Lossy = i%2 == 1; i >= 2 && w.oneIn(2) {
					continue
				}
				v.wander(w)
				if err := v.state.Decode(encoder.Encode(w.frame, &v.base, 21845, &v.view, v.ack)); err != nil || slices.Contains(encoder.unsent, 1) {
					t.Fatalf("seed %d: a mark was left behind, or %v", seed, err)
				}
				known := map[uint16]bool{}
				for _, e := range v.state.Moving {
					known[e.Slot] = true
				}
				var want []Entity
				for _, e := range w.things {
					if !e.fixed && !e.hidden && touches(e.Entity, v.view.Box) && known[uint16(e.ID.Slot())] {
						want = append(want, asKnown(e.Entity, w.spec.Quantum))
					}
				}
				checkEntities(t, "moving", v.state.Moving, want)
			}
		}
		if w.frame.OverBudget() == 0 {
			t.Errorf("seed %d: no view was over its budget", seed)
		}
	}
}
