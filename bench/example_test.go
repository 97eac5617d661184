package bench_test

import (
	"fmt"
	"strings"

	"github.com/morula-engine/morula/bench"
)

func ExampleSim() {
	var lines strings.Builder
	if err := bench.Sim(&lines, "testdata/scenarios/pop.json", 1); err != nil {
		panic(err)
	}
	fmt.Println(strings.Count(lines.String(), "\n"), "ticks")
	// Output: 2 ticks
}
