package cells

import "github.com/morula-engine/morula/core"

// retinue is what a person has of minions: small players that follow their aim.
type retinue struct {
	count, wanted int
	frozen        bool
}

// steerMinions gives each person one more minion if any is missing, and points the others.
func (g *Game) steerMinions() {
	for _, s := range g.seats {
		switch {
		case !s.seated():
		case s.role == minion:
			g.follow(s, g.seats[s.owner])
		case s.minions.count < s.minions.wanted && g.minions < maxMinions:
			g.minions++
			s.minions.count++
			m := g.takeSeat(minion, g.teamOf(s))
			m.owner = s.id
			g.scene.Emit(core.Event{Kind: core.EventBotJoined, Player: m.id, Other: s.id})
		}
	}
}

func (g *Game) follow(m, owner *seat) {
	p, leader := &m.players[0], &owner.players[owner.active]
	p.wantsSpawn = owner.alive && !m.alive
	p.aimX, p.aimY = leader.aimX, leader.aimY
	if owner.minions.frozen {
		p.aimX, p.aimY = m.centreX, m.centreY
	}
}

// wantMinions sends away at once those that a person has too many.
func (g *Game) wantMinions(owner *seat, count int) {
	owner.minions.wanted = count
	for i := len(g.seats) - 1; owner.minions.count > count; i-- {
		if m := g.seats[i]; m.serves(owner) {
			g.minions--
			owner.minions.count--
			g.dismiss(m)
		}
	}
}

func (s *seat) serves(owner *seat) bool { return s.seated() && s.owner == owner.id }

// pressForMinions queues splits and volleys for all of a person's minions.
func (g *Game) pressForMinions(owner *seat, splits, feeds uint16) {
	if owner.minions.count == 0 {
		return
	}
	for _, m := range g.seats {
		if m.serves(owner) {
			m.players[0].press(splits, feeds)
		}
	}
}
