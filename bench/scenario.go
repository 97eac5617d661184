package bench

import (
	"fmt"
	"slices"
	"strings"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
)

// scenario is a small scripted cell game. docs/commands.md describes the file.
type scenario struct {
	Mode     string          `json:"mode"`
	Settings core.Values     `json:"settings"`
	Ticks    int             `json:"ticks"`
	TickMs   *float64        `json:"tick_ms"`
	Cells    []scenarioCell  `json:"cells"`
	Inputs   []scenarioInput `json:"inputs"`
	// About and Expect are for readers and checkers.
	About  any `json:"about"`
	Expect any `json:"expect"`
}

type scenarioCell struct {
	Kind   string  `json:"kind"`
	Player int     `json:"player,omitempty"`
	X      float32 `json:"x"`
	Y      float32 `json:"y"`
	R      float32 `json:"r"`
	Age    float32 `json:"age,omitempty"`
}

type scenarioInput struct {
	Tick   int         `json:"tick"`
	Player int         `json:"player"`
	Aim    *[2]float32 `json:"aim"`
	Lock   bool        `json:"lock"`
	Split  uint16      `json:"split"`
	Feed   *bool       `json:"feed"`
	Leave  bool        `json:"leave"`
}

const maxScenarioTicks = 1_000_000

var kindNames = []string{
	cells.KindPlayer: "player", cells.KindTwin: "player", cells.KindPellet: "pellet",
	cells.KindVirus: "virus", cells.KindEjected: "ejected", cells.KindDead: "dead", cells.KindMother: "mother",
}

func (c scenarioCell) kind() int {
	if c.Kind == "" {
		return cells.KindPlayer
	}
	return slices.Index(kindNames, strings.ToLower(strings.TrimSpace(c.Kind)))
}

// check returns the scenario's players, in order of their first cells.
func (s *scenario) check() (players []int, err error) {
	switch {
	case s.Ticks < 1 || s.Ticks > maxScenarioTicks:
		return nil, fmt.Errorf("ticks is %d: it must be from 1 to %d", s.Ticks, maxScenarioTicks)
	case s.TickMs != nil && (*s.TickMs <= 0 || *s.TickMs > core.MaxStepMs):
		return nil, fmt.Errorf("tick_ms is %g: it must be above 0 and at most %d", *s.TickMs, core.MaxStepMs)
	}
	for i, c := range s.Cells {
		switch {
		case c.kind() < 0:
			return nil, fmt.Errorf("cells[%d]: kind is %q: it must be one of %s", i, c.Kind, strings.Join(kindNames[cells.KindTwin:], ", "))
		case c.Player < 0 || (c.kind() == cells.KindPlayer) != (c.Player > 0):
			return nil, fmt.Errorf("cells[%d] needs either a player, from 1, or another kind", i)
		case c.R < 1 || c.Age < 0 || max(c.R, c.X, -c.X, c.Y, -c.Y) > maxExtent:
			return nil, fmt.Errorf("cells[%d]: r must be from 1 to %d, x and y within ±%[2]d, and age 0 or more", i, int(maxExtent))
		case c.Player > 0 && !slices.Contains(players, c.Player):
			players = append(players, c.Player)
		}
	}
	for i, in := range s.Inputs {
		if !slices.Contains(players, in.Player) {
			return nil, fmt.Errorf("inputs[%d]: player %d has no cell in cells", i, in.Player)
		}
		if in.Tick < 1 {
			return nil, fmt.Errorf("inputs[%d]: tick is %d: ticks count from 1", i, in.Tick)
		}
	}
	return players, nil
}
