package cells

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells/internal/solver"
)

// Input steers the half that a person controls.
func (g *Game) Input(id core.PlayerID, in core.Input) {
	s := g.seats[id]
	p := &s.players[s.active]
	if !p.lock.on {
		p.aimX, p.aimY = in.X, in.Y
	}
	p.feedHeld = in.Held&HeldFeed != 0
	switch in.Action {
	case core.ActionSpawn:
		g.respawn(p)
		if !s.alive && !g.allowsSpawns() {
			s.spectating = true
		}
	case core.ActionSpectate:
		s.spectating, s.watched = !s.alive, core.PlayerID(in.Arg)
	case ActionSplit:
		p.press(in.Arg, 0)
	case ActionFeed:
		p.press(0, in.Arg)
	case ActionLock:
		g.toggleLock(p)
	case ActionSwitch:
		g.switchHalf(s)
	case ActionMinionSplit:
		g.pressForMinions(s, in.Arg, 0)
	case ActionMinionFeed:
		g.pressForMinions(s, 0, in.Arg)
	case ActionMinionFreeze:
		s.minions.frozen = !s.minions.frozen
	}
}

func (p *player) press(splits, feeds uint16) {
	p.splits, p.feeds = min(p.splits+int(splits), maxQueuedPresses), min(p.feeds+int(feeds), maxQueuedPresses)
}

// respawn ends the current life, unless it has only just begun, and asks for a new one.
func (g *Game) respawn(p *player) {
	if p.Len() == 0 {
		p.wantsSpawn = true
	} else if g.hasWaited(p) {
		p.wantsSpawn, p.dying = true, true
	}
}

func (g *Game) hasWaited(p *player) bool { return g.nowMs >= p.changedMs+g.SpawnDelayMs }

func (g *Game) switchHalf(s *seat) {
	if !g.Dual || !s.alive {
		return
	}
	if other := &s.players[1-s.active]; other.Len() == 0 {
		other.wantsSpawn = true
	} else {
		s.active = 1 - s.active
	}
}

// heading is the unit vector from cell i to its player's aim.
func (g *Game) heading(p *player, i int) (x, y float32) {
	x, y = p.aimX-g.cells.X[i], p.aimY-g.cells.Y[i]
	distance := core.Length(x, y)
	if distance < 1 {
		return 1, 0
	}
	return x / distance, y / distance
}

// splitAndFeed acts on the queued presses. Both allocate ids, so it runs on one thread, in the order of players.
func (g *Game) splitAndFeed() {
	for i, p := range g.acting {
		g.prefetchAhead(g.acting, i, (*solver.Cells).PrefetchAll)
		g.split(p)
		g.feed(p)
	}
}
