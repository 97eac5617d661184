package main

import (
	"github.com/morula-engine/morula/cmd/morula/internal/config"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/asteroids"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/core/gems"
	"github.com/morula-engine/morula/core/shooter"
	"github.com/morula-engine/morula/core/tanks"
	"github.com/morula-engine/morula/net/web"
)

// games has one line for each game, with the modes that are open when none is asked for.
func games() []config.Game {
	return []config.Game{
		game(cells.Definition(), "arena", "ffa", "mega", "omega", "selfeed", "teams", "last-man-standing"),
		game(gems.Definition()),
		game(shooter.Definition(), "duel", "swarm"),
		game(tanks.Definition()),
		game(asteroids.Definition()),
	}
}

func game(definition core.Definition, opens ...string) config.Game {
	if definition.Client == nil {
		definition.Client = web.Game(definition.Name)
	}
	return config.Game{Definition: definition, Opens: opens}
}
