package train

// Snapshot is a copy of one world with its agents, for search. It belongs to the Env that made it.
type Snapshot struct {
	env *Env
	world
}

// Save copies a world, counted from 0, into a snapshot and returns that.
// Given nil it makes a new one. One that is used again does not allocate.
func (e *Env) Save(world int, into *Snapshot) *Snapshot {
	if into == nil {
		into = &Snapshot{e, e.newWorld(0)}
	}
	e.mustOwn(into)
	into.copyFrom(&e.worlds[world])
	return into
}

// Restore makes a world, which need not be the one that was saved, the same as a snapshot.
func (e *Env) Restore(world int, from *Snapshot) {
	e.mustOwn(from)
	e.worlds[world].copyFrom(&from.world)
}

func (e *Env) mustOwn(s *Snapshot) {
	if s.env != e {
		panic("train: the snapshot is of another Env")
	}
}

func (w *world) copyFrom(other *world) {
	w.game.CopyFrom(other.game)
	copy(w.agents, other.agents)
}
