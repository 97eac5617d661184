package main

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
)

// client/game.js has the same numbers.
const (
	kindShip, kindStar = 0, 1
	actionDash         = core.FirstGameAction
	// A ship's Extra holds its heading in the low 12 bits, and this bit while it thrusts.
	extraThrust = 1 << 12
)

const (
	effectStar = core.FirstGameEvent + iota
	effectBump
	effectDash
	effectFall
)

const viewHalfWidth, viewHalfHeight = 720, 560

// Show lists everything. The server works out what each viewer lacks.
func (g *game) Show() {
	for _, star := range g.stars {
		star.Kind, star.Size = kindStar, starSize
		g.scene.Moving.Append(star)
	}
	for p := range g.All() {
		if p.Alive {
			extra := uint32(p.Data.heading.Plus(0)) | kit.Flag(p.Data.held != 0, extraThrust)
			g.scene.Moving.Append(core.Entity{ID: p.Data.id, Kind: kindShip, Owner: p.Player, X: p.X, Y: p.Y, Size: shipSize, Extra: extra})
		}
	}
}

// View says what one person sees, and packs what only they are told.
func (g *game) View(id core.PlayerID, view *core.View) {
	viewer := g.Get(id)
	p := g.Followed(viewer)
	view.Box = asm.BoxAround(p.X, p.Y, viewHalfWidth, viewHalfHeight)
	dashCharge := core.Clamp(float32(1-(p.Data.dashAtMs-g.nowMs)/g.DashReload), 0, 1)
	view.Own = kit.AppendOwn(view.Own, viewer.Life(), p.Standing, dashCharge, p.Data.lastScore, float32(p.Data.rival))
}
