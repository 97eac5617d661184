package cells

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

// Show lists every cell but the pellets, block by block.
func (g *Game) Show() {
	g.eachBlock(func(b *pool.Block, kind uint8, owner core.PlayerID) {
		if kind == KindEjected || kind == KindDead {
			g.showCrowd(b, kind)
		} else {
			g.showBlock(b, kind, owner)
		}
	})
}

type blockVisitor func(b *pool.Block, kind uint8, owner core.PlayerID)

func (g *Game) eachBlock(visit blockVisitor) {
	g.eachPlayerBlock(visit)
	g.eachCommonBlock(visit)
}

func (g *Game) eachPlayerBlock(visit blockVisitor) {
	for _, s := range g.seats {
		for half := range s.players {
			if p := &s.players[half]; p.Len() > 0 {
				visit(&p.Block, uint8(KindPlayer+half), s.id)
			}
		}
	}
}

func (g *Game) eachCommonBlock(visit blockVisitor) {
	visit(&g.ejected.Block, KindEjected, 0)
	visit(&g.dead.Block, KindDead, 0)
	visit(&g.viruses, KindVirus, 0)
	visit(&g.mothers, KindMother, 0)
}

func (g *Game) showBlock(b *pool.Block, kind uint8, owner core.PlayerID) {
	m := &g.scene.Moving
	x, y, r := g.run(b)
	m.X, m.Y, m.Size = append(m.X, x...), append(m.Y, y...), append(m.Size, r...)
	m.ID = append(m.ID, g.cells.ID[b.Start():b.End()]...)
	m.Kind, m.Owner = appendCopies(m.Kind, kind, len(x)), appendCopies(m.Owner, owner, len(x))
}

// showCrowd leaves out the gaps. A cell's tag is its owner.
func (g *Game) showCrowd(b *pool.Block, kind uint8) {
	m := &g.scene.Moving
	n := len(m.ID)
	g.showBlock(b, kind, 0)
	tags := g.cells.Tag[b.Start():b.End()]
	x, y, r, ids, owners := m.X[n:], m.Y[n:], m.Size[n:], m.ID[n:], m.Owner[n:]
	kept := 0
	for i, id := range ids {
		x[kept], y[kept], r[kept], ids[kept], owners[kept] = x[i], y[i], r[i], id, core.PlayerID(tags[i])
		kept += int(min(id, 1))
	}
	n += kept
	m.X, m.Y, m.Size, m.ID, m.Kind, m.Owner = m.X[:n], m.Y[:n], m.Size[:n], m.ID[:n], m.Kind[:n], m.Owner[:n]
}

func appendCopies[T any](list []T, value T, count int) []T {
	const fewest = 16 // From so many on, doubling by copy is quicker than a loop.
	list = growTo(list, len(list)+count)
	added := list[len(list)-count:]
	for i := range added[:min(count, fewest)] {
		added[i] = value
	}
	for filled := fewest; filled < count; filled *= 2 {
		copy(added[filled:], added[:filled])
	}
	return list
}

// Hash sums up every cell and every player's controls.
func (g *Game) Hash() uint64 {
	var h core.Hash
	c := g.cells
	g.eachBlock(func(b *pool.Block, kind uint8, owner core.PlayerID) {
		h.Add(uint64(kind), uint64(owner))
		for i := b.Start(); i < b.End(); i++ {
			if c.ID[i] != 0 {
				h.Add(uint64(c.ID[i]), uint64(c.Tag[i]))
				h.AddFloats(c.X[i], c.Y[i], c.R[i], c.Age[i], c.DirX[i], c.DirY[i], c.Boost[i])
			}
		}
	})
	for _, p := range g.pellets.bySlot {
		if p.id != 0 {
			h.Add(uint64(p.id))
			h.AddFloats(p.x, p.y, p.r)
		}
	}
	h.Add(uint64(g.round.Phase))
	for _, s := range g.seats {
		random := s.random
		h.Add(uint64(s.id), random.Uint64())
		for half := range s.players {
			p := &s.players[half]
			h.Add(uint64(p.splits), uint64(p.feeds))
			h.AddFloats(p.aimX, p.aimY)
		}
	}
	return uint64(h)
}
