package core

import (
	"fmt"
	"math"
	"slices"
)

// Saver is a Game that can be saved, for its Definition.Load. A [Codec] writes both.
//
// If only some of a type's worlds can be saved, it also has a method CanSave() bool.
type Saver interface {
	// Save appends all that decides the world's future. It does not change the world, and runs between any two changes.
	Save(dst []byte) []byte
}

// CanSave reports whether Save and LoadWorld work for this game.
func (w *World) CanSave() bool {
	if game, ok := w.game.(interface{ CanSave() bool }); ok && !game.CanSave() {
		return false
	}
	_, ok := w.game.(Saver)
	return ok && w.def.Load != nil
}

// Save appends the world, which must be one that CanSave. It leaves out the
// settings and what is waiting in the scene, and adds no checksum.
func (w *World) Save(dst []byte) []byte {
	c := Codec{data: dst}
	w.header(&c)
	return w.game.(Saver).Save(c.data)
}

// header lists the engine's format, the game's name, the seed, who is seated and their parties.
func (w *World) header(c *Codec) {
	c.formatField()
	name := w.def.Name
	if c.String(&name, math.MaxInt32); c.Loading() && name != w.def.Name {
		c.data, c.err = nil, fmt.Errorf("the saved world is one of %.40q, not of %s", name, w.def.Name)
	}
	c.Uint64(&w.seed)
	w.seatedFields(c)
	w.partyFields(c)
}

func (w *World) seatedFields(c *Codec) {
	if !c.loading {
		for id, seated := range w.seated {
			if seated {
				c.Player(new(PlayerID(id)))
			}
		}
		c.Player(new(PlayerID))
		return
	}
	for {
		var id PlayerID
		if c.Player(&id); id == 0 || !c.Check(int(id) >= len(w.seated), "the players are out of order") {
			return
		}
		w.seated = append(w.seated, make([]bool, int(id)+1-len(w.seated))...)
		w.seated[id] = true
	}
}

// LoadWorld makes a world again from what Save wrote, and the values that it had then. It has the same
// hash and the same future, and its scene holds its fixed entities and nothing else. The data is
// untrusted, and is not kept. An error may wrap ErrNewerSave or ErrDamagedSave.
func LoadWorld(def Definition, values Values, data []byte, executor Executor) (w *World, err error) {
	if def.Load == nil {
		return nil, fmt.Errorf("%s cannot be loaded", def.Name)
	}
	if executor == nil {
		executor = oneThread{}
	}
	defer func() {
		if cause := recover(); cause != nil {
			w, err = nil, fmt.Errorf("%s panics as it loads the saved world: %v", def.Name, cause)
		}
	}()
	w = &World{def: def, seated: make([]bool, 0, 256)}
	c := Codec{data: data, loading: true}
	if w.header(&c); c.err != nil {
		return nil, c.err
	}
	if w.game, err = def.Load(Config{Values: values, Seed: w.seed, Scene: &w.scene, Parties: &w.parties, Executor: executor}, c.data); err != nil {
		return nil, err
	}
	if !w.seatsAgree() {
		return nil, fmt.Errorf("%w: the people who are seated are not those in the game's standings", ErrDamagedSave)
	}
	// Load may start from New, which announces bots that the host knows already.
	fixed := w.scene.Fixed
	w.scene.Clear()
	w.scene.Fixed, w.scene.loaded = fixed, true
	return w, nil
}

// seatsAgree keeps a game from being given inputs for a person whom it does not have.
func (w *World) seatsAgree() bool {
	missing := slices.Clone(w.seated)
	for _, row := range w.game.Standings(nil) {
		if w.isSeated(row.Player) == row.Bot {
			return false
		}
		if !row.Bot {
			missing[row.Player] = false
		}
	}
	return !slices.Contains(missing, true)
}

// People returns the ids of the people who are seated, in order.
func (w *World) People() (ids []PlayerID) {
	for id, seated := range w.seated {
		if seated {
			ids = append(ids, PlayerID(id))
		}
	}
	return ids
}
