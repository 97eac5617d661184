// Bumpers is a game of ships in a round arena: collect stars, and bump the others over the edge.
package main

import (
	"embed"
	"io/fs"

	"github.com/morula-engine/morula/cmd/cli"
	"github.com/morula-engine/morula/core"
)

//go:embed client/*.js
var files embed.FS

func definition() core.Definition {
	client, _ := fs.Sub(files, "client") // Sub fails only on a malformed path.
	return core.Definition{
		Name: "bumpers",
		// Raise the version when the same seed and inputs would give another world.
		Version:  1,
		Settings: core.SettingsOf[settings](),
		Client:   client,
		New:      newGame,
		Load:     load,
	}
}

func main() { cli.Main(definition()) }
