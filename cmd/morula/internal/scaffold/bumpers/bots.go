package main

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
)

const (
	// A bot rams a ship that is this near.
	botChaseRange = 190
	// A bot steers by where it will be this many seconds ahead.
	botForesight = 0.25
)

// steerBots has each bot hold the keys that a person would.
func (g *game) steerBots() {
	for p := range g.All() {
		if !p.Bot || !p.Alive {
			continue
		}
		x, y := p.X+float32(p.Data.vx*botForesight), p.Y+float32(p.Data.vy*botForesight)
		goalX, goalY := g.nearestStar(x, y)
		if victim := g.victimOf(p); core.Length(x, y) > g.Radius-2*shipSize {
			goalX, goalY = 0, 0
		} else if victim != nil {
			goalX, goalY = victim.X, victim.Y
			if miss := p.Data.heading.To(kit.AngleOf(goalX-p.X, goalY-p.Y)); max(miss, -miss) < kit.FullTurn/24 && p.Rand.Below(6) == 0 {
				g.dash(p)
			}
		}
		p.Data.held = kit.KeysToward(goalX-x, goalY-y, starSize)
	}
}

func (g *game) nearestStar(x, y float32) (starX, starY float32) {
	nearest := 4 * g.Radius
	for _, star := range g.stars {
		if distance := core.Length(star.X-x, star.Y-y); distance < nearest {
			nearest, starX, starY = distance, star.X, star.Y
		}
	}
	return starX, starY
}

// victimOf returns a ship nearby that has scored and is closer to the edge than the bot, or nil.
func (g *game) victimOf(bot *seat) *seat {
	for p := range g.All() {
		if p.Alive && p.Score > 0 && core.Length(p.X-bot.X, p.Y-bot.Y) < botChaseRange && core.Length(p.X, p.Y) > core.Length(bot.X, bot.Y) {
			return p
		}
	}
	return nil
}
