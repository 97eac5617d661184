package core_test

import (
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/gametest"
	"github.com/morula-engine/morula/core/gems"
	"github.com/morula-engine/morula/core/tanks"
	"github.com/morula-engine/morula/pool"
)

type sample struct {
	count  int
	on     bool
	name   string
	x      float32
	atMs   float64
	random core.Rand
	owners []core.PlayerID
	ids    *pool.IDs
	id     pool.ID
	bodies *pool.Bodies[int8]
}

func emptySample() *sample {
	ids := pool.NewIDs(8)
	return &sample{ids: ids, bodies: pool.NewBodies[int8](ids, 4)}
}

func fullSample() *sample {
	s := emptySample()
	s.count, s.on, s.name, s.x, s.atMs, s.random, s.owners = -7, true, "Zoë", 0.1, 1e9+0.5, core.NewRand(1, 2), []core.PlayerID{65535, 1}
	for i := range int8(3) {
		s.bodies.Add(float32(i), 2, 3, -i)
	}
	s.bodies.Remove(0)
	s.id = s.ids.Take()
	s.bodies.Remove(0)
	return s
}

func (s *sample) fields(c *core.Codec) {
	c.Int(&s.count, -10, 10)
	c.Bool(&s.on)
	c.String(&s.name, 8)
	c.Float(&s.x)
	c.Millis(&s.atMs)
	c.Rand(&s.random)
	core.SliceField(c, &s.owners, 2, func(id *core.PlayerID) { c.Player(id) })
	c.IDs(s.ids)
	c.ID(&s.id)
	core.BodiesField(c, s.bodies, func(n *int8) { core.IntField(c, n, -5, 5) })
}

func TestACodecLoadsWhatItSavedAndNoPartOfIt(t *testing.T) {
	var c core.Codec
	want, got := fullSample(), emptySample()
	data := c.Save(nil, 1, want.fields)
	if err := c.Load(data, 1, got.fields); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("it loads %+v and %v, want %+v", got, err, want)
	}
	for size := range data {
		if err := c.Load(data[:size], 1, emptySample().fields); !errors.Is(err, core.ErrDamagedSave) {
			t.Errorf("the first %d bytes give %v", size, err)
		}
	}
	if err := c.Load(append(data, 0), 1, emptySample().fields); !errors.Is(err, core.ErrDamagedSave) {
		t.Errorf("one byte more gives %v", err)
	}
}

func TestACodecRefusesWhatNoWorldHolds(t *testing.T) {
	for name, spoil := range map[string]func(*sample){
		"a count out of range": func(s *sample) { s.count = 11 },
		"a long text":          func(s *sample) { s.name = "123456789" },
		"a long list":          func(s *sample) { s.owners = append(s.owners, 1) },
		"not a number":         func(s *sample) { s.x = float32(math.NaN()) },
		"an endless time":      func(s *sample) { s.atMs = math.Inf(1) },
		"a negative radius":    func(s *sample) { s.bodies.R[0] = -1 },
		"an id twice":          func(s *sample) { s.ids.Release(s.id); s.id = s.bodies.ID[0] },
		"a released id":        func(s *sample) { s.ids.Release(s.id) },
		"a lost id":            func(s *sample) { s.id = 0 },
		"an id never taken":    func(s *sample) { s.id = pool.NarrowSlots + 7 },
	} {
		var c core.Codec
		s := fullSample()
		spoil(s)
		if err := c.Load(c.Save(nil, 1, s.fields), 1, emptySample().fields); !errors.Is(err, core.ErrDamagedSave) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestACodecLoadsEarlierVersionsAndNamesLaterOnes(t *testing.T) {
	var c core.Codec
	coins, lives := 5, 3
	fields := func(c *core.Codec) {
		if c.Int(&coins, 0, 9); c.Version() >= 2 {
			c.Int(&lives, 0, 9)
		}
	}
	first, second := c.Save(nil, 1, fields), c.Save(nil, 2, fields)
	coins, lives = 0, 1
	if err := c.Load(first, 2, fields); err != nil || coins != 5 || lives != 1 {
		t.Errorf("version 1 gives %d coins, %d lives and %v", coins, lives, err)
	}
	if err := c.Load(second, 1, fields); !errors.Is(err, core.ErrNewerSave) {
		t.Errorf("version 2 gives %v", err)
	}
}

func TestABadSaveNamesItsFault(t *testing.T) {
	def := gems.Definition()
	values, err := def.Resolve("")
	if err != nil {
		t.Fatal(err)
	}
	world := gametest.NewArena(t, def, 1)
	world.Join()
	data := world.Save(nil)
	if _, err := core.LoadWorld(tanks.Definition(), nil, data, nil); err == nil || !strings.Contains(err.Error(), `"gems", not of tanks`) {
		t.Errorf("another game's world gives %v", err)
	}
	if _, err := core.LoadWorld(def, values, append([]byte{100}, data[1:]...), nil); !errors.Is(err, core.ErrNewerSave) {
		t.Errorf("a later format gives %v", err)
	}
	world.Game().Leave(1)
	if _, err := core.LoadWorld(def, values, world.Save(nil), nil); !errors.Is(err, core.ErrDamagedSave) {
		t.Errorf("a person whom the game does not have gives %v", err)
	}
	def.Load = func(core.Config, []byte) (core.Game, error) { panic("oops") }
	if _, err := core.LoadWorld(def, values, data, nil); err == nil || !strings.Contains(err.Error(), "oops") {
		t.Errorf("a panic gives %v", err)
	}
}
