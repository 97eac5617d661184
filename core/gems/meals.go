package gems

import (
	"math"

	"github.com/morula-engine/morula/core"
)

func (g *game) buildTree() {
	b := g.bodies
	g.tree.Clear()
	for i, p := range b.Data {
		g.tree.Add(b.X[i], b.Y[i], b.R[i], int32(p.Player))
	}
	g.tree.Build()
}

// playerAt returns the living player at an index of g.found, or nil if they have died since the tree was built.
func (g *game) playerAt(hit int32) *seat { return g.players.Living(core.PlayerID(g.found.Tag[hit])) }

func (g *game) eatPlayers() {
	for p := range g.players.All() {
		if !p.Alive {
			continue
		}
		for _, hit := range g.hits[:g.query(g.tree, p.X, p.Y, g.size(p))] {
			prey := g.playerAt(hit)
			if prey != nil && !g.players.Allied(p.Player, prey.Player) && swallows(g.size(p), g.size(prey), core.Length(prey.X-p.X, prey.Y-p.Y)) {
				g.eat(p, prey)
			}
		}
	}
}

func (g *game) eat(p, prey *seat) {
	gain := float32(g.MealScore) + points(prey.Score, g.MealShare)
	p.Score += gain
	p.Data.life.meals = min(p.Data.life.meals, math.MaxUint16-1) + 1
	g.setArea(p, g.area(p)+float32(g.area(prey)*g.MealShare))
	g.scene.Eat(g.bodies.ID[prey.Data.body], g.bodies.ID[p.Data.body])
	g.scene.Emit(core.Event{Kind: effectMeal, Player: p.Player, Other: prey.Player, X: prey.X, Y: prey.Y, Value: gain})
	g.die(prey, p.Player)
}

// swallows reports whether a circle of radius big is the bigger, and covers more
// than half the area of one of radius small, whose centre is distance away.
func swallows(big, small, distance float32) bool {
	switch {
	case big <= small || distance >= big:
		return false
	case distance <= big-small:
		return true
	}
	// The overlap is two sectors less the kite between the centres and the ends of the common chord.
	big2, small2 := float32(big*big), float32(small*small)
	toChord := (float32(distance*distance) + small2 - big2) / (2 * distance)
	halfChord := core.Sqrt(max(small2-float32(toChord*toChord), 0))
	sectors := core.Dot(big2, small2, core.Atan2(halfChord, distance-toChord), core.Atan2(halfChord, toChord))
	return sectors-float32(distance*halfChord) > float32(small2*(math.Pi/2))
}
