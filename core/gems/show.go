package gems

import (
	"encoding/binary"
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
)

// The client's protocol.ts has the same numbers, and docs/games.md explains them.
const (
	kindPlayer uint8 = iota
	kindGem
	kindTrap
)

const (
	effectTrap = core.FirstGameEvent + iota
	effectMeal
)

const (
	// stillMs without an input shows a player as standing still, so that viewers stop guessing ahead.
	stillMs = 150
	// viewMargin is sent beyond the screen, since a predicted camera runs ahead of the server's.
	viewMargin = 96
	viewAspect = 0.6
	// viewGrowth is the power of the radius by which the view widens.
	viewGrowth = 0.35
)

func (g *game) Show() {
	b := g.bodies
	for i, p := range b.Data {
		// The angle is in 65,536ths of a turn, and the speed above it in units a second.
		extra := uint32(uint16(int32(wrap(p.Data.angle) * (1 << 15 / math.Pi))))
		if g.nowMs-p.Data.movedAtMs < stillMs {
			extra |= uint32(min(g.pace(p)*1000, math.MaxUint16)) << 16
		}
		g.scene.Moving.Append(kit.BodyEntity(b, i, kindPlayer, p.Player, extra))
	}
}

func (g *game) View(id core.PlayerID, view *core.View) {
	viewer := g.players.Get(id)
	p := g.players.Followed(viewer)
	life := p.Data.life
	if p.Alive {
		life.diedMs, life.score, life.size = g.nowMs, p.Score, g.size(p)
	}
	reach := float32(g.ViewSize * core.Pow(max(life.size/g.StartSize, 1), viewGrowth))
	view.Box = asm.BoxAround(p.X, p.Y, reach+viewMargin, float32(reach*viewAspect)+viewMargin)

	le := binary.LittleEndian
	view.Own = append(view.Own, uint8(viewer.Life()))
	view.Own = kit.AppendFloats(view.Own, p.X, p.Y, life.size, p.Data.stride(), life.score)
	view.Own = le.AppendUint16(le.AppendUint16(le.AppendUint16(view.Own, uint16(p.Player)), uint16(life.killer)), life.meals)
	view.Own = le.AppendUint32(le.AppendUint32(view.Own, life.gems), uint32((life.diedMs-life.bornMs)/1000))
}
