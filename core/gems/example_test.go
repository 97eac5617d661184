package gems_test

import (
	"fmt"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/gems"
)

func ExampleDefinition() {
	game := gems.Definition()
	values, err := game.Resolve("", core.Values{"BOTS": 0, "GEM_COUNT": 0, "TRAP_COUNT": 0, "PLAYER_SPEED": 200})
	if err != nil {
		panic(err)
	}
	world := core.NewWorld(game, values, 1, nil)
	player := world.Join()
	world.Input(player, core.Input{Action: core.ActionSpawn})
	world.Step(20)

	before := world.Game().Standings(nil)[0]
	for range 10 {
		world.Input(player, core.Input{X: 0}) // Each is 15 ms along the angle 0, to the right.
	}
	fmt.Printf("moved %.0f\n", world.Game().Standings(nil)[0].X-before.X)
	// Output: moved 30
}
