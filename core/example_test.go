package core_test

import (
	"fmt"
	"log"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/gems"
)

// A seed and the same changes give the same world.
func ExampleWorld() {
	game := gems.Definition()
	values, err := game.Resolve("", nil)
	if err != nil {
		log.Fatal(err)
	}
	world, twin := core.NewWorld(game, values, 42, nil), core.NewWorld(game, values, 42, nil)
	world.Log = twin.Apply

	player := world.Join()
	world.Input(player, core.Input{Action: core.ActionSpawn})
	world.Step(15)
	fmt.Println(world.Game().Hash() == twin.Game().Hash())
	// Output: true
}

func ExampleSettingsOf() {
	type settings struct {
		Laps int `setting:"LAPS" default:"3" range:"1 10" help:"Laps in a race"`
	}
	game := core.Definition{Name: "race", Settings: core.SettingsOf[settings]()}

	values, _ := game.Resolve("", core.Values{"LAPS": 5})
	fmt.Println(core.Read[settings](values).Laps)
	_, err := game.Resolve("", core.Values{"LAPS": 50})
	fmt.Println(err)
	// Output:
	// 5
	// setting LAPS is 50: it must be a whole number from 1 to 10
}
