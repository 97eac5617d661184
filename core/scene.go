package core

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/pool"
)

// Scene is a world as viewers are shown it. The game notes changes in it as
// they happen and lists what moves on Show. The host reads it and then clears it.
type Scene struct {
	// Moving lists all that can move or change. Views are quickest when
	// neighbours in the list are mostly neighbours on the map.
	Moving Columns
	// Fixed lists, in order, the comings and goings of what never changes.
	Fixed []FixedChange
	// Eaten says which of the entities that went, moving or fixed, were swallowed.
	Eaten []Meal
	// Events lists what else happened.
	Events []Event
}

// Entity is one thing on the map. A viewer is told of it while the square that
// reaches Size from its centre touches the view. When its ID, Kind or Owner
// changes, viewers see one entity go and another come.
type Entity struct {
	ID pool.ID
	// Kind is the game's own, below MaxKinds.
	Kind       uint8
	Owner      PlayerID
	X, Y, Size float32
	// Extra is the game's own: angles, health, a shape.
	Extra uint32
}

// MaxKinds bounds Entity.Kind.
const MaxKinds = 16

// Columns holds entities field by field. All columns have one length, except
// that a game with no use for Extra may leave that one empty.
type Columns struct {
	ID         []pool.ID
	Kind       []uint8
	Owner      []PlayerID
	X, Y, Size []float32
	Extra      []uint32
}

// Append adds one entity.
func (c *Columns) Append(e Entity) {
	c.ID, c.Kind, c.Owner = append(c.ID, e.ID), append(c.Kind, e.Kind), append(c.Owner, e.Owner)
	c.X, c.Y, c.Size = append(c.X, e.X), append(c.Y, e.Y), append(c.Size, e.Size)
	c.Extra = append(c.Extra, e.Extra)
}

// FixedChange is a fixed entity's coming or, with only its ID set, its going.
type FixedChange struct {
	Entity
	Gone bool
}

// Meal lets a viewer draw an entity sliding into the one that ate it.
type Meal struct{ Food, Eater pool.ID }

// Event is something that happened to a player or at a place.
type Event struct {
	Kind          EventKind
	Player, Other PlayerID
	X, Y, Value   float32
	Text          string
}

// EventKind tells events apart.
type EventKind uint8

const (
	// EventBotJoined asks the host to name the bot Player, which is a minion of Other if of anyone.
	EventBotJoined EventKind = iota + 1
	// EventBotLeft frees the name of the bot Player.
	EventBotLeft
	// EventDied ends a life of Player, at the hands of Other if anyone. Value is the life's score.
	EventDied
	// EventNotice tells everyone Text, with Player's name in place of NamePlaceholder.
	EventNotice
	// EventMatchOver ends a match. The standings are then final.
	EventMatchOver

	// FirstGameEvent is where a game's own kinds begin. These are effects, such
	// as a hit: they reach the viewers who see X, Y, without Text, and may be missed.
	FirstGameEvent EventKind = 16
)

// NamePlaceholder stands for a player's name in a notice. It is replaced as plain text.
const NamePlaceholder = "${c.name}"

// Place shows an entity that will not change until it is removed.
func (s *Scene) Place(e Entity) { s.Fixed = append(s.Fixed, FixedChange{Entity: e}) }

// Remove takes away an entity that was placed.
func (s *Scene) Remove(id pool.ID) {
	s.Fixed = append(s.Fixed, FixedChange{Entity: Entity{ID: id}, Gone: true})
}

// Eat notes who swallowed food. The game still removes it, or stops showing it.
func (s *Scene) Eat(food, eater pool.ID) { s.Eaten = append(s.Eaten, Meal{food, eater}) }

// Emit notes an event.
func (s *Scene) Emit(e Event) { s.Events = append(s.Events, e) }

// Clear empties the scene and keeps its memory.
func (s *Scene) Clear() {
	m := &s.Moving
	*m = Columns{m.ID[:0], m.Kind[:0], m.Owner[:0], m.X[:0], m.Y[:0], m.Size[:0], m.Extra[:0]}
	s.Fixed, s.Eaten, s.Events = s.Fixed[:0], s.Eaten[:0], s.Events[:0]
}

// View is the part of a state update that is one viewer's own.
type View struct {
	// Box is what the viewer sees. The camera is at its centre.
	Box asm.Box
	// Own is packed by the game for its client: the exact state that prediction
	// starts from, ammunition, and so on. It comes empty; append up to MaxOwnBytes.
	Own []byte
}

// MaxOwnBytes bounds View.Own.
const MaxOwnBytes = 255
