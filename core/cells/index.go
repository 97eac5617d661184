package cells

import "github.com/morula-engine/morula/pool"

// A query's tag is a group and a cell's place in it: the slot for a pellet, else
// the place in its block. Each of Game.playing is a group.
const (
	pelletGroup = iota
	virusGroup
	motherGroup
	ejectedGroup
	deadGroup
	firstPlayerGroup
)

func tagOf(group, place int) int32 { return int32(group*pool.MaxSlots + place) }

func groupOf(tag int32) int { return int(uint32(tag) / pool.MaxSlots) }

func placeOf(tag int32) int { return int(uint32(tag) % pool.MaxSlots) }

func (g *Game) listPlayers() {
	g.playing, g.playerCells = g.playing[:0], 0
	for _, s := range g.seats {
		for i := range s.players {
			if p := &s.players[i]; p.Len() > 0 {
				g.playing = append(g.playing, p)
				g.playerCells += p.Len()
			}
		}
	}
}

// buildTree indexes whole players, not their cells: a player's cells keep
// together, and its block is searched faster by a kernel than by a tree.
func (g *Game) buildTree() {
	g.tree.Clear()
	for i, p := range g.playing {
		if b := p.box; p.Len() > 0 {
			reach := float32(max(b.MaxX-b.MinX, b.MaxY-b.MinY)/2) + 1
			g.tree.Add((b.MinX+b.MaxX)/2, (b.MinY+b.MaxY)/2, reach, tagOf(firstPlayerGroup+i, 0))
		}
	}
	g.indexCells(virusGroup, &g.viruses)
	g.indexCells(motherGroup, &g.mothers)
	g.indexCells(deadGroup, &g.dead.Block)
	g.tree.Build()
}

func (g *Game) indexCells(group int, b *pool.Block) {
	x, y, r := g.run(b)
	for i := range x {
		if !isGone(r[i]) {
			g.tree.Add(x[i], y[i], r[i], tagOf(group, i))
		}
	}
}
