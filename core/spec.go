package core

import (
	"fmt"
	"math"

	"github.com/morula-engine/morula/pool"
)

// Spec holds a world's periods and sizes.
type Spec struct {
	// StepMs is the time between steps, and SendMs between state updates.
	StepMs, SendMs float64
	// InputMs is the time between a client's inputs, and BatchMs between the
	// messages that carry them.
	InputMs, BatchMs float64
	// InputMoves says that each input moves its player by InputMs, so that a
	// client can predict it exactly. The host then grants inputs by its own
	// clock. Otherwise an input only sets a course, and Step does the moving.
	InputMoves bool
	// Seats is the most people at once.
	Seats int
	// Teams is how many teams there are, or 0. A game that has any must be a TeamJoiner.
	Teams int
	// Slots bounds the slot numbers of the entities' ids. It must be what the game gave pool.NewIDs.
	Slots int
	// The map reaches HalfWidth and HalfHeight from the origin; y points down.
	HalfWidth, HalfHeight float32
	// Quantum is the unit to which positions and sizes are rounded for viewers.
	Quantum float32
	// MinorKinds has the bit 1<<kind set for each kind of moving entity that is the first to be
	// left out of a view with too many to send.
	MinorKinds uint16
}

const (
	minPeriodMs, maxPeriodMs = 1, 60_000
	minLength                = 1e-6
	// maxQuanta keeps the distance between any two places on the map, in quanta, within 32 bits.
	maxQuanta = 1 << 29
)

// Validate names the first field that a host could not work with.
func (s Spec) Validate() error {
	for _, field := range []struct {
		name             string
		value, low, high float64
	}{
		{"StepMs", s.StepMs, minPeriodMs, maxPeriodMs},
		{"SendMs", s.SendMs, minPeriodMs, maxPeriodMs},
		{"InputMs", s.InputMs, minPeriodMs, maxPeriodMs},
		{"BatchMs", s.BatchMs, minPeriodMs, maxPeriodMs},
		{"Seats", float64(s.Seats), 1, math.MaxUint16},
		{"Teams", float64(s.Teams), 0, MaxTeams},
		{"Slots", float64(s.Slots), 1, pool.MaxSlots},
		{"HalfWidth", float64(s.HalfWidth), minLength, MaxPointer},
		{"HalfHeight", float64(s.HalfHeight), minLength, MaxPointer},
		{"Quantum", float64(s.Quantum), max(float64(max(s.HalfWidth, s.HalfHeight))/maxQuanta, minLength), MaxPointer},
	} {
		if !(field.value >= field.low && field.value <= field.high) {
			return fmt.Errorf("its Spec.%s is %.8g: it must be from %.8g to %.8g", field.name, field.value, field.low, field.high)
		}
	}
	return nil
}

// SpecOf returns the validated Spec of a world with these resolved values. If the
// definition has no Spec function, it builds a world to ask. A panic in the game
// comes back as an error.
func (d Definition) SpecOf(values Values) (spec Spec, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			spec, err = Spec{}, fmt.Errorf("%s panics with these settings: %v", d.Name, cause)
		}
	}()
	if d.Spec != nil {
		spec = d.Spec(values)
	} else {
		spec = NewWorld(d, values, 1, nil).Game().Spec()
	}
	if err := spec.Validate(); err != nil {
		return Spec{}, fmt.Errorf("%s cannot run: %w", d.Name, err)
	}
	if d.Match != nil && d.Match.MinPlayers > spec.Seats {
		return Spec{}, fmt.Errorf("%s needs %d players but has %d seats", d.Name, d.Match.MinPlayers, spec.Seats)
	}
	return spec, nil
}
