package shooter

import (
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
	c.Millis(&g.nowMs)
	c.Player(&g.winner)
	g.end.Fields(c)
	c.Float32(0, 1, &g.owedEnemies, &g.owedMeteors)
	c.IDs(g.ids)
	g.players.Fields(c, func(p *seat) {
		d, m := &p.Data, &p.Data.botState
		c.IDWhile(p.Alive, &d.id)
		c.Float(&d.vx, &d.vy, &d.fromX, &d.fromY, &m.goalX, &m.goalY)
		c.Millis(&d.shieldUntilMs, &d.launchAtMs, &m.lookAtMs)
		c.Bool(&d.watching, &m.firing)
		d.trigger.Fields(c)
		d.autopilot.Fields(c, inputMs)
	})
	core.BodiesField(c, g.enemies, func(e *enemy) {
		core.IntField(c, &e.kind, kindDrone, kindMeteor)
		kit.AngleFields(c, &e.course, &e.sway)
		c.Float(&e.reloadMs)
	})
	core.BodiesField(c, g.lasers, func(s *shot) {
		c.Player(&s.owner)
		c.Check(g.players.Get(s.owner) != nil, "a laser has no owner")
		kit.AngleFields(c, &s.course)
	})
	core.BodiesField(c, g.bolts, func(s *shot) { kit.AngleFields(c, &s.course) })
}
