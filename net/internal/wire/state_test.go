package wire

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/internal/workerpool"
	"github.com/morula-engine/morula/pool"
)

func TestViewersKnowExactlyWhatTheySee(t *testing.T) {
	for seed := range uint64(24) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w := newToyWorld(seed, []int{8, 100, 300, 33, 600}[seed%5], nil)
			w.frame.SaveMemory(seed%7 == 0)
			// The counters kept in 16 and 32 bits wrap on the way.
			w.frame.number = seed % 2 * (1<<32 - 30)
			encoder, viewers := new(Encoder), make([]toyViewer, 4)
			for range 60 {
				w.step()
				for i := range viewers {
					// The first hears of every frame, and some twice. The others skip more and more.
					for sends := bit(w.oneIn(1+i*i)) + bit(w.oneIn(20)); sends > 0; sends-- {
						v := &viewers[i]
						v.wander(w)
						v.receive(t, w, encoder.Encode(w.frame, &v.base, 0, &v.view, v.ack))
					}
				}
			}
		})
	}
}

func TestACopiedBaselineOutlivesLostStates(t *testing.T) {
	w := newToyWorld(1, 200, nil)
	encoder := new(Encoder)
	var acked, v toyViewer
	acked.base.Lossy = true
	for range 300 {
		w.step()
		v.wander(w)
		v.base.CopyFrom(&acked.base)
		v.state.CopyFrom(&acked.state)
		v.lives = acked.lives
		v.receive(t, w, encoder.Encode(w.frame, &v.base, 0, &v.view, v.ack))
		if w.oneIn(3) {
			acked.base.CopyFrom(&v.base)
			acked.state.CopyFrom(&v.state)
			acked.lives = v.lives
		}
	}
}

func TestThreadsChangeNoByte(t *testing.T) {
	threads := workerpool.New(3)
	defer threads.Close()
	const slots = 8 * taskLength
	alone, shared := newToyWorld(1, slots, nil), newToyWorld(1, slots, threads)
	view := core.View{Box: asm.BoxAround(0, 0, 500, 400)}
	var bases [3]Baseline
	for step := 0; step < 3 || len(alone.scene.Moving.ID) <= taskLength; step++ {
		alone.step()
		shared.step()
		want := new(Encoder).Encode(alone.frame, &bases[0], 0, &view, Ack{})
		var viewers sync.WaitGroup
		for i := 1; i < len(bases); i++ {
			viewers.Go(func() {
				if !slices.Equal(new(Encoder).Encode(shared.frame, &bases[i], 0, &view, Ack{}), want) {
					t.Errorf("step %d differs", step)
				}
			})
		}
		viewers.Wait()
	}
}

// fixture is a world of one viewer, set by hand.
type fixture struct {
	toyViewer
	scene   core.Scene
	frame   *Frame
	encoder *Encoder
}

func newFixture(slots int) *fixture {
	spec := core.Spec{Slots: slots, HalfWidth: 50_000, HalfHeight: 50_000, Quantum: 1}
	s := &fixture{frame: NewFrame(spec, nil), encoder: new(Encoder)}
	s.view.Box = asm.BoxAround(0, 0, 1000, 1000)
	return s
}

func (s *fixture) capture(moving ...core.Entity) {
	for _, e := range moving {
		s.scene.Moving.Append(e)
	}
	s.frame.Capture(&s.scene, 50*int64(s.frame.number))
	s.scene.Clear()
}

// send returns the size of the message.
func (s *fixture) send(t *testing.T) int {
	t.Helper()
	msg := s.encoder.Encode(s.frame, &s.base, 0, &s.view, s.ack)
	if err := s.state.Decode(msg); err != nil {
		t.Fatal(err)
	}
	return len(msg)
}

func entityAt(slot int, x, y, size float32) core.Entity {
	return core.Entity{ID: 1<<16 | pool.ID(slot), X: x, Y: y, Size: size}
}

func TestSteadyMotionCostsOneBit(t *testing.T) {
	sizeWith := func(count int) (size int) {
		s := newFixture(1000)
		for step := range 3 {
			for slot := range count {
				s.scene.Moving.Append(entityAt(slot, float32(step*(slot%90)), float32(slot), 10))
			}
			s.capture()
			size = s.send(t)
		}
		return size
	}
	if empty, crowded := sizeWith(0), sizeWith(800); empty > 12 || crowded != empty+100 {
		t.Errorf("%d bytes for nothing and %d for 800 entities", empty, crowded)
	}
}

func TestAFullPoolOfTheLongestEntitiesFits(t *testing.T) {
	const slots = 1 << 16
	s := newFixture(slots)
	s.frame.budget = slots
	inf := float32(math.Inf(1))
	s.view.Box = asm.BoxAround(0, 0, inf, inf)
	for step := range 3 {
		var moving, fixed []Entity
		for slot := range slots {
			far := float32(slot/2%2*2-1) * (1e9 - 30_000*float32(step))
			e := entityAt(slot, far, -far, 2e9-128*float32(slot%3))
			e.Kind, e.Owner, e.Extra = 15, core.PlayerID(^slot), ^uint32(slot+step)
			if slot%2 == 0 {
				s.scene.Moving.Append(e)
				moving = append(moving, asKnown(e, 1))
			} else {
				s.scene.Place(e)
				fixed = append(fixed, asKnown(e, 1))
			}
		}
		s.capture()
		s.send(t)
		checkEntities(t, "moving", s.state.Moving, moving)
		checkEntities(t, "fixed", s.state.Fixed, fixed)
	}
}

func TestWhatIsNotANumberHidesNothingElse(t *testing.T) {
	s, nan := newFixture(8), float32(math.NaN())
	s.scene.Place(entityAt(0, nan, 0, 1))
	s.scene.Place(entityAt(1, 0, 0, nan))
	s.scene.Place(entityAt(2, 5, 5, 1))
	s.capture(entityAt(3, nan, nan, 1), entityAt(4, 40_000, 0, 40_000), entityAt(5, 0, 0, nan))
	s.send(t)
	checkEntities(t, "moving", s.state.Moving, []Entity{{Slot: 4, X: 40_000, Size: 40_000}})
	checkEntities(t, "fixed", s.state.Fixed, []Entity{{Slot: 2, X: 5, Y: 5, Size: 1}})
}

func TestWhenAStateStartsFromNothing(t *testing.T) {
	skip := func(frames int) func(*fixture) {
		return func(s *fixture) {
			for range frames {
				s.capture()
			}
		}
	}
	for name, c := range map[string]struct {
		happen func(*fixture)
		fresh  bool
	}{
		"the oldest baseline": {skip(MaxAge), false},
		"an older one":        {skip(MaxAge + 1), true},
		"a jump":              {func(s *fixture) { s.view.Box = asm.BoxAround(9000, 9000, 10, 10) }, false},
		"a reset":             {func(s *fixture) { s.base.Reset() }, true},
		"a new world":         {func(s *fixture) { s.frame = newFixture(8).frame }, true},
		"a clock set back":    {func(s *fixture) { s.frame.Capture(&s.scene, -1) }, true},
	} {
		s := newFixture(8)
		s.capture()
		s.send(t)
		c.happen(s)
		if s.send(t); s.state.Fresh != c.fresh {
			t.Errorf("after %s, fresh is %v", name, s.state.Fresh)
		}
	}
}

func TestAViewerToWhomNothingHappensGetsNoState(t *testing.T) {
	s, dot := newFixture(8), entityAt(1, 0, 0, 10)
	const settling = 3 // The page takes 120 ms of states to fade out an entity.
	sentIn := func(frames int) (states int) {
		for range frames {
			s.capture(dot)
			if msg := s.encoder.EncodeNews(s.frame, &s.base, 0, &s.view, s.ack); msg != nil {
				if states++; s.state.Decode(msg) != nil {
					t.Fatal("a state does not follow the last one that was sent")
				}
			}
			checkEntities(t, "moving", s.state.Moving, []Entity{asKnown(dot, 1)})
		}
		return states
	}
	if states := sentIn(1 + settling + 2*MaxQuietMs/50); states != 1+settling+2 {
		t.Fatalf("%d states, want the first, %d that settle it, and two in a quiet second", states, settling)
	}
	for name, happen := range map[string]func(){
		"a move":    func() { dot.X++ },
		"a growth":  func() { dot.Size++ },
		"a pellet":  func() { s.scene.Place(entityAt(2, 5, 5, 1)) },
		"an effect": func() { s.scene.Emit(core.Event{Kind: core.FirstGameEvent}) },
		"an input":  func() { s.ack.Sequence++ },
		"a pan":     func() { s.view.Box.MinX-- },
		"own bytes": func() { s.view.Own = append(s.view.Own, 1) },
	} {
		if happen(); sentIn(1+settling) != 1+settling || sentIn(1) > 1 || sentIn(3) != 0 {
			t.Errorf("%s is not sent at once, or for the wrong time", name)
		}
	}
}

func TestEffectsAreLimited(t *testing.T) {
	s := newFixture(8)
	for range 2 * MaxEffects {
		s.scene.Emit(core.Event{Kind: core.FirstGameEvent})
	}
	s.capture()
	if s.send(t); len(s.state.Effects) != MaxEffects {
		t.Errorf("%d effects", len(s.state.Effects))
	}
}

// toyStream returns the states that one viewer gets.
func toyStream(seed uint64, slots, length int) (stream [][]byte) {
	w, v := newToyWorld(seed, slots, nil), new(toyViewer)
	encoder := new(Encoder)
	for len(stream) < length {
		if w.step(); !w.oneIn(6) {
			v.wander(w)
			stream = append(stream, slices.Clone(encoder.Encode(w.frame, &v.base, 0, &v.view, v.ack)))
		}
	}
	return stream
}

func TestDamagedStatesAreRefused(t *testing.T) {
	stream := toyStream(2, 60, 3)
	refuse := func(name string, msg []byte) {
		var s State
		if err := s.Decode(stream[0]); err != nil {
			t.Fatal(err)
		}
		if err := s.Decode(msg); !errors.Is(err, ErrMalformed) || len(s.Moving)+len(s.Fixed) != 0 {
			t.Errorf("%s: error %v, and %d entities left", name, err, len(s.Moving)+len(s.Fixed))
		}
	}
	for size := range len(stream[1]) {
		refuse(fmt.Sprint("cut to ", size), stream[1][:size])
	}
	refuse("too long", append(stream[1], 0))
	refuse("out of order", stream[2])
}

func TestAStateThatContradictsWhatIsKnownIsRefused(t *testing.T) {
	fixed, moving := entityAt(1, 0, 0, 1), entityAt(2, 0, 0, 1)
	for name, c := range map[string]struct {
		// The client hears the first frame of one world, and the second of another.
		heard, unheard, next func(*fixture)
		want                 string
	}{
		"an unknown remove": {
			func(s *fixture) { s.capture() }, func(s *fixture) { s.scene.Place(fixed); s.capture() },
			func(s *fixture) { s.scene.Remove(fixed.ID); s.capture() }, "holds no fixed entity",
		},
		"a fixed entity twice": {
			func(s *fixture) { s.scene.Place(fixed); s.capture() }, func(s *fixture) { s.capture() },
			func(s *fixture) { s.scene.Place(fixed); s.capture() }, "is taken",
		},
		"a moving entity over a fixed one": {
			func(s *fixture) { s.scene.Place(moving); s.capture() }, func(s *fixture) { s.capture() },
			func(s *fixture) { s.capture(moving) }, "is taken",
		},
	} {
		client, other := newFixture(8), newFixture(8)
		c.heard(client)
		client.send(t)
		c.unheard(other)
		other.send(t)
		c.next(other)
		if err := client.state.Decode(other.encoder.Encode(other.frame, &other.base, 0, &other.view, Ack{})); !errors.Is(err, ErrMalformed) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func FuzzState(f *testing.F) {
	stream := toyStream(2, 60, 2)
	f.Add(stream[0], stream[1])
	f.Fuzz(func(t *testing.T, first, second []byte) {
		var s State
		for _, msg := range [][]byte{first, second} {
			if err := s.Decode(msg); err != nil && !errors.Is(err, ErrMalformed) {
				t.Fatal(err)
			}
			slots := map[uint16]bool{}
			for _, e := range slices.Concat(s.Moving, s.Fixed) {
				slots[e.Slot] = true
			}
			if len(slots) != len(s.Moving)+len(s.Fixed) {
				t.Fatal("two entities share a slot")
			}
		}
	})
}
