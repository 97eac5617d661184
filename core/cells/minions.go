package cells

import "github.com/morula-engine/morula/core"

// minionGroup holds a person's minions: small players that follow that person's aim.
type minionGroup struct {
	count, wanted int
	frozen        bool
}

// steerMinions adds a minion for each person who has too few, and sets the aim of every minion.
func (g *Game) steerMinions() {
	if g.Minions == 0 && !g.minionsWanted {
		return
	}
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

// wantMinions sets how many minions a person should have, and removes any surplus at once.
func (g *Game) wantMinions(owner *seat, count int) {
	owner.minions.wanted, g.minionsWanted = count, g.minionsWanted || count > 0
	for i := len(g.seats) - 1; owner.minions.count > count; i-- {
		if m := g.seats[i]; m.serves(owner) {
			g.minions--
			owner.minions.count--
			g.dismiss(m)
		}
	}
}

func (s *seat) serves(owner *seat) bool { return s.seated() && s.owner == owner.id }

// pressForMinions queues split and feed presses for all of a person's minions.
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
