package replay_test

import (
	"bytes"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/core/gems"
	"github.com/morula-engine/morula/core/tanks"
	"github.com/morula-engine/morula/net/replay"
)

func TestAPartySpawnsTogetherOnItsTeamInPlayInASaveAndInALog(t *testing.T) {
	for _, def := range []core.Definition{cells.Definition(), gems.Definition(), tanks.Definition()} {
		values, err := def.Resolve("", core.Values{"TEAMS": 2, "BOTS": 0, "MAP_HW": 16000, "MAP_HH": 16000})
		if err != nil {
			t.Fatal(err)
		}
		var log bytes.Buffer
		world, writer := core.NewWorld(def, values, 1, nil), replay.NewWriter(&log, replay.Header{Game: def.Name, Simulation: def.Version, Values: values, Seed: 1})
		world.Log = writer.Log
		for i := range 12 {
			id := world.JoinTeam(core.Identity{}, 2)
			world.SetParty(id, core.Party(1+i%6))
			world.Input(id, core.Input{Action: core.ActionSpawn})
		}
		loaded, err := core.LoadWorld(def, values, world.Save(nil), nil)
		if err != nil {
			t.Fatal(err)
		}
		world.Step(20)
		if loaded.Step(20); loaded.Game().Hash() != world.Game().Hash() {
			t.Errorf("%s: the saved world has another future", def.Name)
		}
		rows := world.Game().Standings(nil)
		for i, row := range rows[:6] {
			mate := rows[i+6]
			if gap := core.Length(row.X-mate.X, row.Y-mate.Y); !mate.Alive || gap > 3000 || core.TeamOf(row.Player, 2) != 2 {
				t.Errorf("%s: friends are %+v and %+v", def.Name, row, mate)
			}
		}
		if err := writer.Close(world.Game().Hash()); err != nil {
			t.Fatal(err)
		}
		if _, err := replay.VerifyLog("log", &log, def); err != nil {
			t.Errorf("%s: %v", def.Name, err)
		}
	}
}
