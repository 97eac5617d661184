package train

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/pool"
)

// Snapshot is a copy of one world with its agents, for search. It belongs to the Env that made or loaded it.
type Snapshot struct {
	env   *Env
	world world
}

// Save copies the world with this index, from 0, into a snapshot and returns the snapshot.
// Given nil it makes a new one. Reusing a snapshot does not allocate.
func (e *Env) Save(world int, into *Snapshot) *Snapshot {
	if into == nil {
		into = &Snapshot{e, e.newWorld(core.NewWorld(cells.Definition(), e.values, 0, nil))}
		for range e.config.Agents {
			into.world.host.Join()
		}
	}
	e.mustOwn(into)
	into.world.copyFrom(&e.worlds[world])
	return into
}

// Restore replaces a world with a snapshot, which may have been saved from another world of this Env.
func (e *Env) Restore(world int, from *Snapshot) {
	e.mustOwn(from)
	w := &e.worlds[world]
	if w.recording != nil {
		defer e.interruptRecording(w)()
	}
	w.copyFrom(&from.world)
}

func (e *Env) mustOwn(s *Snapshot) {
	if s.env != e {
		panic("train: the snapshot is of another Env")
	}
}

func (w *world) copyFrom(other *world) {
	w.CopyFrom(other.Game)
	copy(w.agents, other.agents)
	clear(w.before)
	maps.Copy(w.before, other.before)
}

// snapshotVersion is raised whenever the fields of savedSnapshot change. Earlier versions must still load.
const snapshotVersion = 1

// savedSnapshot is the engine's save of a world, and what training adds to that.
type savedSnapshot struct {
	settings, game string
	agents         []agent
	places         []savedPlace
}

type savedPlace struct {
	id pool.ID
	at [2]float32
}

func (s *savedSnapshot) fields(c *core.Codec) {
	c.String(&s.settings, math.MaxInt32)
	c.String(&s.game, math.MaxInt32)
	core.SliceField(c, &s.agents, math.MaxUint16, func(a *agent) {
		core.IntField(c, &a.state, waiting, ended)
		c.Int(&a.steps, 0, math.MaxInt)
		c.Float32(0, math.MaxFloat32, &a.Mass)
		for _, count := range [...]*int32{&a.Rank, &a.Kills, &a.Team, &a.Killer} {
			core.IntField(c, count, -1, math.MaxInt32)
		}
		core.IntField(c, &a.Cause, 0, TimeLimit)
		c.Bool(&a.Won)
	})
	core.SliceField(c, &s.places, pool.MaxSlots, func(p *savedPlace) {
		core.IntField(c, &p.id, 0, math.MaxUint32)
		c.Float(&p.at[0], &p.at[1])
	})
}

// Bytes returns the snapshot in the engine's save format, for Load.
func (s *Snapshot) Bytes() []byte {
	w := &s.world
	settings, _ := json.Marshal(s.env.values) // Resolved values are plain.
	saved := savedSnapshot{settings: string(settings), game: string(w.host.Save(nil)), agents: w.agents}
	for _, id := range slices.Sorted(maps.Keys(w.before)) {
		saved.places = append(saved.places, savedPlace{id, w.before[id]})
	}
	return new(core.Codec).Save(nil, snapshotVersion, saved.fields)
}

// Load reads what Snapshot.Bytes wrote, in any Env with the same settings and as many agents to a world.
func (e *Env) Load(data []byte) (*Snapshot, error) {
	var saved savedSnapshot
	if err := new(core.Codec).Load(data, snapshotVersion, saved.fields); err != nil {
		return nil, err
	}
	if len(saved.agents) != e.config.Agents {
		return nil, fmt.Errorf("the snapshot has %d agents, and a world here has %d", len(saved.agents), e.config.Agents)
	}
	var settings core.Values
	if err := json.Unmarshal([]byte(saved.settings), &settings); err != nil {
		return nil, fmt.Errorf("%w: %w", core.ErrDamagedSave, err)
	}
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		if here, known := e.values[name]; known && here != settings[name] {
			return nil, fmt.Errorf("the snapshot has other settings: %s is %v there, and %v here", name, settings[name], here)
		}
	}
	host, err := core.LoadWorld(cells.Definition(), e.values, []byte(saved.game), nil)
	if err != nil {
		return nil, err
	}
	if people := host.People(); len(people) != len(saved.agents) || int(people[len(people)-1]) != len(people) {
		return nil, fmt.Errorf("%w: its players are not its agents", core.ErrDamagedSave)
	}
	host.Scene().Clear()
	w := e.newWorld(host)
	for i, from := range saved.agents {
		a := &w.agents[i]
		a.Info, a.state, a.steps = from.Info, from.state, from.steps
		w.updateView(a)
	}
	for _, p := range saved.places {
		w.before[p.id] = p.at
	}
	return &Snapshot{e, w}, nil
}
