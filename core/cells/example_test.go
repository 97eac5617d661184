package cells_test

import (
	"fmt"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
)

func Example() {
	game := cells.Definition()
	values, err := game.Resolve("ffa", core.Values{"BOTS": 0})
	if err != nil {
		panic(err)
	}
	world := core.NewWorld(game, values, 1, nil)
	player := world.Join()
	world.Input(player, core.Input{Action: core.ActionSpawn})
	world.Step(50)
	world.Input(player, core.Input{X: 1000, Action: cells.ActionSplit, Arg: 2})
	world.Step(50)
	fmt.Println(world.Game().(*cells.Game).Census().PlayerCells, "cells")
	// Output: 4 cells
}
