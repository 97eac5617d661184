package core

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/pool"
)

// Scene is what a game gives the host to send to viewers. The game records changes in it as
// they happen, and lists its moving entities in Show. The host reads it and then clears it.
type Scene struct {
	// Moving lists all that can move or change. Views are quickest when
	// neighbours in the list are mostly neighbours on the map.
	Moving Columns
	// Fixed lists, in order, the additions and removals of entities that never change.
	Fixed []FixedChange
	// Eaten says which of the removed entities, moving or fixed, were absorbed by another, and by which.
	Eaten []Meal
	// Events lists what else happened.
	Events []Event
	// Outbox holds what the game passed to Send, Broadcast and Save.
	Outbox Outbox

	// loaded says that Fixed holds a whole world, and so is far bigger than a step needs.
	loaded bool
}

// Entity is one thing on the map. It is sent to a viewer while the square that
// reaches Size from its centre touches the view. When its ID, Kind or Owner
// changes, viewers see the old entity removed and a new one added.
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

// FixedChange is a fixed entity's addition or, with only its ID set, its removal.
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
	// EventBotJoined asks the host to name the bot Player, which belongs to the person Other, if set.
	EventBotJoined EventKind = iota + 1
	// EventBotLeft frees the name of the bot Player.
	EventBotLeft
	// EventDied ends a life of Player, at the hands of Other if anyone.
	//
	// Value is the score to record for that life alone, without the points of
	// earlier lives. It is 0 if the life gained nothing, and the host then records
	// nothing. Clients are not sent this event.
	//
	// For a player who leaves, the host takes World.LifeScore of their standing
	// before it calls Leave, and ignores any EventDied that the leaving causes.
	EventDied
	// EventNotice tells everyone Text, with Player's name in place of NamePlaceholder.
	EventNotice
	// EventMatchOver ends a match. The standings are then final.
	EventMatchOver
	// EventRoundOver ends a round of an open world, which goes on. Player is its winner, if it has one, and Value their score.
	EventRoundOver

	// FirstGameEvent is where a game's own kinds begin. These are effects, such
	// as a hit: they reach the viewers who see X, Y, without Text, and may be missed.
	FirstGameEvent EventKind = 16
)

// NamePlaceholder stands for a player's name in a notice. It is replaced as plain text.
const NamePlaceholder = "{name}"

// Place shows an entity that will not change until it is removed.
func (s *Scene) Place(e Entity) {
	// Field by field, since copying a struct that was just written in pieces stalls the CPU.
	c := s.addFixed()
	c.ID, c.Kind, c.Owner, c.X, c.Y, c.Size, c.Extra = e.ID, e.Kind, e.Owner, e.X, e.Y, e.Size, e.Extra
}

func (s *Scene) addFixed() *FixedChange {
	s.Fixed = append(s.Fixed, FixedChange{})
	return &s.Fixed[len(s.Fixed)-1]
}

// Remove takes away an entity that was placed.
func (s *Scene) Remove(id pool.ID) {
	c := s.addFixed()
	c.ID, c.Gone = id, true
}

// Eat records that eater absorbed food, so that clients can animate it. The game must still remove food, or stop showing it.
func (s *Scene) Eat(food, eater pool.ID) { s.Eaten = append(s.Eaten, Meal{food, eater}) }

// Emit notes an event.
func (s *Scene) Emit(e Event) { s.Events = append(s.Events, e) }

// Clear empties the scene and keeps its memory.
func (s *Scene) Clear() {
	m := &s.Moving
	*m = Columns{m.ID[:0], m.Kind[:0], m.Owner[:0], m.X[:0], m.Y[:0], m.Size[:0], m.Extra[:0]}
	s.Fixed, s.Eaten, s.Events = s.Fixed[:0], s.Eaten[:0], s.Events[:0]
	if s.loaded {
		s.Fixed, s.loaded = nil, false
	}
	s.Outbox.Clear()
	s.Outbox.renewBudgets()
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
