package asteroids

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
)

// The client's protocol.ts has the same numbers, and docs/games.md explains them.
const (
	kindShip uint8 = iota
	kindRock
	kindShot
)

const (
	effectShatter = core.FirstGameEvent + iota
	effectWreck
	effectShield
)

const (
	// A ship's Extra has these above its heading.
	hullShift, thrustingBit, immuneBit, shieldsShift = 12, 1 << 14, 1 << 15, 16
	// A rock's has this above its shape.
	spinShift = 8

	// The view has a margin beyond the screen, since a predicted camera runs ahead of the server's.
	viewWidth, viewHeight, viewMargin = 720, 520, 96
)

func (g *game) Show() {
	moving := &g.scene.Moving
	for i := range g.rocks.ID {
		moving.Append(g.rockEntity(i))
	}
	s := g.shots
	for i, data := range s.Data {
		moving.Append(kit.BodyEntity(s, i, kindShot, data.owner.Player, uint32(data.course)))
	}
	for p := range g.players.All() {
		if p.Alive {
			moving.Append(g.shipEntity(p))
		}
	}
}

func (g *game) rockEntity(i int) core.Entity {
	r := g.rocks
	return kit.BodyEntity(r, i, kindRock, 0, r.Data[i].look)
}

func (g *game) shipEntity(p *seat) core.Entity {
	return core.Entity{ID: p.Data.id, Kind: kindShip, Owner: p.Player, X: p.X, Y: p.Y, Size: hullOf(p.Data.hull).size, Extra: g.shipExtra(p)}
}

func (g *game) shipExtra(p *seat) uint32 {
	d := &p.Data
	return uint32(d.heading) | uint32(d.hull)<<hullShift | uint32(g.shields(p))<<shieldsShift |
		kit.Flag(d.thrusting, thrustingBit) | kit.Flag(d.hitsTaken > 0 && g.nowMs < d.immuneUntilMs, immuneBit)
}

func (g *game) View(id core.PlayerID, view *core.View) {
	viewer := g.players.Get(id)
	p := g.players.Followed(viewer)
	d, h := &p.Data, hullOf(p.Data.hull)
	thrust, top := g.engine(h)
	view.Box = asm.BoxAround(p.X, p.Y, viewWidth+viewMargin, viewHeight+viewMargin)
	view.Own = kit.AppendOwn(view.Own, lifeOf(viewer), p.Standing,
		d.vx, d.vy, float32(d.heading), thrust, float32(h.turn), top,
		float32(d.hull), float32(g.shields(p)), float32(d.rocksShot),
		float32(max(-g.nowMs, 0)), float32(d.seconds), float32(g.alive), float32(g.lastWreck))
}

func lifeOf(p *seat) kit.Life {
	if p.Data.id == 0 {
		return kit.Spawning
	}
	return p.Life()
}
