package cells

import (
	"encoding/binary"
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

const (
	viewCellsOffset = 100
	viewCellsPower  = 0.05
	viewMargin      = 1.5
	// maxViewStretch is how many times its ordinary extent a view may grow to hold cells that are far apart.
	maxViewStretch = 2

	// A classic view grows once the radii add up to classicRadii.
	classicRadii = 64
	classicPower = 0.4
	classicShape = 9.0 / 16
)

// The flags that start View.Own. docs/cells.md has the layout.
const (
	OwnAlive = 1 << iota
	OwnLocked
	OwnSecondHalf
	OwnSpectating
	OwnSpawning
	OwnStatistics
	OwnMore
)

// The flags that start the part after OwnMore.
const (
	OwnMoreRound = 1 << iota
	OwnMoreBorder
	OwnMoreTeams
	OwnMoreMinions
)

// updateView puts a living seat's view around both of its players.
func (g *Game) updateView(s *seat) {
	a, b, score := &s.players[0], &s.players[1], s.score()
	s.trackScore()
	if score > 0 {
		s.centreX, s.centreY = (a.momentX+b.momentX)/score, (a.momentY+b.momentY)/score
	}
	switch {
	case b.Len() == 0:
		s.body = a.box
	case a.Len() == 0:
		s.body = b.box
	default:
		s.body = a.box.Union(b.box)
	}
	if g.ClassicView {
		s.view = g.classicView(s)
		return
	}
	if cells := a.Len() + b.Len(); cells != s.spreadCells {
		s.spread, s.spreadCells = 1+core.Pow(float32(cells+viewCellsOffset), viewCellsPower), cells
	}
	reach := max(s.spread*radiusOf(score), g.ViewMin) * g.ViewScale
	s.viewReach = reach
	s.view = asm.BoxAround(s.centreX, s.centreY,
		float32(max(reach, viewMargin*max(s.centreX-s.body.MinX, s.body.MaxX-s.centreX))),
		float32(max(reach, viewMargin*max(s.centreY-s.body.MinY, s.body.MaxY-s.centreY))))
}

// classicView is centred on the cells' mean place, where agar.io clients put their camera.
// It always holds the cells, since those clients take losing sight of them for a death.
func (g *Game) classicView(s *seat) asm.Box {
	var sumX, sumY, radii, count float32
	for half := range s.players {
		x, y, r := g.circlesOf(&s.players[half].Block)
		for i := range r {
			sumX, sumY, radii, count = sumX+x[i], sumY+y[i], radii+r[i], count+1
		}
	}
	reach := float32(g.ViewMin * g.ViewScale * core.Pow(max(radii/classicRadii, 1), classicPower))
	s.viewReach = reach
	return asm.BoxAround(sumX/max(count, 1), sumY/max(count, 1), reach, float32(reach*classicShape)).Union(s.body)
}

// boundedView returns a seat's view, cut down if its cells are too far apart.
// What is left holds the biggest cell of the half that is being steered.
func (g *Game) boundedView(s *seat) asm.Box {
	view, reach := s.view, max(s.viewReach, radiusOf(s.score()))
	limit := float32(maxViewStretch * reach)
	if view.MaxX-view.MinX <= 2*limit && view.MaxY-view.MinY <= 2*limit {
		return view
	}
	x, y := s.centreX, s.centreY
	if p := &s.players[s.active]; p.Len() > 0 {
		i := g.biggestCell(p)
		x, y = g.cells.X[i], g.cells.Y[i]
	}
	cut := func(low, high, anchor float32) (float32, float32) {
		if high-low <= 2*limit {
			return low, high
		}
		centre := core.Clamp(float32((low+high)/2), anchor-(limit-reach), anchor+(limit-reach))
		return centre - limit, centre + limit
	}
	view.MinX, view.MaxX = cut(view.MinX, view.MaxX, x)
	view.MinY, view.MaxY = cut(view.MinY, view.MaxY, y)
	return view
}

// watching returns the seat whose view s has: its own, the one it chose, or the leader's.
func (g *Game) watching(s *seat) *seat {
	switch {
	case !s.spectating:
		return s
	case int(s.watched) < len(g.seats) && g.seats[s.watched].alive:
		return g.seats[s.watched]
	case g.leader != nil && g.leader.alive:
		return g.leader
	}
	return s
}

// View describes what a person sees.
func (g *Game) View(id core.PlayerID, view *core.View) {
	s := g.seats[id]
	shown, p := g.watching(s), &s.players[s.active]
	view.Box = g.boundedView(shown)
	le, own, flags := binary.LittleEndian, view.Own, byte(0)
	own = append(own, 0)
	if shown.alive {
		own = le.AppendUint32(own, whole(float64(shown.score())))
		own = le.AppendUint16(own, uint16(min(shown.players[shown.active].Len(), math.MaxUint16)))
	}
	if shown != s {
		flags |= OwnSpectating
		own = le.AppendUint16(own, uint16(shown.id))
	}
	if p.lock.on {
		flags |= OwnLocked
		own = le.AppendUint32(le.AppendUint32(own, math.Float32bits(p.aimX)), math.Float32bits(p.aimY))
	}
	if s.alive {
		flags |= OwnAlive | byte(s.active)*OwnSecondHalf
	} else if life := &s.life; life.peak > 0 {
		flags |= OwnStatistics
		own = le.AppendUint32(le.AppendUint32(own, whole(float64(life.peak))), whole(life.endMs-life.startMs))
		own = le.AppendUint16(le.AppendUint16(own, uint16(min(life.kills, math.MaxUint16))), uint16(life.killer))
		own = le.AppendUint32(own, life.eaten)
	}
	if s.players[0].wantsSpawn || s.players[1].wantsSpawn {
		flags |= OwnSpawning
	}
	if more := g.appendMore(own, s); more[len(own)] != 0 {
		flags, own = flags|OwnMore, more
	}
	own[0], view.Own = flags, own
}

// appendMore appends the parts that few modes have, after their flags.
func (g *Game) appendMore(own []byte, s *seat) []byte {
	le, r, flags := binary.LittleEndian, &g.round, len(own)
	own = append(own, 0)
	if r.Phase != 0 {
		own[flags] |= OwnMoreRound
		own = le.AppendUint16(append(own, byte(r.Phase)), uint16(min(r.SecondsLeft, math.MaxUint16)))
		own = le.AppendUint16(le.AppendUint16(own, uint16(r.Winner)), uint16(r.Contenders))
	}
	if r.Border < 1 {
		own[flags] |= OwnMoreBorder
		own = le.AppendUint32(own, math.Float32bits(r.Border))
	}
	for _, share := range r.TeamShares[:g.Teams] {
		own[flags] |= OwnMoreTeams
		own = append(own, byte(share*math.MaxUint8))
	}
	if s.minions.count > 0 {
		own[flags] |= OwnMoreMinions
		own = append(own, byte(s.minions.count), byte(boolToInt(s.minions.frozen)))
	}
	return own
}

func whole(v float64) uint32 { return uint32(min(v, math.MaxUint32)) }
