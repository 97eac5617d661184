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

// steerBots adds bots if there are too few, removes any surplus, and picks a new state for
// each bot whose state has expired. The first HUNTING_BOTS of them hunt instead.
func (g *Game) steerBots() {
	for range g.botsDue() {
		g.bots++
		g.scene.Emit(core.Event{Kind: core.EventBotJoined, Player: g.takeSeat(bot, g.smallestTeam()).id})
	}
	if g.bots == 0 {
		return
	}
	g.indexForHunters()
	rank := 0
	for _, s := range g.seats {
		if s.role != bot || !s.seated() {
			continue
		}
		switch rank++; {
		case rank > g.Bots:
			g.bots--
			g.dismiss(s)
		case g.nowMs < s.nextDecisionMs:
		case rank <= g.Hunters:
			s.nextDecisionMs = g.nowMs + g.hunt(s)
		default:
			s.nextDecisionMs = g.nowMs + float64(1000*g.decide(s))
		}
	}
}

// decide picks a bot's next state, and returns for how many seconds. It never looks
// at the world, so it costs next to nothing.
func (g *Game) decide(s *seat) (seconds int) {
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
