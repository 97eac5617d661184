package tanks

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
	"github.com/morula-engine/morula/pool"
	"github.com/morula-engine/morula/quadtree"
)

// The map is cut into square plots, each with at most one wall. A verge round every plot keeps any
// two walls more than a tank apart, so no place is shut in, and a tank touches one wall at a time.
const (
	plotSize, verge = 360, 52
	wallUnit        = 16
	// maxLayouts keeps a layout's number exact in a float32.
	maxLayouts = 1 << 24
)

type walls struct {
	// layout decides them all, so that a client can work out the whole map for its radar and its prediction.
	layout uint32
	boxes  []asm.Box
	ids    []pool.ID
	tree   *quadtree.Tree
}

func (s *settings) plots() (columns, rows int) {
	return int(s.HalfWidth) * 2 / plotSize, int(s.HalfHeight) * 2 / plotSize
}

// buildWalls lays out the map. The client's walls.ts does the same.
func (g *game) buildWalls(layout uint32) {
	columns, rows := g.plots()
	g.walls = walls{layout: layout, tree: quadtree.New(columns*rows, treeLeafSize, treeDepth)}
	below := func(n int) int {
		layout = layout*1664525 + 1013904223
		return int(layout>>16) * n >> 16
	}
	for plot := range columns * rows {
		if float32(below(256)) >= g.Walls*256 {
			continue
		}
		halfWidth, halfHeight := (5+below(4))*wallUnit, wallUnit
		switch below(5) {
		case 0, 1:
			halfWidth, halfHeight = halfHeight, halfWidth
		case 2:
			halfWidth, halfHeight = (2+below(3))*wallUnit, (2+below(3))*wallUnit
		}
		place := func(index, count, half int) float32 {
			play := plotSize/2 - verge - half
			return float32((2*index+1-count)*plotSize/2 + below(2*play+1) - play)
		}
		x := place(plot%columns, columns, halfWidth)
		g.addWall(x, place(plot/columns, rows, halfHeight), float32(halfWidth), float32(halfHeight))
	}
	g.walls.tree.Build()
}

func (g *game) addWall(x, y, halfWidth, halfHeight float32) {
	w, size := &g.walls, max(halfWidth, halfHeight)
	w.tree.Add(x, y, size, int32(len(w.boxes)))
	w.boxes = append(w.boxes, asm.BoxAround(x, y, halfWidth, halfHeight))
	id := g.ids.Take()
	w.ids = append(w.ids, id)
	g.scene.Place(core.Entity{ID: id, Kind: kindWall, X: x, Y: y, Size: size, Extra: uint32(halfWidth) | uint32(halfHeight)<<16})
}

// wallsNear returns the numbers of the walls that may be within reach of a place. They last until the next query.
func (g *game) wallsNear(x, y, reach float32) []int32 {
	g.found.Truncate(0)
	g.walls.tree.Query(&g.found, asm.BoxAround(x, y, reach, reach))
	return g.found.Tag
}

// wallTouching returns the nearest point of a wall that is less than reach from a place, if there is one.
func (g *game) wallTouching(x, y, reach float32) (wallX, wallY float32, touches bool) {
	for _, number := range g.wallsNear(x, y, reach) {
		b := &g.walls.boxes[number]
		wallX, wallY = core.Clamp(x, b.MinX, b.MaxX), core.Clamp(y, b.MinY, b.MaxY)
		if core.Length(x-wallX, y-wallY) < reach {
			return wallX, wallY, true
		}
	}
	return 0, 0, false
}

// firstWallOn returns when a path meets a wall or leaves the map, or kit.Miss.
func (g *game) firstWallOn(path kit.Path) float32 {
	soonest := float32(kit.Miss)
	if x, y := path.At(1); max(x, -x) > g.HalfWidth || max(y, -y) > g.HalfHeight {
		back := kit.Path{X: x, Y: y, DX: -path.DX, DY: -path.DY}
		soonest = max(1-back.HitsBox(g.area()), 0)
	}
	for _, number := range g.wallsNear(path.BoundingCircle(0)) {
		soonest = min(soonest, path.HitsBox(g.walls.boxes[number]))
	}
	return soonest
}
