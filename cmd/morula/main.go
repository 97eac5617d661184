// Morula is an authoritative server for real-time 2D games, with its browser client inside.
//
// Run "morula --help" for the commands. Most of them come from package cli, as they can for any program.
package main

import (
	"github.com/morula-engine/morula/cmd/cli"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/asteroids"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/core/gems"
	"github.com/morula-engine/morula/core/shooter"
	"github.com/morula-engine/morula/core/tanks"
)

func games() []core.Definition {
	return []core.Definition{cells.Definition(), gems.Definition(), shooter.Definition(), tanks.Definition(), asteroids.Definition()}
}

func main() {
	cli.Program{
		Name: "morula", Description: "An authoritative server for real-time 2D games.", Games: games(),
		DefaultModes: []string{
			"arena", "ffa", "mega", "omega", "selfeed", "teams", "last-man-standing",
			"gems", "shooter/duel", "shooter/swarm", "tanks", "asteroids",
		},
		Commands: []cli.Command{
			{Name: "new", Help: "Write a small game of your own to start from.", Flags: new(newCommand)},
			{Name: "sim", Help: "Run a scenario of the cell game and print one JSON line a tick.", Flags: new(simCommand)},
			{Name: "play", Help: "Play asteroids over UDP in a terminal.", Flags: new(playCommand)},
		},
	}.Main()
}
