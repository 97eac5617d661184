package tanks

import (
	"cmp"
	"math"
	"slices"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
)

// saveVersion is raised whenever the fields below change. Earlier versions must still load.
const saveVersion = 1

func (g *game) Save(dst []byte) []byte { return g.codec.Save(dst, saveVersion, g.fields) }

func load(config core.Config, data []byte) (core.Game, error) {
	g := newGame(config).(*game) // The seed gives it the same walls.
	return g, g.codec.Load(data, saveVersion, g.fields)
}

func (g *game) fields(c *core.Codec) {
	c.Millis(&g.nowMs)
	c.IDs(g.ids)
	layout := g.walls.layout
	core.IntField(c, &layout, g.walls.layout, g.walls.layout)
	for _, built := range g.walls.ids {
		id := built
		c.ID(&id)
		c.Check(id == built, "it has other walls")
	}
	g.players.Fields(c, func(p *seat) {
		c.Check(!p.Alive || !p.WantsSpawn(), "a living tank waits to spawn")
		c.IDWhile(p.Alive, &p.Data.id)
		p.Data.fields(c)
	})
	core.BodiesField(c, g.bullets, func(b *bullet) {
		g.players.SeatField(c, &b.owner)
		kit.AngleFields(c, &b.course)
		c.Float(&b.leftMs)
	})
	g.trackFields(c)
	g.moverFields(c)
}

func (t *tank) fields(c *core.Codec) {
	m := &t.botState
	core.IntField(c, &t.screen, 0, math.MaxUint16)
	core.IntField(c, &m.side, -1, 1)
	kit.AngleFields(c, &t.heading, &t.turret, &m.course, &m.aim)
	c.Float(&t.speed, &t.fuel, &t.health, &t.ammo, &t.indexedX, &t.indexedY, &t.trackX, &t.trackY)
	c.Millis(&t.searchedMs, &t.shieldUntilMs, &t.repairAtMs, &m.lookAtMs)
	c.Bool(&t.boosting, &m.firing, &m.boosting)
	c.Player(&t.killer)
	t.trigger.Fields(c)
	t.autopilot.Fields(c, inputMs)
}

// trackFields lists the tracks in the grid's order, each with its rank from the oldest.
func (g *game) trackFields(c *core.Codec) {
	ring := g.tracks.ring
	c.Int(&g.tracks.first, 0, len(ring)-1)
	count := c.Len(g.tracks.grid.Len(), len(ring))
	list := func(_, _, _ float32, tag int32) {
		rank := (int(tag) - g.tracks.first + len(ring)) % len(ring)
		c.Int(&rank, 0, count-1)
		place := (g.tracks.first + rank) % len(ring)
		t := &ring[place]
		c.Check(t.id == 0, "a track is listed twice")
		c.IDWhile(true, &t.id)
		c.Player(&t.owner)
		c.Float(&t.x, &t.y)
		kit.AngleFields(c, &t.heading)
		if c.Millis(&t.laidMs); c.Loading() {
			g.placeTrack(place)
		}
	}
	g.tracks.grid.Each(list) // The grid is empty when loading.
	for c.Loading() && g.tracks.grid.Len() < count {
		list(0, 0, 0, 0)
	}
}

// moverFields lists the index as the last step left it. It cannot be built again from the
// tanks and bullets, which inputs and leaves may have changed since.
func (g *game) moverFields(c *core.Codec) {
	type mover struct {
		x, y, r float32
		tag     int32
	}
	c.Float32(0, core.MaxFloat, &g.drift)
	indexed, players := g.movers.Circles(), g.Seats+g.Bots
	var loaded []mover
	for i := range c.Len(indexed.Len(), players*(1+bulletsPerTank)) {
		var m mover
		if i < indexed.Len() {
			m = mover{indexed.X[i], indexed.Y[i], indexed.R[i], indexed.Tag[i]}
		}
		c.Float(&m.x, &m.y, &m.r)
		if core.IntField(c, &m.tag, int32(-players*bulletsPerTank), int32(players*max(g.Teams, 1))); c.Loading() {
			loaded = append(loaded, m)
		}
	}
	if !c.Loading() {
		return
	}
	// A tree's shape depends on the order of adding, which in indexMovers is tanks by id and then bullets by index.
	slices.SortFunc(loaded, func(a, b mover) int {
		if a.tag < 0 || b.tag < 0 {
			return cmp.Compare(b.tag, a.tag)
		}
		return cmp.Compare(a.tag, b.tag)
	})
	for _, m := range loaded {
		g.movers.Add(m.x, m.y, m.r, m.tag)
	}
	g.movers.Build()
}
