package asteroids

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
	"github.com/morula-engine/morula/pool"
)

type seat = kit.Seat[ship]

type ship struct {
	// id is 0 until the ship is launched.
	id   pool.ID
	hull uint8
	// The velocity is in units an input.
	vx, vy    float32
	heading   kit.Angle
	thrusting bool

	hitsTaken, rocksShot, seconds int
	immuneUntilMs, diedMs         float64

	trigger   kit.Trigger
	autopilot kit.Autopilot
	botState  botState
}

const (
	// drag is the share of its speed that a ship keeps each input, and bounce what it keeps at the field's edge.
	drag, bounce = 0.994, 0.5
	// thrustShare is the share of its top speed that the Arrow gains each input.
	thrustShare = 0.018

	immuneMs = 1500
	// wreckViewMs is for how long the camera stays on a wreck.
	wreckViewMs = 2500

	// Ships start on a ring, facing out. Each is the golden angle on from the last, which spreads any number of them.
	ringRadius, ringStep = 130, 1565
)

// launchShips brings in those who have joined and, at the start, the bots.
func (g *game) launchShips() {
	if g.launched == 0 {
		g.players.FillWithBots(g.Fill, g.scene)
	}
	for p := range g.players.All() {
		d := &p.Data
		if d.id != 0 || g.end.Decided() {
			continue
		}
		d.id, d.heading = g.ids.Take(), kit.Angle(g.launched*ringStep).Plus(-kit.FullTurn/4)
		x, y := d.heading.Vector()
		p.Spawn(x*ringRadius, y*ringRadius)
		if p.Bot {
			d.hull = uint8(p.Rand.Below(hullCount))
		}
		g.launched++
		g.alive++
	}
}

// engine returns what a hull gains each input under thrust, and its top speed, in units an input.
func (g *game) engine(h hull) (thrust, top float32) {
	stride := float32(g.ShipSpeed * (inputMs / 1000.0))
	return float32(stride * thrustShare * h.thrust), float32(stride * h.speed)
}

func (g *game) applyInput(p *seat, in core.Input) {
	h := hullOf(p.Data.hull)
	g.fly(p, h, in.Held)
	if p.Data.trigger.Pull(in, g.nowMs, float64(g.ReloadMs*h.reload)) {
		g.fire(p, h)
	}
	g.crash(p)
}

// fly moves a ship by one input. The client's motion.ts does the same, to the same bits.
func (g *game) fly(p *seat, h hull, held uint8) {
	d := &p.Data
	thrust, top := g.engine(h)
	d.heading = d.heading.Plus(h.turn * kit.Axis(held, kit.KeyLeft, kit.KeyRight))
	d.vx, d.vy = float32(d.vx*drag), float32(d.vy*drag)
	if d.thrusting = held&kit.KeyUp != 0; d.thrusting {
		x, y := d.heading.Vector()
		d.vx, d.vy = d.vx+float32(x*thrust), d.vy+float32(y*thrust)
	}
	if speed := core.Length(d.vx, d.vy); speed > top {
		d.vx, d.vy = float32(d.vx*(top/speed)), float32(d.vy*(top/speed))
	}
	p.X, d.vx = rebound(p.X+d.vx, d.vx, g.HalfWidth)
	p.Y, d.vy = rebound(p.Y+d.vy, d.vy, g.HalfHeight)
}

func rebound(at, velocity, edge float32) (float32, float32) {
	if at < -edge || at > edge {
		return core.Clamp(at, -edge, edge), velocity * -bounce
	}
	return at, velocity
}

// flyShips does what inputs do not: it flies bots and people who send no input, and finds rocks that drift into a ship.
func (g *game) flyShips(dtMs float64) {
	for p := range g.players.All() {
		d := &p.Data
		for due := d.autopilot.Due(dtMs, inputMs); due > 0 && p.Alive; due-- {
			g.applyInput(p, core.Input{Held: g.botKeys(p)})
		}
		if p.Alive {
			g.crash(p)
		}
		if p.Alive && g.nowMs >= float64(1000*(d.seconds+1)) {
			d.seconds++
			p.Score += float32(g.SurvivalScore)
		}
		if p.Life() == kit.Dead && g.nowMs >= d.diedMs+wreckViewMs && g.alive > 0 {
			p.Spectate(0)
		}
	}
}

func (g *game) shields(p *seat) int {
	return max(g.Shields+hullOf(p.Data.hull).shields-p.Data.hitsTaken, 0)
}

// crash costs a ship a shield, or its life, if it touches a rock.
func (g *game) crash(p *seat) {
	if g.nowMs < p.Data.immuneUntilMs {
		return
	}
	e, r := g.shipEntity(p), g.rocks
	for _, i := range g.hits[:asm.Overlap(g.hits, 0, r.X, r.Y, r.R, e.X, e.Y, e.Size)] {
		if !g.outlines.place(g.shipShape, e).Overlaps(g.rockShape(int(i))) {
			continue
		}
		g.shatter(int(i), 0)
		if g.shields(p) == 0 {
			g.wreck(p)
			return
		}
		p.Data.hitsTaken++
		p.Data.immuneUntilMs = g.nowMs + immuneMs
		g.scene.Emit(core.Event{Kind: effectShield, Player: p.Player, X: p.X, Y: p.Y})
		return
	}
}

func (g *game) wreck(p *seat) {
	g.scene.Emit(core.Event{Kind: effectWreck, Player: p.Player, X: p.X, Y: p.Y})
	if g.DeathMessage != "" {
		g.scene.Emit(core.Event{Kind: core.EventNotice, Player: p.Player, Text: g.DeathMessage})
	}
	g.lastWreck, p.Data.diedMs = p.Player, g.nowMs
	g.retire(p)
}

// retire takes a ship off the field, with its shots, so that its score is final.
func (g *game) retire(p *seat) {
	p.DieKeepingScore(g.scene, 0)
	g.ids.Release(p.Data.id)
	g.alive--
	g.shots.RemoveFunc(func(s *shot) bool { return s.owner == p })
}
