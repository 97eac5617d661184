package cells

import "github.com/morula-engine/morula/core"

const (
	botRespawnShare = 0.2 // Of its spawn mass.
	botFeedingCells = 3
	botSplitOdds    = 10
	botReach        = 5000

	// A small bot in a mode with many cells splits all the way, and feeds as it goes.
	botTrickSplits   = 7
	botTrickMinLimit = 16
	botTrickMaxCells = 20
	botTrickMaxScore = 40000
)

// steerBots seats one more bot if any is missing, sends away any too many, and
// lets those whose state has run out pick another. The first ones may hunt.
func (g *Game) steerBots() {
	if g.bots < g.Bots {
		g.bots++
		g.scene.Emit(core.Event{Kind: core.EventBotJoined, Player: g.takeSeat(bot, g.smallestTeam()).id})
	}
	if g.bots == 0 {
		return
	}
	rank := 0
	for _, s := range g.seats {
		if s.role != bot || !s.seated() {
			continue
		}
		switch rank++; {
		case rank > g.Bots:
			g.bots--
			g.dismiss(s)
		case g.nowMs < s.nextPlanMs:
		case rank <= g.Hunters:
			s.nextPlanMs = g.nowMs + g.hunt(s)
		default:
			s.nextPlanMs = g.nowMs + float64(1000*g.plan(s))
		}
	}
}

// plan picks a bot's next state, and returns for how many seconds. It never looks
// at the world, so it costs next to nothing.
func (g *Game) plan(s *seat) (seconds int) {
	p := &s.players[0]
	if p.score < botRespawnShare*massOf(g.BotSize) {
		g.respawn(p)
		return 3
	}
	feeders := 0
	for _, r := range g.cells.R[p.Start():p.End()] {
		if r >= g.MinFeedSize {
			feeders++
		}
	}
	p.aimX, p.aimY, p.feedHeld = s.centreX, s.centreY, feeders > botFeedingCells
	if p.feedHeld || s.random.Below(botSplitOdds) != 0 {
		return 1
	}
	dirX, dirY := s.random.Direction()
	p.aimX, p.aimY = s.centreX+float32(botReach*dirX), s.centreY+float32(botReach*dirY)
	if g.MaxCells > botTrickMinLimit && p.Len() < botTrickMaxCells && p.score < botTrickMaxScore {
		p.splits, p.feedHeld = botTrickSplits, true
		return 5
	}
	p.splits = 1 + s.random.Below(3)
	return 3
}
