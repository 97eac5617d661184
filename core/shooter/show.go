package shooter

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
	"github.com/morula-engine/morula/pool"
)

// The client's protocol.ts has the same numbers, and docs/games.md explains them.
const (
	kindShip uint8 = iota
	kindLaser
	kindBolt
	kindDrone
	kindHunter
	kindGunner
	kindMeteor
)

const (
	effectEnemyHit = core.FirstGameEvent + iota
	effectRivalHit
	effectWreck
	effectSpark
)

// shieldBit is in a ship's Extra.
const shieldBit = 1 << 12

func (g *game) Show() {
	for p := range g.players.All() {
		if p.Alive {
			extra := kit.Flag(g.shielded(p), shieldBit)
			g.scene.Moving.Append(core.Entity{ID: p.Data.id, Kind: kindShip, Owner: p.Player, X: p.X, Y: p.Y, Size: shipSize, Extra: extra})
		}
	}
	e := g.enemies
	for i, data := range e.Data {
		g.scene.Moving.Append(kit.BodyEntity(e, i, data.kind, 0, uint32(data.course)))
	}
	g.showShots(g.lasers, kindLaser)
	g.showShots(g.bolts, kindBolt)
}

func (g *game) showShots(s *pool.Bodies[shot], kind uint8) {
	for i, data := range s.Data {
		g.scene.Moving.Append(kit.BodyEntity(s, i, kind, data.owner, uint32(data.course)))
	}
}

func (g *game) View(id core.PlayerID, view *core.View) {
	viewer := g.players.Get(id)
	life := kit.Spawning
	if viewer.Alive {
		life = kit.Alive
	} else if viewer.Data.watching {
		life = kit.Spectating
	}
	p := g.players.Followed(viewer)
	view.Box = g.field()
	view.Own = kit.AppendOwn(view.Own, life, p.Standing, p.Data.vx, p.Data.vy, g.stride(), float32(max(-g.nowMs, 0)), float32(g.winner))
}
