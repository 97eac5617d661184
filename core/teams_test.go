package core_test

import (
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
)

func TestATeamWinsOnlyByScoringMoreThanEveryOther(t *testing.T) {
	for want, cases := range map[core.Team][]map[core.Team]float32{
		0: {{}, {1: 5}, {1: 5, 2: 5, 3: 1}, {1: 1, 2: 5, 3: 5}, {0: 9, 9: 9}},
		2: {{1: -2, 2: -1}, {1: 1, 2: 5, 4: 3}},
	} {
		for _, totals := range cases {
			var scores core.TeamScores
			for team, score := range totals {
				scores.Add(team, score)
			}
			if got := scores.Winner(); got != want {
				t.Errorf("%v: got %d, want %d", totals, got, want)
			}
		}
	}
}

func TestTheHeaviestTeamWinsARoundOfCellsThoughItLacksTheLeader(t *testing.T) {
	values, err := cells.Definition().Resolve("ffa", core.Values{"TEAMS": 2, "BOTS": 0, "PELLET_COUNT": 0, "VIRUS_COUNT": 0, "ROUND_MASS": 5000})
	if err != nil {
		t.Fatal(err)
	}
	world := core.NewWorld(cells.Definition(), values, 1, nil)
	masses := map[core.PlayerID]float64{world.JoinTeam(core.Identity{}, 1): 4000, world.JoinTeam(core.Identity{}, 2): 2500, world.JoinTeam(core.Identity{}, 2): 3000}
	for id := range masses {
		world.Input(id, core.Input{Action: core.ActionSpawn})
	}
	world.Step(20)
	for id, mass := range masses {
		if _, err := world.Command(core.Command{Name: "mass", Player: id, Value: mass}); err != nil {
			t.Fatal(err)
		}
	}
	world.Scene().Clear()
	world.Step(20)
	if events := world.Scene().Events; len(events) != 2 || events[0].Kind != core.EventRoundOver || masses[events[0].Player] != 3000 || events[1].Text != "Team green wins the round" {
		t.Errorf("got %+v", events)
	}
}
