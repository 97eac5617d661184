package shooter

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
	"github.com/morula-engine/morula/pool"
)

type seat = kit.Seat[ship]

type ship struct {
	// id is 0 until the first launch.
	id pool.ID
	// The velocity is in units an input.
	vx, vy float32
	// fromX and fromY are where the last step left it.
	fromX, fromY              float32
	shieldUntilMs, launchAtMs float64
	// watching is set for a person who has chosen to watch.
	watching bool

	trigger   kit.Trigger
	autopilot kit.Autopilot
	botState  botState
}

const (
	shipSize = 20
	// grip is the share of the way to the wanted velocity that one input goes.
	grip = 0.25
	// Ships start this far from the left edge, in lanes.
	startGap, lanes = 110, 6
)

// launchShips seats the bots that the match lacks, and brings in all who are due.
func (g *game) launchShips() {
	if !g.end.Decided() {
		g.players.FillWithBots(g.Fill, g.scene)
	}
	order := 0
	for p := range g.players.All() {
		d := &p.Data
		if !p.Alive && !d.watching && (d.id == 0 || g.nowMs >= d.launchAtMs) {
			// From the middle outward: 0.5, -0.5, 1.5 and so on.
			lane := float32((float32(order%lanes/2) + 0.5) * float32(1-order%2*2))
			p.Spawn(startGap-g.HalfWidth, lane*g.HalfHeight/(lanes/2+0.5))
			d.id, d.vx, d.vy, d.shieldUntilMs = g.ids.Take(), 0, 0, g.nowMs+g.ShieldMs
		}
		d.fromX, d.fromY = p.X, p.Y
		order++
	}
}

// withdraw takes a ship off the field for a while, if it is on it.
func (g *game) withdraw(p *seat) {
	if p.Alive {
		g.ids.Release(p.Data.id)
		p.Alive, p.Data.launchAtMs = false, g.nowMs+g.RespawnMs
	}
}

// stride is the distance that one input covers at full speed.
func (g *game) stride() float32 { return float32(g.ShipSpeed * (inputMs / 1000.0)) }

func (g *game) applyInput(p *seat, in core.Input) {
	g.fly(p, in.Held)
	if g.inPlay() && p.Data.trigger.Pull(in, g.nowMs, g.ReloadMs) {
		kit.Launch(g.lasers, p.X+shipSize, p.Y, laserSize, 0, g.LaserSpeed, shot{owner: p.Player})
	}
}

// fly moves a ship by one input. The client's motion.ts does the same, to the same bits.
func (g *game) fly(p *seat, held uint8) {
	d, stride := &p.Data, g.stride()
	x, y := kit.Direction(held)
	p.X, d.vx = glide(p.X, d.vx, float32(x*stride), g.HalfWidth-shipSize)
	p.Y, d.vy = glide(p.Y, d.vy, float32(y*stride), g.HalfHeight-shipSize)
}

// minSpeed ends a glide, which would otherwise shrink into the slow arithmetic of denormal numbers.
const minSpeed = 1.0 / 64

func glide(at, velocity, wanted, edge float32) (float32, float32) {
	velocity += float32((wanted - velocity) * grip)
	if velocity > -minSpeed && velocity < minSpeed {
		velocity = 0
	}
	return core.Clamp(at+velocity, -edge, edge), velocity
}

// flyShips makes the inputs of bots and of people who send no input.
func (g *game) flyShips(dtMs float64) {
	for p := range g.players.All() {
		for due := p.Data.autopilot.Due(dtMs, inputMs); due > 0 && p.Alive; due-- {
			g.applyInput(p, core.Input{Held: g.botKeys(p)})
		}
	}
}

// pathOf returns the way that a ship has come since the last step.
func pathOf(p *seat) kit.Path {
	d := &p.Data
	return kit.Path{X: d.fromX, Y: d.fromY, DX: p.X - d.fromX, DY: p.Y - d.fromY}
}

func (g *game) shielded(p *seat) bool { return g.nowMs < p.Data.shieldUntilMs }
