package asteroids

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
)

type rock struct {
	// look is the entity's Extra.
	look uint32
	// breaks counts the times that it has come from a bigger one.
	breaks int
}

const (
	minRockSize, maxRockSize = 52, 74
	// A rock breaks into fragments, each a share of its size and faster, and those break once more.
	fragments, fragmentShare, fragmentHaste, maxBreaks = 2, 0.58, 1.3, 2
	// fastestRock, in units a second, moves less than the least fragment's radius in a slice.
	fastestRock = 600

	// shipGap keeps a new rock far enough from ships to be seen and avoided.
	shipGap = 200
	// outskirts is how far beyond the edge rocks leave and come back, so that none appears on top of a ship.
	outskirts = 150
	// emptyHaste ages the field faster once only bots fly, so that people do not wait long for the end.
	emptyHaste = 12
)

// spawnRocks ages the field and adds the rocks that it lacks, until one finds no place.
func (g *game) spawnRocks(dtMs float64) {
	if g.nowMs > 0 {
		if !g.personFlies() {
			dtMs = float64(dtMs * emptyHaste)
		}
		g.fieldMs += dtMs
	}
	seconds := float32(g.fieldMs / 1000)
	wanted := min(float32(g.Rocks)+float32(g.RockGrowth*seconds), float32(g.RockLimit))
	for g.rocks.Len() < int(wanted) {
		size := g.rand.Between(minRockSize, maxRockSize)
		x, y, found := g.freePlace(size)
		if !found {
			return
		}
		speed := float32((g.RockSpeed + float32(g.RockHaste*seconds)) * g.rand.Between(0.6, 1.4))
		g.addRock(x, y, size, kit.Angle(g.rand.Below(kit.FullTurn)), speed, 0)
	}
}

func (g *game) personFlies() bool {
	for p := range g.players.All() {
		if p.Alive && !p.Bot {
			return true
		}
	}
	return false
}

func (g *game) freePlace(size float32) (x, y float32, found bool) {
	r := g.rocks
	for range g.RockTries {
		x, y = g.rand.Between(-g.HalfWidth, g.HalfWidth), g.rand.Between(-g.HalfHeight, g.HalfHeight)
		if asm.Overlap(g.hits, 0, r.X, r.Y, r.R, x, y, size+g.RockGap) == 0 && !g.nearShip(x, y, size+shipGap) {
			return x, y, true
		}
	}
	return 0, 0, false
}

func (g *game) nearShip(x, y, reach float32) bool {
	for p := range g.players.All() {
		if p.Alive && core.Length(p.X-x, p.Y-y) < reach {
			return true
		}
	}
	return false
}

func (g *game) addRock(x, y, size float32, course kit.Angle, speed float32, breaks int) {
	spin := int8((g.rand.Below(61) - 30) * (breaks + 1))
	look := uint32(g.rand.Below(rockShapes)) | uint32(uint8(spin))<<spinShift
	kit.Launch(g.rocks, x, y, size, course, min(speed, fastestRock), rock{look, breaks})
}

// driftRocks moves the rocks. One that leaves the field comes back on the far side.
func (g *game) driftRocks(dtMs float32) {
	r := g.rocks
	asm.Advance(r.X, r.Y, r.VX, r.VY, dtMs)
	for i := range r.ID {
		x, y := wrap(r.X[i], g.HalfWidth+outskirts), wrap(r.Y[i], g.HalfHeight+outskirts)
		if x != r.X[i] || y != r.Y[i] {
			g.ids.Release(r.ID[i]) // With a new id, viewers do not draw it sweeping across the field.
			r.ID[i], r.X[i], r.Y[i] = g.ids.Take(), x, y
		}
	}
}

func wrap(at, edge float32) float32 {
	switch {
	case at > edge:
		return at - edge - edge
	case at < -edge:
		return at + edge + edge
	}
	return at
}

// shatter breaks a rock up. A player may or may not be credited with it.
func (g *game) shatter(i int, by core.PlayerID) {
	r := g.rocks
	x, y, size, breaks := r.X[i], r.Y[i], r.R[i], r.Data[i].breaks
	course, speed := kit.AngleOf(r.VX[i], r.VY[i]), float32(core.Length(r.VX[i], r.VY[i])*(1000*fragmentHaste))
	g.scene.Emit(core.Event{Kind: effectShatter, Player: by, X: x, Y: y, Value: size})
	r.Remove(i)
	if breaks == maxBreaks {
		return
	}
	size = float32(size * fragmentShare)
	for _, side := range [fragments]int32{-1, 1} {
		asideX, asideY := course.Plus(side * kit.FullTurn / 4).Vector()
		veer := side * int32(kit.FullTurn/20+g.rand.Below(kit.FullTurn/8))
		g.addRock(x+float32(asideX*size*0.7), y+float32(asideY*size*0.7), size, course.Plus(veer), speed, breaks+1)
	}
}

// rockShape returns the collider of rock i, which lasts until the next call.
func (g *game) rockShape(i int) kit.Polygon {
	return g.outlines.place(g.targetShape, g.rockEntity(i))
}
