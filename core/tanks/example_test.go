package tanks_test

import (
	"fmt"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/tanks"
)

func ExampleDefinition() {
	game := tanks.Definition()
	values, err := game.Resolve("", core.Values{"BOTS": 0, "VIEW_MAX_WIDTH": 1000})
	if err != nil {
		panic(err)
	}
	world := core.NewWorld(game, values, 1, nil)
	player := world.Join()
	const resize = 17
	world.Input(player, core.Input{Action: resize, Arg: 3840/16<<8 | 2160/16})

	var view core.View
	world.Game().View(player, &view)
	fmt.Println(view.Box.MaxX - view.Box.MinX) // The cap, and a margin on each side.
	// Output: 1128
}
