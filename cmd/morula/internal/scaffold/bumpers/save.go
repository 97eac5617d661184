package main

import (
	"math"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
)

// Raise saveVersion when fields changes, and list a new field only if c.Version() is high enough to have it.
const saveVersion = 1

// Save and load let a world outlive a restart, an upgrade or a crash.
func (g *game) Save(dst []byte) []byte { return g.codec.Save(dst, saveVersion, g.fields) }

func load(config core.Config, data []byte) (core.Game, error) {
	g := newEmptyGame(config)
	return g, g.codec.Load(data, saveVersion, g.fields)
}

// fields lists all that decides the world's future, for both saving and loading.
func (g *game) fields(c *core.Codec) {
	c.Rand(&g.random)
	c.Millis(&g.nowMs)
	g.clock.Fields(c, stepMs)
	c.IDs(g.ids)
	for i := range g.stars {
		c.IDWhile(true, &g.stars[i].ID)
		c.Float(&g.stars[i].X, &g.stars[i].Y)
	}
	g.Fields(c, func(p *seat) {
		s := &p.Data
		c.Check(!p.Alive || !p.WantsSpawn(), "a living player waits to spawn")
		c.IDWhile(p.Alive, &s.id)
		c.Float(&s.vx, &s.vy, &s.lastScore)
		kit.AngleFields(c, &s.heading)
		core.IntField(c, &s.held, 0, math.MaxUint8)
		c.Millis(&s.dashAtMs, &s.bumpedAtMs)
		c.Player(&s.rival)
	})
}
