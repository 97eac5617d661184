package shooter

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/internal/own"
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
			extra := own.Flag(g.shielded(p), shieldBit)
			g.scene.Moving.Append(core.Entity{ID: p.Data.id, Kind: kindShip, Owner: p.Player, X: p.X, Y: p.Y, Size: shipSize, Extra: extra})
		}
	}
	e := g.enemies
	for i, data := range e.Data {
		g.scene.Moving.Append(core.Entity{ID: e.ID[i], Kind: data.kind, X: e.X[i], Y: e.Y[i], Size: e.R[i], Extra: uint32(data.course)})
	}
	g.showShots(g.lasers, kindLaser)
	g.showShots(g.bolts, kindBolt)
}

func (g *game) showShots(s *pool.Bodies[shot], kind uint8) {
	for i, data := range s.Data {
		g.scene.Moving.Append(core.Entity{ID: s.ID[i], Kind: kind, Owner: data.owner, X: s.X[i], Y: s.Y[i], Size: s.R[i], Extra: uint32(data.course)})
	}
}

func (g *game) View(id core.PlayerID, view *core.View) {
	viewer := g.players.Get(id)
	life := own.Spawning
	if viewer.Alive {
		life = own.Alive
	} else if viewer.Data.benched {
		life = own.Spectating
	}
	p := g.players.Followed(viewer)
	view.Box = g.field()
	view.Own = own.Append(view.Own, life, p.Standing, p.Data.vx, p.Data.vy, g.stride(), float32(max(-g.nowMs, 0)), float32(g.winner))
}
