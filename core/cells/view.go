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

	// A classic view grows once the radii add up to classicRadii.
	classicRadii = 64
	classicPower = 0.4
	classicShape = 9.0 / 16
)

// The flags that start View.Own. docs/cells.md has the layout.
const (
	ownAlive = 1 << iota
	ownLocked
	ownSecondHalf
	ownSpectating
	ownSpawning
	ownStatistics
	ownMore
)

// The flags that start the part after ownMore.
const (
	moreRound = 1 << iota
	moreBorder
	moreTeams
	moreMinions
)

// frame puts a living seat's view around both of its players.
func (g *Game) frame(s *seat) {
	a, b, score := &s.players[0], &s.players[1], s.score()
	s.life.peak = max(s.life.peak, score)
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
	s.view = asm.BoxAround(s.centreX, s.centreY,
		float32(max(reach, viewMargin*max(s.centreX-s.body.MinX, s.body.MaxX-s.centreX))),
		float32(max(reach, viewMargin*max(s.centreY-s.body.MinY, s.body.MaxY-s.centreY))))
}

// classicView is centred on the cells' mean place, where legacy clients put their camera.
// It always holds the cells, since those clients take losing sight of them for a death.
func (g *Game) classicView(s *seat) asm.Box {
	var sumX, sumY, radii, count float32
	for half := range s.players {
		x, y, r := g.run(&s.players[half].Block)
		for i := range r {
			sumX, sumY, radii, count = sumX+x[i], sumY+y[i], radii+r[i], count+1
		}
	}
	reach := float32(g.ViewMin * g.ViewScale * core.Pow(max(radii/classicRadii, 1), classicPower))
	return asm.BoxAround(sumX/max(count, 1), sumY/max(count, 1), reach, float32(reach*classicShape)).Union(s.body)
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
	view.Box = shown.view
	le, own, flags := binary.LittleEndian, view.Own, byte(0)
	own = append(own, 0)
	if shown.alive {
		own = le.AppendUint32(own, whole(float64(shown.score())))
		own = le.AppendUint16(own, uint16(min(shown.players[shown.active].Len(), math.MaxUint16)))
	}
	if shown != s {
		flags |= ownSpectating
		own = le.AppendUint16(own, uint16(shown.id))
	}
	if p.lock.on {
		flags |= ownLocked
		own = le.AppendUint32(le.AppendUint32(own, math.Float32bits(p.aimX)), math.Float32bits(p.aimY))
	}
	if s.alive {
		flags |= ownAlive | byte(s.active)*ownSecondHalf
	} else if life := &s.life; life.peak > 0 {
		flags |= ownStatistics
		own = le.AppendUint32(le.AppendUint32(own, whole(float64(life.peak))), whole(life.endMs-life.startMs))
		own = le.AppendUint16(le.AppendUint16(own, uint16(min(life.kills, math.MaxUint16))), uint16(life.killer))
		own = le.AppendUint32(own, life.eaten)
	}
	if s.players[0].wantsSpawn || s.players[1].wantsSpawn {
		flags |= ownSpawning
	}
	if more := g.appendMore(own, s); more[len(own)] != 0 {
		flags, own = flags|ownMore, more
	}
	own[0], view.Own = flags, own
}

// appendMore appends the parts that few modes have, after their flags.
func (g *Game) appendMore(own []byte, s *seat) []byte {
	le, r, flags := binary.LittleEndian, &g.round, len(own)
	own = append(own, 0)
	if r.Phase != 0 {
		own[flags] |= moreRound
		own = le.AppendUint16(append(own, byte(r.Phase)), uint16(min(r.SecondsLeft, math.MaxUint16)))
		own = le.AppendUint16(le.AppendUint16(own, uint16(r.Winner)), uint16(r.Contenders))
	}
	if r.Border < 1 {
		own[flags] |= moreBorder
		own = le.AppendUint32(own, math.Float32bits(r.Border))
	}
	for _, share := range r.TeamShares[:g.Teams] {
		own[flags] |= moreTeams
		own = append(own, byte(share*math.MaxUint8))
	}
	if s.minions.count > 0 {
		own[flags] |= moreMinions
		own = append(own, byte(s.minions.count), byte(one(s.minions.frozen)))
	}
	return own
}

func whole(v float64) uint32 { return uint32(min(v, math.MaxUint32)) }
