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

func (v *viewer) sees(c *cells.Cell) bool { return asm.BoxAround(c.X, c.Y, c.R, c.R).Touches(v.view) }

// observer is one thread's memory for observing.
type observer struct {
	world sight
	// others is all of the world but its food, and runs cuts that by owner.
	others, food []cells.Cell
	runs         []run
	_            [64]byte // Keeps threads off each other's cache lines.
}

// run is neighbours in observer.others of one owner, with the box around their centres.
type run struct {
	from, to int
	owner    core.PlayerID
	box      asm.Box
}

func newObserver() observer {
	const roomy = 8192
	return observer{others: make([]cells.Cell, 0, roomy), food: make([]cells.Cell, 0, roomy), runs: make([]run, 0, roomy)}
}

// survey does the part of observing that all of a world's agents share.
func (o *observer) survey(world sight) {
	o.world, o.runs = world, o.runs[:0]
	o.others = world.Look(o.others[:0], asm.BoxAround(0, 0, core.MaxPointer, core.MaxPointer), otherKinds)
	for i := 0; i < len(o.others); {
		r := run{from: i, owner: o.others[i].Player, box: asm.EmptyBox()}
		for ; i < len(o.others) && o.others[i].Player == r.owner; i++ {
			c := &o.others[i]
			r.box = asm.Box{MinX: min(r.box.MinX, c.X), MinY: min(r.box.MinY, c.Y), MaxX: max(r.box.MaxX, c.X), MaxY: max(r.box.MaxY, c.Y)}
		}
		r.to = i
		o.runs = append(o.runs, r)
	}
}

// body sums up an agent's own cells.
type body struct {
	mass, biggest float32
	cells         int
}

// observe fills out from the last survey, and returns the agent's mass.
func (o *observer) observe(kind Observation, v *viewer, out []float32) float32 {
	clear(out)
	var own body
	for i := range o.runs {
		if r := &o.runs[i]; r.owner == v.id {
			for _, c := range o.others[r.from:r.to] {
				own = body{own.mass + float32(c.R*c.R/100), max(own.biggest, c.R), own.cells + 1}
			}
		}
	}
	switch {
	case own.mass == 0:
	case kind == Grid:
		o.paint(v, own, out)
	default:
		o.describe(v, own, out)
	}
	return own.mass
}
