package asteroids

import (
	"math"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
)

// saveVersion is raised whenever the fields below change. Earlier versions must still load.
const saveVersion = 1

func (g *game) Save(dst []byte) []byte { return g.codec.Save(dst, saveVersion, g.fields) }

func load(config core.Config, data []byte) (core.Game, error) {
	g := newGame(config).(*game)
	return g, g.codec.Load(data, saveVersion, g.fields)
}

func (g *game) fields(c *core.Codec) {
	c.Rand(&g.rand)
	c.Millis(&g.nowMs, &g.fieldMs)
	c.Check(g.fieldMs >= 0, "the field's age is negative")
	g.end.Fields(c)
	c.Int(&g.launched, 0, math.MaxInt32)
	c.Player(&g.lastWreck)
	c.IDs(g.ids)
	g.players.Fields(c, func(p *seat) {
		c.IDWhile(p.Alive, &p.Data.id)
		if p.Data.fields(c); c.Loading() && p.Alive {
			g.alive++
		}
	})
	core.BodiesField(c, g.rocks, func(r *rock) {
		core.IntField(c, &r.look, 0, math.MaxUint32)
		c.Int(&r.breaks, 0, maxBreaks)
	})
	core.BodiesField(c, g.shots, func(s *shot) {
		g.players.SeatField(c, &s.owner)
		kit.AngleFields(c, &s.course)
		c.Float(&s.leftMs)
	})
}

func (s *ship) fields(c *core.Codec) {
	m := &s.botState
	core.IntField(c, &s.hull, 0, hullCount-1)
	c.Float(&s.vx, &s.vy)
	kit.AngleFields(c, &s.heading, &m.goal)
	c.Bool(&s.thrusting, &m.firing, &m.moving)
	for _, count := range [...]*int{&s.hitsTaken, &s.rocksShot, &s.seconds} {
		c.Int(count, 0, math.MaxInt32)
	}
	c.Millis(&s.immuneUntilMs, &s.diedMs, &m.lookAtMs)
	s.trigger.Fields(c)
	s.autopilot.Fields(c, inputMs)
}
