package shooter_test

import (
	"fmt"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/shooter"
)

func ExampleDefinition() {
	game := shooter.Definition()
	values, err := game.Resolve("", core.Values{"BOT_FILL": 3})
	if err != nil {
		panic(err)
	}
	world := core.NewWorld(game, values, 1, nil)
	world.Join()
	world.Step(20) // Bots take the seats that are still empty at the first step.
	for _, row := range world.Game().Standings(nil) {
		fmt.Println("bot:", row.Bot)
	}
	// Output:
	// bot: false
	// bot: true
	// bot: true
}
