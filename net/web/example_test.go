package web_test

import (
	"fmt"
	"io/fs"

	"github.com/morula-engine/morula/net/web"
)

func Example() {
	page, _ := fs.Glob(web.Page(), "*.html")
	game, _ := fs.Glob(web.Game("cells"), "*.js")
	fmt.Println(page, game, web.Game("chess") == nil)
	// Output: [index.html] [game.js] true
}

func ExampleTypes() {
	fmt.Println(fs.Glob(web.Types(), "*"))
	// Output: [arcade.d.ts morula.d.ts tsconfig.json] <nil>
}
