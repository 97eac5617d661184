package quadtree_test

import (
	"fmt"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/quadtree"
)

func ExampleTree() {
	tree := quadtree.New(100, 16, 8)
	tree.Add(0, 0, 10, 1)
	tree.Add(500, 0, 10, 2)
	tree.Add(900, 0, 350, 3)
	tree.Build()

	var found asm.Circles
	tree.Query(&found, asm.BoxAround(500, 0, 100, 100))
	fmt.Println(found.Tag)
	// Output: [2 3]
}
