package cells

import (
	"errors"
	"fmt"

	"github.com/morula-engine/morula/core"
)

// ripeAge is above any age that merging can ask for.
const ripeAge = 1e30

// Command obeys "mass" (Value is the new score), "merge", "kill", "explode" and "minions" (Value is how many).
func (g *Game) Command(c core.Command) error {
	if int(c.Player) >= len(g.seats) || !g.seats[c.Player].seated() {
		return fmt.Errorf("there is no player %d", c.Player)
	}
	s := g.seats[c.Player]
	var obey func(*player)
	switch c.Name {
	case "minions":
		return g.grantMinions(s, c.Value)
	case "mass":
		if c.Value < 1 || c.Value > maxScore {
			return fmt.Errorf("the mass is %g: it must be from 1 to %d", c.Value, int64(maxScore))
		}
		factor := core.Sqrt(float32(c.Value) / s.score())
		obey = func(p *player) { g.resize(p, factor) }
	case "merge":
		obey = g.ripen
	case "kill":
		obey = g.endPlayer
	case "explode":
		obey = g.explode
	default:
		return fmt.Errorf("the cell game has no command %.40q", c.Name)
	}
	if !s.alive {
		return fmt.Errorf("player %d is not alive", c.Player)
	}
	for half := range s.players {
		if p := &s.players[half]; p.Len() > 0 {
			p.turn = turn{}
			obey(p)
			g.measure(p)
		}
	}
	return nil
}

func (g *Game) grantMinions(s *seat, count float64) error {
	if s.role != person {
		return errors.New("only a person can have minions")
	}
	if count < 0 || count > maxOwnMinions || count != float64(int(count)) {
		return fmt.Errorf("the count is %g: it must be a whole number from 0 to %d", count, maxOwnMinions)
	}
	g.wantMinions(s, int(count))
	return nil
}

func (g *Game) resize(p *player, factor float32) {
	_, _, radii := g.run(&p.Block)
	for i, r := range radii {
		radii[i] = max(r*factor, 1)
	}
}

func (g *Game) ripen(p *player) {
	for i := p.Start(); i < p.End(); i++ {
		g.cells.Age[i] = ripeAge
	}
}

// explode pops the biggest cell, as a virus would.
func (g *Game) explode(p *player) {
	g.notePop(p, g.biggestCell(p))
	g.popPlayers()
}

// Tune changes the settings, unless they change the map, the tick rate, the seats or the teams.
func (g *Game) Tune(values core.Values) bool {
	next, old := core.Read[settings](values), g.settings
	if next.HalfWidth != old.HalfWidth || next.HalfHeight != old.HalfHeight || next.TickRate != old.TickRate || next.Seats != old.Seats || next.Teams != old.Teams {
		return false
	}
	g.adopt(next)
	if next.PelletCount > g.pellets.expected {
		g.regridPellets(next.PelletCount)
	}
	if next.LastStanding != old.LastStanding {
		g.enterPhase(0)
	}
	for _, s := range g.seats {
		if next.Minions != old.Minions && s.seated() && s.role == person {
			g.wantMinions(s, next.Minions)
		}
	}
	return true
}
