package asteroids_test

import (
	"fmt"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/asteroids"
)

func ExampleAppendOutline() {
	game := asteroids.Definition()
	values, err := game.Resolve("", core.Values{"BOT_FILL": 1, "ROCK_COUNT": 0})
	if err != nil {
		panic(err)
	}
	world := core.NewWorld(game, values, 1, nil)
	world.Join()
	world.Step(20)
	world.Game().Show()

	shown := &world.Scene().Moving
	ship := core.Entity{Kind: shown.Kind[0], Size: shown.Size[0], Extra: shown.Extra[0]}
	fmt.Printf("%.0f\n", asteroids.AppendOutline(nil, ship)[1:])
	// Output: [[15 15] [-15 15]]
}
