package tanks

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
)

// The client's protocol.ts has the same numbers, and docs/games.md explains them.
const (
	kindTank uint8 = iota
	kindBullet
	kindWall
	kindTrack
)

const (
	effectSpark = core.FirstGameEvent + iota
	effectHit
	effectKill
)

const (
	// A tank's Extra has its heading, its turret, its health in fullHealth parts, and two flags.
	angleBits, healthShift, fullHealth = 12, 24, 63
	boostingBit, shieldBit             = 1 << 30, 1 << 31

	screenUnit = 16
	// A client that has not given its screen's size gets one of 1280 by 720.
	defaultScreen = 1280/screenUnit<<8 | 720/screenUnit
	minScreen     = 320
	// viewMargin is sent beyond the screen, since a predicted camera runs ahead of the server's.
	viewMargin = 64
	// mapShare is the most of the map's width, or height, that any view has.
	mapShare = 0.8
)

func (g *game) Show() {
	for p := range g.players.All() {
		if !p.Alive {
			continue
		}
		d := &p.Data
		health := uint32(math.Ceil(float64(d.health / g.Health * fullHealth)))
		extra := uint32(d.heading) | uint32(d.turret)<<angleBits | health<<healthShift |
			kit.Flag(d.boosting, boostingBit) | kit.Flag(g.nowMs < d.shieldUntilMs, shieldBit)
		g.scene.Moving.Append(core.Entity{ID: d.id, Kind: kindTank, Owner: p.Player, X: p.X, Y: p.Y, Size: tankSize, Extra: extra})
	}
	b := g.bullets
	for i, data := range b.Data {
		g.scene.Moving.Append(kit.BodyEntity(b, i, kindBullet, data.owner.Player, uint32(data.course)))
	}
}

func (g *game) View(id core.PlayerID, view *core.View) {
	viewer := g.players.Get(id)
	screen := viewer.Data.screen
	if screen == 0 {
		screen = defaultScreen
	}
	p := g.players.Followed(viewer)
	d, e := &p.Data, g.engine()
	view.Box = asm.BoxAround(p.X, p.Y, reachOf(screen>>8, g.ViewWidth, g.HalfWidth), reachOf(screen&0xff, g.ViewHeight, g.HalfHeight))
	view.Own = kit.AppendOwn(view.Own, viewer.Life(), p.Standing,
		d.speed, float32(d.heading), d.fuel, e.stride, e.boostStride, e.drain, e.refill, float32(g.walls.layout),
		max(d.health, 0), d.ammo, float32(d.killer), float32(g.clock()))
}

// reachOf returns how far from its centre a view reaches, along one side of a screen.
func reachOf(side uint16, limit, halfMap float32) float32 {
	return min(float32(core.Clamp(float32(side*screenUnit), minScreen, limit)/2)+viewMargin, halfMap*mapShare)
}
