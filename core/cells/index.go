package cells

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core/cells/internal/solver"
	"github.com/morula-engine/morula/pool"
	"github.com/morula-engine/morula/quadtree"
)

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

// There are many players, and few other groups, which may be big. So a tag is split in one of two ways.
const (
	commonPlaces   = 2 * pool.MaxSlots
	firstPlayerTag = firstPlayerGroup * commonPlaces
)

func tagOf(group, place int) int32 {
	if group < firstPlayerGroup {
		return int32(group*commonPlaces + place)
	}
	return int32(firstPlayerTag + (group-firstPlayerGroup)*maxOwnCells + place)
}

func groupOf(tag int32) int {
	if uint32(tag) < firstPlayerTag {
		return int(uint32(tag) / commonPlaces)
	}
	return firstPlayerGroup + int((uint32(tag)-firstPlayerTag)/maxOwnCells)
}

func placeOf(tag int32) int {
	if uint32(tag) < firstPlayerTag {
		return int(uint32(tag) % commonPlaces)
	}
	return int(uint32(tag) % maxOwnCells)
}

// listPlayers makes a step's lists of players in one pass over the seats, and cuts those who play into chunks.
func (g *Game) listPlayers() {
	playing, acting, waiting, chunks := g.playing[:0], g.acting[:0], g.waiting[:0], g.threads.chunks[:0]
	chunkCells, cells, first, firstCell := g.chunkCells(), 0, 0, 0
	for id, s := range g.seats {
		g.prefetchSeatAhead(id)
		for i := range s.players {
			switch p := &s.players[i]; {
			case p.Len() > 0:
				playing, cells = append(playing, p), cells+p.Len()
				if p.feedHeld || p.splits|p.feeds != 0 {
					acting = append(acting, p)
				}
			case p.wantsSpawn:
				waiting = append(waiting, p)
			}
		}
		if cells-firstCell >= chunkCells || len(playing)-first >= maxChunkPlayers {
			chunks, first, firstCell = append(chunks, chunk{first: first}), len(playing), cells
		}
	}
	if first < len(playing) {
		chunks = append(chunks, chunk{first: first})
	}
	g.noted = resize(g.noted, len(playing))
	for i, end := len(chunks)-1, len(playing); i >= 0; i-- {
		c := &chunks[i]
		c.players, c.noted, end = playing[c.first:end], g.noted[c.first:c.first:end], c.first
	}
	g.playing, g.acting, g.waiting, g.threads.chunks, g.playerCells = playing, acting, waiting, chunks, cells
}

// bodies indexes a square around each of Game.playing, and each virus, mother cell and dead cell. It has whole
// players, not their cells: a player's cells keep together, and a kernel searches its block faster than an index would.
type bodies struct {
	loose quadtree.Loose
	// tree has the same bodies once treeBuilt is set. Its order decides between bodies where the
	// order matters, which is rare enough that most steps do without it.
	tree      quadtree.Tree
	treeBuilt bool
	// scans counts the queries that findBodies has made.
	scans int
}

// maxScans is how many queries of unsorted bodies take as long as sorting them.
const maxScans = 32

// listBodies notes where the bodies are now, for the queries that follow.
func (g *Game) listBodies() {
	b := &g.work.bodies
	b.loose.Clear()
	b.treeBuilt, b.scans = false, 0
	list := &b.loose.Added
	list.Reserve(len(g.playing) + g.viruses.Len() + g.mothers.Len() + g.dead.Len())
	list.Truncate(len(g.playing))
	g.forChunks((*Game).listSquares)
	g.listBlock(list, virusGroup, &g.viruses)
	g.listBlock(list, motherGroup, &g.mothers)
	g.listBlock(list, deadGroup, &g.dead.Block)
}

func (g *Game) listSquares(c *chunk, _ *scratch) {
	list, n := &g.work.bodies.loose.Added, len(c.players)
	x, y, r, tags := list.X[c.first:][:n], list.Y[c.first:][:n], list.R[c.first:][:n], list.Tag[c.first:][:n]
	for i, p := range c.players {
		box := &p.box
		x[i], y[i], tags[i] = (box.MinX+box.MaxX)/2, (box.MinY+box.MaxY)/2, tagOf(firstPlayerGroup+c.first+i, 0)
		if r[i] = float32(max(box.MaxX-box.MinX, box.MaxY-box.MinY)/2) + 1; p.Len() == 0 {
			x[i], r[i] = notANumber(), notANumber()
		}
	}
}

func (g *Game) listBlock(list *asm.Circles, group int, b *solver.Block) {
	if b.Len() == 0 {
		return
	}
	x, y, r := g.circlesOf(b)
	list.X, list.Y, list.R = append(list.X, x...), append(list.Y, y...), append(list.R, r...)
	tags, first := list.Tag[len(list.Tag):len(list.X)], tagOf(group, 0)
	for place := range tags {
		tags[place] = first + int32(place)
	}
	list.Tag = list.Tag[:len(list.X)]
}

// findBodies appends the bodies that touch box, in an order that must not matter. It is for one thread.
func (g *Game) findBodies(found *asm.Circles, box asm.Box) {
	b := &g.work.bodies
	if b.scans++; b.scans == maxScans {
		b.loose.Build(g.area)
	}
	b.loose.Query(found, box)
}

// sortBodies lets threads query the loose grid side by side.
func (g *Game) sortBodies() {
	g.work.bodies.loose.Build(g.area)
	g.work.bodies.scans = maxScans
}

// findBodiesInOrder is findBodies in the order of the tree. A big world has no need of that order, and keeps to the loose grid's.
func (g *Game) findBodiesInOrder(found *asm.Circles, box asm.Box) {
	if g.isBig() {
		g.findBodies(found, box)
		return
	}
	b := &g.work.bodies
	if !b.treeBuilt {
		b.tree.Reset(g.LeafSize, g.TreeDepth)
		b.tree.AddAll(&b.loose.Added)
		b.tree.Build()
		b.treeBuilt = true
	}
	b.tree.Query(found, box)
}
