package pool_test

import (
	"fmt"

	"github.com/morula-engine/morula/pool"
)

func ExampleBodies() {
	rocks := pool.NewBodies[string](pool.NewIDs(2), 2)
	rocks.Add(0, 0, 5, "granite")
	rocks.Add(10, 0, 3, "basalt")
	fmt.Println(rocks.Add(20, 0, 1, "one too many"))
	rocks.Remove(0)
	fmt.Println(rocks.Data, rocks.X)
	// Output:
	// -1
	// [basalt] [10]
}
