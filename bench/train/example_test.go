package train_test

import (
	"fmt"

	"github.com/morula-engine/morula/bench/train"
	"github.com/morula-engine/morula/core"
)

// Eight agents in two worlds each steer toward their nearest food.
func Example() {
	env, err := train.New(train.Config{Mode: "ffa", Settings: core.Values{"BOTS": 0}, Worlds: 2, Agents: 4})
	if err != nil {
		panic(err)
	}
	defer env.Close()
	actions, result := make([]float32, env.Len()*train.ActionSize), train.NewResult(env.Len(), train.Features)
	env.Reset(1, result)

	const firstFood = 6
	var gained float32
	for range 100 {
		for agent := range env.Len() {
			food := result.Observations[agent*train.Features.Size()+firstFood:]
			copy(actions[agent*train.ActionSize:], food[:2])
		}
		env.Step(actions, result)
		for _, reward := range result.Rewards {
			gained += reward
		}
	}
	fmt.Println("They grew:", gained > 0)
	// Output: They grew: true
}
