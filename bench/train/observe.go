package train

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
)

// Observation is a way to show an agent what a player would see. Every number
// in one is from -1 to 1, and all are 0 for an agent that is not alive.
type Observation uint8

const (
	// Features describes the agent, and then the nearest cells of each sort.
	Features Observation = iota
	// Grid is a small picture of the view, with a channel for each sort of cell.
	Grid
)

// Size returns how many numbers one observation has.
func (o Observation) Size() int {
	if o == Grid {
		return gridChannels * gridSide * gridSide
	}
	return ownFeatures + cellFeatures*(nearestFood+nearestRivals+nearestSpikes+nearestOwn)
}

const (
	foodKinds  = 1<<cells.KindPellet | 1<<cells.KindEjected | 1<<cells.KindDead
	otherKinds = 1<<core.MaxKinds - 1 - foodKinds
)

// sight is a world, or what a client knows of one.
type sight interface {
	Look(list []cells.Cell, box asm.Box, kinds uint16) []cells.Cell
}

// viewer is all that an observation depends on, beside the cells. A client knows it too.
type viewer struct {
	id                    core.PlayerID
	view                  asm.Box
	halfWidth, halfHeight float32
	teams                 int
}

func (v *viewer) centre() (x, y float32) {
	return (v.view.MinX + v.view.MaxX) / 2, (v.view.MinY + v.view.MaxY) / 2
}

// reach is the unit of an observation's distances: half of the view's longer side.
func (v *viewer) reach() float32 { return max(v.view.MaxX-v.view.MinX, v.view.MaxY-v.view.MinY, 1) / 2 }

func (v *viewer) isFriend(other core.PlayerID) bool {
	return other == v.id || v.teams > 0 && int(other)%v.teams == int(v.id)%v.teams
}

// observer is one thread's memory for observing.
type observer struct {
	others, food []cells.Cell
	_            [64]byte // Keeps threads off each other's cache lines.
}

func newObserver() observer {
	const roomy = 8192
	return observer{others: make([]cells.Cell, 0, roomy), food: make([]cells.Cell, 0, roomy)}
}

// body sums up an agent's own cells.
type body struct {
	mass, biggest float32
	cells         int
}

// observe fills out, and returns the agent's mass.
func (o *observer) observe(kind Observation, world sight, v *viewer, out []float32) float32 {
	clear(out)
	o.others = world.Look(o.others[:0], v.view, otherKinds)
	var own body
	for i := range o.others {
		if c := &o.others[i]; c.Player == v.id && c.Kind <= cells.KindTwin {
			own = body{own.mass + c.R*c.R/100, max(own.biggest, c.R), own.cells + 1}
		}
	}
	switch {
	case own.mass == 0:
	case kind == Grid:
		o.paint(world, v, own, out)
	default:
		o.describe(world, v, own, out)
	}
	return own.mass
}
