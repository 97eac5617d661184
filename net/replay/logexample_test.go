package replay_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/gems"
	"github.com/morula-engine/morula/net/replay"
)

func ExampleVerifyLog() {
	game := gems.Definition()
	values, err := game.Resolve("", nil)
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	writer := replay.NewWriter(&file, replay.Header{Game: game.Name, Simulation: game.Version, Values: values, Seed: 7})
	world := core.NewWorld(game, values, 7, nil)
	world.Log = writer.Log
	world.Input(world.Join(), core.Input{Action: core.ActionSpawn})
	world.Step(15)
	if err := writer.Close(world.Game().Hash()); err != nil {
		log.Fatal(err)
	}

	report, err := replay.VerifyLog("example", &file, game)
	fmt.Println(report.Steps, report.Hash == world.Game().Hash(), err)
	// Output: 1 true <nil>
}
