package cells

import (
	"errors"
	"fmt"

	"github.com/morula-engine/morula/core"
)

// mergeableAge is an age at which any cell may merge, whatever the settings.
const mergeableAge = 1e30

// minScore keeps the mass command from dividing by 0, for cells so small that their mass rounds to it.
const minScore = 1e-20

func commands() []core.CommandDef {
	return []core.CommandDef{
		{Name: "mass", Help: "Set a player's whole mass", TakesPlayer: true, Amount: "mass", Unranked: true},
		{Name: "merge", Help: "Merge a player's cells", TakesPlayer: true},
		{Name: "kill", Help: "End a player's life", TakesPlayer: true},
		{Name: "explode", Help: "Burst a player, as a virus would", TakesPlayer: true},
		{Name: "minions", Help: "Set the number of a player's minions", TakesPlayer: true, Amount: "count", Unranked: true},
	}
}

// Command runs one of the definition's commands.
func (g *Game) Command(c core.Command) (string, error) {
	if g.hooks != nil {
		if rules := g.hooks.commander(c.Name); rules != nil {
			return rules.Command(c)
		}
	}
	return "", g.runCommand(c)
}

func (g *Game) runCommand(c core.Command) error {
	if int(c.Player) >= len(g.seats) || !g.seats[c.Player].seated() {
		return fmt.Errorf("there is no player %d", c.Player)
	}
	s := g.seats[c.Player]
	var apply func(*player)
	switch c.Name {
	case CommandSpawn:
		g.spawnNow(s)
		return nil
	case "minions":
		return g.grantMinions(s, c.Value)
	case "mass":
		if c.Value < 1 || c.Value > maxScore {
			return fmt.Errorf("the mass is %g: it must be from 1 to %d", c.Value, int64(maxScore))
		}
		factor := core.Sqrt(float32(c.Value) / max(s.score(), minScore))
		apply = func(p *player) { g.resize(p, factor) }
	case "merge":
		apply = g.allowMerge
	case "kill":
		apply = g.endPlayer
	case "explode":
		apply = g.explode
	default:
		return fmt.Errorf("the cell game has no command %.40q", c.Name)
	}
	if !s.alive {
		return fmt.Errorf("player %d is not alive", c.Player)
	}
	for half := range s.players {
		if p := &s.players[half]; p.Len() > 0 {
			p.stepState = stepState{}
			apply(p)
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
	_, _, radii := g.circlesOf(&p.Block)
	for i, r := range radii {
		radii[i] = max(r*factor, 1)
	}
}

func (g *Game) allowMerge(p *player) {
	for i := p.Start(); i < p.End(); i++ {
		g.cells.Age[i] = mergeableAge
	}
}

// explode pops the biggest cell, as a virus would.
func (g *Game) explode(p *player) {
	g.notePop(p, g.biggestCell(p))
	g.popPlayers()
}

// Tune changes the settings, unless they change the map, the tick rate, the seats, the teams or the most cells.
func (g *Game) Tune(values core.Values) bool {
	next, old := core.Read[settings](values), g.settings
	if next.HalfWidth != old.HalfWidth || next.HalfHeight != old.HalfHeight || next.TickRate != old.TickRate || next.Seats != old.Seats || next.Teams != old.Teams || next.slots() != old.slots() {
		return false
	}
	if g.hooks != nil && !g.hooks.tune(values) {
		return false
	}
	g.applySettings(next)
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
