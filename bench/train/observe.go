package train

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
)

// Observation is a way to show an agent what a player would see. All of one is 0 for an agent that is not alive.
type Observation uint8

const (
	// Features describes the agent, and then the nearest cells of each sort, in numbers from -1 to 1.
	Features Observation = iota
	// Grid is a small picture of the view, with a channel for each sort of cell, in numbers from 0 to 1.
	Grid
	// Image is a Grid in bytes, from 0 to 255.
	Image
)

// Size returns how many numbers one observation has, if the rest of Senses is left out.
func (o Observation) Size() int { return (&Senses{Observation: o}).Size() }

// Size returns how many numbers one observation has.
func (s *Senses) Size() int {
	size := 1
	for _, length := range s.Shape() {
		size *= length
	}
	return size
}

// Shape returns an observation's length, or its channels, rows and columns.
func (s *Senses) Shape() []int {
	if s.Observation == Features {
		return []int{s.featureCount()}
	}
	return []int{s.gridChannels(), s.gridSize(), s.gridSize()}
}

// layout is checked Senses, with what follows from them.
type layout struct {
	Senses
	size                   int
	showsHalves, showsLock bool
	mergeWait              func(mass, r float32) float32
}

func newLayout(s Senses, values core.Values) *layout {
	return &layout{s, s.Size(), s.has(Switch), s.has(Lock), cells.MergeWait(values)}
}

const (
	foodKinds  = 1<<cells.KindPellet | 1<<cells.KindEjected | 1<<cells.KindDead
	spikeKinds = 1<<cells.KindVirus | 1<<cells.KindMother
)

// cellSource is a world, or what a client knows of one.
type cellSource interface {
	ListPlayers(*cells.Players)
	Find(found *asm.Circles, box asm.Box, kinds uint16)
	Walls() asm.Box
	// history describes a cell that ListPlayers or Find gave.
	history(tag int32, x, y float32) history
}

// history is what a player learns of a cell by watching it. Speeds are in units a real second.
type history struct{ speedX, speedY, ageMs float32 }

// viewer is all that an observation depends on, beside the cells. A client knows it too.
type viewer struct {
	id                    core.PlayerID
	halfWidth, halfHeight float32
	teams                 int

	view asm.Box
	// x and y are the middle of the view. reach is half of its longer side, and the unit of an observation's distances.
	x, y, reach float32
	// flags has cells.OwnAlive and its kin.
	flags uint8
	// These are where the next searches start. They do not change the result.
	foodRadius, rivalRadius float32
}

func (v *viewer) setView(view *core.View) {
	b := view.Box
	v.view, v.x, v.y, v.reach = b, (b.MinX+b.MaxX)/2, (b.MinY+b.MaxY)/2, max(b.MaxX-b.MinX, b.MaxY-b.MinY, 1)/2
	if v.flags = 0; len(view.Own) > 0 {
		v.flags = view.Own[0]
	}
}

func (v *viewer) team() int { return int(v.id-1) % max(v.teams, 1) }

func (v *viewer) isFriend(other core.PlayerID) bool {
	return other == v.id || v.teams > 0 && int(other-1)%v.teams == v.team()
}

// observer is one thread's memory for observing.
type observer struct {
	*layout
	source  cellSource
	players cells.Players
	// boxes has the four edges of each player's box, by id.
	boxes  [4][]float32
	spikes asm.Circles
	// near and hits are what a search has found.
	near   asm.Circles
	hits   []int32
	search search
	_      [64]byte // Keeps threads off each other's cache lines.
}

// prepare does the part of observing that all of a world's agents share.
func (o *observer) prepare(source cellSource) {
	p := &o.players
	o.source = source
	source.ListPlayers(p)
	n := len(p.Spans)
	if len(o.hits) < n+asm.Slack {
		o.hits = make([]int32, 2*n+asm.Slack)
		for edge := range o.boxes {
			o.boxes[edge] = make([]float32, len(o.hits))
		}
	}
	minX, minY, maxX, maxY := o.boxes[0][:n], o.boxes[1][:n], o.boxes[2][:n], o.boxes[3][:n]
	for id := range p.Spans {
		box := &p.Spans[id].Box
		minX[id], minY[id], maxX[id], maxY[id] = box.MinX, box.MinY, box.MaxX, box.MaxY
	}
	o.spikes.Truncate(0)
	source.Find(&o.spikes, asm.BoxAround(0, 0, core.MaxPointer, core.MaxPointer), spikeKinds)
}

// findRivals appends to o.near all cells of the rivals who touch box.
func (o *observer) findRivals(v *viewer, box asm.Box) {
	p, to, b := &o.players, &o.near, &o.boxes
	for _, id := range o.hits[:asm.CullBoxes(o.hits, 0, b[0][:len(p.Spans)], b[1], b[2], b[3], box)] {
		if span := &p.Spans[id]; span.From < span.To && !v.isFriend(core.PlayerID(id)) {
			at, n := to.Len(), span.To-span.From
			to.Reserve(n)
			to.Truncate(at + n)
			x, y, r, tags := p.X[span.From:][:n], p.Y[span.From:][:n], p.R[span.From:][:n], p.Tag[span.From:][:n]
			toX, toY, toR, toTags := to.X[at:][:n], to.Y[at:][:n], to.R[at:][:n], to.Tag[at:][:n]
			for i := range x {
				toX[i], toY[i], toR[i], toTags[i] = x[i], y[i], r[i], tags[i]
			}
		}
	}
}

func (o *observer) findFood(_ *viewer, box asm.Box) { o.source.Find(&o.near, box, foodKinds) }

// body is an agent's own cells, and where its team's are in observer.players.
type body struct {
	cells.Span
	mass, biggest float32
	friends       indexRange
}

type indexRange struct{ from, to int }

func (o *observer) bodyOf(v *viewer) (own body) {
	spans, count := o.players.Spans, o.players.Len()
	own.Span = spans[v.id]
	area, biggest := float32(0), uint32(0)
	for _, r := range o.players.R[own.From:own.To] {
		area, biggest = area+float32(r*r), max(biggest, math.Float32bits(r)) // Radii are in the order of their bits.
	}
	own.mass, own.biggest = area/100, math.Float32frombits(biggest)
	own.friends = indexRange{own.From, own.To}
	if v.teams > 0 {
		first := 1 + v.team()
		if own.friends = (indexRange{spans[first].From, count}); first < min(v.teams, len(spans)-1) {
			own.friends.to = spans[first+1].From
		}
	}
	return own
}

// steered returns the cells of the half that the agent steers.
func (b *body) steered(v *viewer) indexRange {
	if v.flags&cells.OwnSecondHalf != 0 {
		return indexRange{b.Twin, b.To}
	}
	return indexRange{b.From, b.Twin}
}

// observe writes an agent's observation and info at index i of the result, from the last prepare.
func (o *observer) observe(a *agent, out *Result, i int) {
	out.Infos[i] = a.Info
	own := o.bodyOf(&a.viewer)
	shown := own.mass > 0 && a.state != waiting && a.Cause != Eaten
	if o.Observation == Image {
		pixels := out.Pixels[i*o.size:][:o.size]
		if clear(pixels); shown {
			paint(o, &a.viewer, &own, ink[uint8]{255, 64}, pixels)
		}
		return
	}
	numbers := out.Observations[i*o.size:][:o.size]
	switch clear(numbers); {
	case !shown:
	case o.Observation == Grid:
		paint(o, &a.viewer, &own, ink[float32]{1, 0.25}, numbers)
	default:
		o.describe(&a.viewer, &own, numbers)
	}
}
