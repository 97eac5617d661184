package cells

import (
	"encoding/binary"
	"slices"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells/internal/solver"
	"github.com/morula-engine/morula/internal/kernel"
	"github.com/morula-engine/morula/pool"
)

// shownBlock is a player's cells, and where they go in the scene.
type shownBlock struct {
	start, count, at int32
	owner            core.PlayerID
	kind             uint8
}

// blocksPerShowTask is how many players' cells one task lists.
const blocksPerShowTask = 128

// Show lists every cell but the pellets, block by block.
func (g *Game) Show() {
	m, t := &g.scene.Moving, &g.threads
	blocks, at := g.shown[:0], len(m.ID)
	for id, s := range g.seats {
		g.prefetchSeatAhead(id)
		for half := range s.players {
			if p := &s.players[half]; p.Len() > 0 {
				blocks = append(blocks, shownBlock{})
				b := &blocks[len(blocks)-1]
				b.start, b.count, b.at, b.owner, b.kind = int32(p.Start()), int32(p.Len()), int32(at), s.id, uint8(KindPlayer+half)
				at += p.Len()
			}
		}
	}
	g.shown, g.shownEnd = blocks, at
	for _, b := range g.commonBlocks() {
		at += b.Len()
	}
	resizeColumns(m, at)
	// The common blocks come last, since only listing them shows how many cells they have.
	if tasks := 1 + (len(blocks)+blocksPerShowTask-1)/blocksPerShowTask; g.isOutOfCache() {
		t.executor.Run(tasks, t.show)
	} else {
		g.showPlayers(blocks)
		g.showCommon()
	}
	resizeColumns(m, g.shownEnd)
	if g.hooks != nil {
		g.hooks.showMarkers(m)
	}
}

func resizeColumns(m *core.Columns, n int) {
	m.X, m.Y, m.Size = setLength(m.X, n), setLength(m.Y, n), setLength(m.Size, n)
	m.ID, m.Kind, m.Owner = setLength(m.ID, n), setLength(m.Kind, n), setLength(m.Owner, n)
}

func setLength[T any](list []T, n int) []T { return growTo(list[:min(n, len(list))], n) }

func (g *Game) showTask(_, task int) {
	if task == 0 {
		g.showCommon()
		return
	}
	blocks := g.shown[(task-1)*blocksPerShowTask:]
	g.showPlayers(blocks[:min(len(blocks), blocksPerShowTask)])
}

// showPlayers copies whole vectors, which takes no calls, wherever a later block of its own will overwrite the excess.
func (g *Game) showPlayers(blocks []shownBlock) {
	if len(blocks) == 0 {
		return
	}
	m, c, last := &g.scene.Moving, g.cells, blocks[len(blocks)-1]
	for i, b := range blocks {
		if i+2 < len(blocks) && g.isOutOfCache() {
			g.prefetchShown(blocks[i+2])
		}
		from, at := int(b.start), int(b.at)
		if b.at+b.count+vector > last.at+last.count {
			g.showRun(from, at, int(b.count), b.kind, b.owner)
			continue
		}
		const everyByte = 0x0101010101010101
		owners := [vector]core.PlayerID{b.owner, b.owner, b.owner, b.owner, b.owner, b.owner, b.owner, b.owner}
		for end := from + int(b.count); from < end; from, at = from+vector, at+vector {
			x, y, r, ids := [vector]float32(c.X[from:]), [vector]float32(c.Y[from:]), [vector]float32(c.R[from:]), [vector]pool.ID(c.ID[from:])
			*(*[vector]float32)(m.X[at:]), *(*[vector]float32)(m.Y[at:]), *(*[vector]float32)(m.Size[at:]) = x, y, r
			*(*[vector]pool.ID)(m.ID[at:]), *(*[vector]core.PlayerID)(m.Owner[at:]) = ids, owners
			binary.LittleEndian.PutUint64(m.Kind[at:], uint64(b.kind)*everyByte)
		}
	}
}

// showCommon lists the blocks that belong to no player from shownEnd on, and moves that to their end.
func (g *Game) showCommon() {
	at := g.showCrowd(&g.ejected.Block, g.shownEnd, KindEjected)
	at = g.showCrowd(&g.dead.Block, at, KindDead)
	if g.isBig() {
		g.showVirusesInMapOrder(at)
	} else {
		g.showRun(g.viruses.Start(), at, g.viruses.Len(), KindVirus, 0)
	}
	at += g.viruses.Len()
	g.showRun(g.mothers.Start(), at, g.mothers.Len(), KindMother, 0)
	g.shownEnd = at + g.mothers.Len()
}

type blockVisitor func(b *solver.Block, kind uint8, owner core.PlayerID)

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

func (g *Game) showRun(from, at, n int, kind uint8, owner core.PlayerID) {
	if n == 0 {
		return
	}
	m, c := &g.scene.Moving, g.cells
	copy(m.X[at:], c.X[from:from+n])
	copy(m.Y[at:], c.Y[from:from+n])
	copy(m.Size[at:], c.R[from:from+n])
	copy(m.ID[at:], c.ID[from:from+n])
	fill(m.Kind[at:at+n], kind)
	fill(m.Owner[at:at+n], owner)
}

// showVirusesInMapOrder lists them band by band. Each view of a big world would otherwise have to test them all.
func (g *Game) showVirusesInMapOrder(at int) {
	const columns, cellsPerSquare = 1 << 16, 32
	m, c, b := &g.scene.Moving, g.cells, &g.viruses
	bands := core.Sqrt(float32(b.Len()) / cellsPerSquare)
	part := func(v, half, parts float32) uint64 { return uint64(core.Clamp((v+half)/(2*half), 0, 1) * parts) }
	order := kernel.WithCapacity(g.shownOrder[:0], 2*g.VirusCount)
	for i := b.Start(); i < b.End(); i++ {
		order = append(order, part(c.Y[i], g.HalfHeight, bands)<<48|part(c.X[i], g.HalfWidth, columns-1)<<32|uint64(i))
	}
	slices.Sort(order)
	for n, key := range order {
		i := uint32(key)
		m.X[at+n], m.Y[at+n], m.Size[at+n], m.ID[at+n] = c.X[i], c.Y[i], c.R[i], c.ID[i]
		m.Kind[at+n], m.Owner[at+n] = KindVirus, 0
	}
	g.shownOrder = order
}

// showCrowd leaves out the gaps, and returns where it ended. A cell's tag is its owner.
func (g *Game) showCrowd(b *solver.Block, at int, kind uint8) (end int) {
	m, c, n := &g.scene.Moving, g.cells, b.Len()
	ids, tags := c.ID[b.Start():][:n], c.Tag[b.Start():][:n]
	toIDs, owners, kept := m.ID[at:][:n], m.Owner[at:][:n], 0
	for i, id := range ids {
		toIDs[kept], owners[kept] = id, core.PlayerID(tags[i])
		kept += boolToInt(id != 0)
	}
	x, y, r := c.X[b.Start():][:n], c.Y[b.Start():][:n], c.R[b.Start():][:n]
	toX, toY, toR := m.X[at:][:n], m.Y[at:][:n], m.Size[at:][:n]
	kept = 0
	for i, id := range ids {
		toX[kept], toY[kept], toR[kept] = x[i], y[i], r[i]
		kept += boolToInt(id != 0)
	}
	fill(m.Kind[at:at+kept], kind)
	return at + kept
}

func fill[T any](list []T, value T) {
	const fewest = 16 // From so many on, doubling by copy is quicker than a loop.
	for i := range list[:min(len(list), fewest)] {
		list[i] = value
	}
	for filled := fewest; filled < len(list); filled *= 2 {
		copy(list[filled:], list[:filled])
	}
}

// Hash returns a hash of every cell and every player's controls.
func (g *Game) Hash() uint64 {
	var h core.Hash
	c := g.cells
	g.eachBlock(func(b *solver.Block, kind uint8, owner core.PlayerID) {
		h.Add(uint64(kind), uint64(owner))
		for i := b.Start(); i < b.End(); i++ {
			if c.ID[i] != 0 {
				h.Add(uint64(c.ID[i]), uint64(c.Tag[i]))
				h.AddFloats(c.X[i], c.Y[i], c.R[i], c.Age[i], c.DirX[i], c.DirY[i], c.Boost[i])
			}
		}
	})
	g.pellets.each(func(slot int, x, y, r float32) {
		h.Add(uint64(g.pellets.bySlot[slot].id))
		h.AddFloats(x, y, r)
	})
	h.Add(uint64(g.round.Phase))
	for _, s := range g.seats {
		h.Add(uint64(s.id), s.random.Peek())
		for half := range s.players {
			p := &s.players[half]
			h.Add(uint64(p.splits), uint64(p.feeds))
			h.AddFloats(p.aimX, p.aimY)
		}
	}
	if g.hooks != nil {
		return g.hooks.extendHash(h)
	}
	return uint64(h)
}
