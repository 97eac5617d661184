package gems

import (
	"math"

	"github.com/morula-engine/morula/core"
)

// saveVersion is raised whenever the fields below change. Earlier versions must still load.
const saveVersion = 1

func (g *game) Save(dst []byte) []byte { return g.codec.Save(dst, saveVersion, g.fields) }

func load(config core.Config, data []byte) (core.Game, error) {
	g := newEmptyGame(config)
	return g, g.codec.Load(data, saveVersion, g.fields)
}

// fields leaves out the tree, which each step builds before it uses it.
func (g *game) fields(c *core.Codec) {
	c.Rand(&g.rand)
	c.Millis(&g.nowMs)
	c.IDs(g.ids)
	alive := 0
	g.players.Fields(c, func(p *seat) {
		if p.Data.fields(c); p.Alive {
			alive++
			c.Check(!p.WantsSpawn(), "a living player waits to spawn")
		}
	})
	core.BodiesField(c, g.bodies, func(p **seat) { g.players.SeatField(c, p) })
	if c.Check(g.bodies.Len() == alive, "a living player has no body") {
		for i, p := range g.bodies.Data {
			c.Check(p.Alive && p.Data.body == i && g.bodies.R[i] >= g.MinSize && g.bodies.R[i] <= g.MaxSize, "a body does not fit its player")
		}
	}
	g.pickupFields(c, &g.gems)
	g.pickupFields(c, &g.traps)
}

func (p *player) fields(c *core.Codec) {
	l, m := &p.life, &p.botState
	c.Int(&p.body, 0, math.MaxInt32)
	c.Float32(-core.MaxPointer, core.MaxPointer, &p.angle, &p.speed, &m.goal, &m.boldness)
	c.Float(&l.score, &l.size)
	c.Millis(&p.movedAtMs, &l.bornMs, &l.diedMs, &m.lookAtMs, &m.spellEndMs)
	core.IntField(c, &l.gems, 0, math.MaxUint32)
	core.IntField(c, &l.meals, 0, math.MaxUint16)
	c.Player(&l.killer)
	c.Bool(&m.hunting, &m.chasing)
}

// pickupFields lists each number once: the missing ones, and then the others in the grid's order.
func (g *game) pickupFields(c *core.Codec, p *pickups) {
	count := len(p.ids)
	var seen []bool
	if c.Loading() {
		seen = make([]bool, count)
	}
	numberField := func(number *int32) {
		if core.IntField(c, number, 0, int32(count-1)); c.Loading() {
			c.Check(!seen[*number], "a pickup is listed twice")
			seen[*number] = true
		}
	}
	placed := func(x, y, _ float32, number int32) {
		numberField(&number)
		c.Float(&x, &y)
		if c.IDWhile(true, &p.ids[number]); c.Loading() {
			g.putOnMap(p, number, x, y)
		}
	}
	c.Float32(0, float32(count), &p.owed)
	core.SliceField(c, &p.missing, count, numberField)
	p.grid.Each(placed) // The grid is empty when loading.
	for c.Loading() && p.grid.Len()+len(p.missing) < count {
		placed(0, 0, 0, 0)
	}
}
