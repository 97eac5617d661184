package wire

import (
	"bytes"
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

// onBoth runs a test for each kind of assembly that this CPU has. It is given what runs a function
// with the Go code as side 0, and then with that assembly as side 1.
func onBoth(t *testing.T, test func(t *testing.T, both func(do func(side int)))) {
	previous := asm.Active()
	t.Cleanup(func() { _ = asm.Use(previous) })
	for _, assembly := range slices.DeleteFunc(asm.Backends(), func(name string) bool { return name == "go" || name == "cgo" }) {
		t.Run(assembly, func(t *testing.T) {
			test(t, func(do func(side int)) {
				for side, name := range []string{"go", assembly} {
					if err := asm.Use(name); err != nil {
						t.Fatal(err)
					}
					do(side)
				}
			})
		})
	}
}

// nearAWidth draws a number that just fits, or just misses, a field of any width.
func nearAWidth(r *rand.Rand) float32 {
	if r.IntN(3) == 0 {
		return 0
	}
	return float32((1<<r.IntN(1+r.IntN(18)) + r.IntN(3) - 1) * (2*r.IntN(2) - 1))
}

// shake changes one in so many things, up to the edges of all fields and past them.
func shake(r *rand.Rand, things []thing, oneIn int) {
	wild := []float32{float32(math.NaN()), float32(math.Inf(1)), -math.MaxFloat32, 1 << 31, -1 << 33, 0.5, 1.5, -0.5}
	for i := range things {
		t := &things[i]
		switch r.IntN(16 * oneIn) {
		case 0, 1, 2, 3:
			t.vx, t.vy = t.vx+nearAWidth(r), t.vy+nearAWidth(r)
		case 4, 5, 6, 7:
			t.vx, t.vy, t.Size = t.vx+nearAWidth(r), t.vy+nearAWidth(r), t.Size+nearAWidth(r)
		case 8:
			t.vx, t.vy = nearAWidth(r), nearAWidth(r)
		case 9, 10:
			t.X, t.Y, t.Size, t.vx, t.vy = 0, 0, 1<<16, 0, 0
		case 11:
			t.Extra ^= 1 << r.IntN(32)
		case 12:
			t.Kind, t.Owner = t.Kind^1<<r.IntN(8), t.Owner^core.PlayerID(r.IntN(2)<<r.IntN(16))
		case 13:
			t.ID += pool.NarrowSlots
		case 14:
			*[]*float32{&t.X, &t.Y, &t.Size}[r.IntN(3)] = wild[r.IntN(len(wild))]
		case 15:
			j := r.IntN(len(things))
			*t, things[j] = things[j], *t
		}
		t.X, t.Y = t.X+t.vx, t.Y+t.vy
	}
}

func TestTheAssemblyGivesTheSameTracksCodesAndBytes(t *testing.T) { onBoth(t, testTracksCodesAndBytes) }

func testTracksCodesAndBytes(t *testing.T, both func(do func(side int))) {
	for seed, c := range []struct{ limit, frames, calm int }{
		{limit: 4 * followLanes, frames: 3000, calm: 1},
		{limit: 4 * followLanes, frames: 3 * MaxAge, calm: 200},
		{limit: 3 * taskLength, frames: 60, calm: 1},
		{limit: pool.NarrowSlots, frames: 4, calm: 1},
	} {
		r := rand.New(rand.NewPCG(uint64(seed), 2))
		spec := core.Spec{Slots: c.limit, HalfWidth: 1000, HalfHeight: 1000, Quantum: []float32{1, 0.3}[seed%2]}
		frames, things := [2]*Frame{NewFrame(spec, nil), NewFrame(spec, nil)}, make([]thing, c.limit)
		for i, ids := 0, pool.NewIDs(c.limit); i < c.limit; i++ {
			things[i].ID = ids.Take()
		}
		frames[0].budget, frames[1].budget = c.limit, c.limit
		var encoders [2]Encoder
		var bases [2]Baseline
		for frame := range c.frames {
			shake(r, things, c.calm)
			var scene core.Scene
			shown := c.limit
			if c.calm == 1 && frame%3 == 2 {
				shown = r.IntN(c.limit)
			}
			for _, thing := range things[:shown] {
				scene.Moving.Append(thing.Entity)
			}
			if frame/50%2 == 1 {
				scene.Moving.Extra = nil
			}
			reach, skips := float32(int(1)<<(14+r.IntN(8))), r.IntN(10) == 0
			var states [2][]byte
			both(func(side int) {
				if frames[side].Capture(&scene, int64(frame)); !skips {
					states[side] = encoders[side].Encode(frames[side], &bases[side], 0, &core.View{Box: asm.BoxAround(0, 0, reach, reach)}, Ack{})
				}
			})
			want, got := &frames[0].moving, &frames[1].moving
			if want.vector || !got.vector {
				t.Fatal("both sides ran the same code")
			}
			checkSame(t, "track", frame, got.tracks, want.tracks)
			checkSame(t, "code", frame, got.codes[:len(got.before)], want.codes[:len(want.before)])
			checkSame(t, "known entity", frame, bases[1].indices, bases[0].indices)
			checkSame(t, "known slot", frame, bases[1].slots, bases[0].slots)
			if !bytes.Equal(states[1], states[0]) {
				t.Fatalf("frame %d: the state is %.100x, want %.100x", frame, states[1], states[0])
			}
		}
	}
}

func checkSame[T comparable](t *testing.T, what string, frame int, got, want []T) {
	t.Helper()
	for i := range max(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("frame %d: %s %d of %d is %x, want %x", frame, what, i, len(want), any(got[i]), any(want[i]))
		}
	}
}

// The assembly checks no bounds, so a game's mistake must stop short of it.
func TestAShortColumnPanics(t *testing.T) { onBoth(t, testShortColumn) }

func testShortColumn(t *testing.T, both func(do func(side int))) {
	both(func(side int) {
		var scene core.Scene
		for i := range 2 * followLanes {
			scene.Moving.Append(core.Entity{ID: pool.ID(pool.NarrowSlots + i)})
		}
		f := NewFrame(core.Spec{Slots: 2 * followLanes, HalfWidth: 1, HalfHeight: 1, Quantum: 1}, nil)
		f.Capture(&scene, 0)
		scene.Moving.Owner = slices.Clip(scene.Moving.Owner[:followLanes])
		defer func() {
			if recover() == nil {
				t.Errorf("side %d read past the column's end", side)
			}
		}()
		f.Capture(&scene, 1)
	})
}

func TestTheAssemblyFindsTheSameFixedEntities(t *testing.T) { onBoth(t, testFixedEntities) }

// Entities of one size make the search's strips as thin as they get, and views stop on, just before and just past their edges.
func testFixedEntities(t *testing.T, both func(do func(side int))) {
	const count, half, size = 3000, 1000, 3.3
	r, endless := rand.New(rand.NewPCG(1, 3)), float32(math.Inf(1))
	sides, entities := [2]*fixture{newFixture(count), newFixture(count)}, make([]core.Entity, count)
	for _, s := range sides {
		s.frame = NewFrame(core.Spec{Slots: count, HalfWidth: half, HalfHeight: half, Quantum: 1}, nil)
	}
	// Half of the coordinates are next to where one mark ends, so that rounding decides which they get.
	coordinate := func() float32 {
		const marks = (1 + count/binLoad) << binShift
		if v := half * (r.Float32()*2.02 - 1.01); r.IntN(2) == 0 {
			return v
		}
		return math.Nextafter32(float32(r.IntN(marks))*2*half/marks-half, float32(r.IntN(2)*4-2)*half)
	}
	place := func(slot int) {
		entities[slot] = entityAt(slot, coordinate(), coordinate(), size)
		for _, s := range sides {
			s.scene.Place(entities[slot])
		}
	}
	for slot := range count {
		place(slot)
	}
	var box asm.Box
	for frame := range 400 {
		place(r.IntN(count))
		if frame%50 == 0 {
			box = asm.BoxAround(r.Float32()*half, -r.Float32()*half, r.Float32()*half, r.Float32()*half)
		}
		for i, edge := range []*float32{&box.MinX, &box.MinY, &box.MaxX, &box.MaxY} {
			target, side := *edge+r.Float32()*20-10, float32(1-i/2*2)
			rim := func(e core.Entity) float32 { return []float32{e.X, e.Y}[i%2] + side*size }
			nearest := slices.MinFunc(entities, func(a, b core.Entity) int {
				return cmp.Compare(math.Abs(float64(rim(a)-target)), math.Abs(float64(rim(b)-target)))
			})
			*edge = math.Nextafter32(rim(nearest), []float32{rim(nearest), endless, -endless}[r.IntN(3)])
		}
		view := box
		if frame%37 == 36 {
			view.MinX, view.MaxY = -endless, endless
		}
		var want []Entity
		for _, e := range entities {
			if touches(e, view) {
				want = append(want, asKnown(e, 1))
			}
		}
		var states [2][]byte
		both(func(side int) {
			s := sides[side]
			s.view.Box = view
			s.capture()
			states[side] = s.encoder.Encode(s.frame, &s.base, 0, &s.view, s.ack)
			if err := s.state.Decode(states[side]); err != nil {
				t.Fatal(err)
			}
			checkEntities(t, "fixed", s.state.Fixed, want)
		})
		if !bytes.Equal(states[1], states[0]) {
			t.Fatalf("frame %d: the state is %.100x, want %.100x", frame, states[1], states[0])
		}
	}
	if s := &sides[1].frame.fixed; len(s.others.labels) > count/20 {
		t.Errorf("%d entities are in no bin", len(s.others.labels))
	}
}
