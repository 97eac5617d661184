package cells

import "github.com/morula-engine/morula/core"

// adjustable keeps a private room no dearer than the dearest mode.
func adjustable() []core.Bound {
	return []core.Bound{
		{Name: "TEAMS", Max: maxTeams},
		{Name: "LAST_MAN_STANDING", Max: 1},
		{Name: "ROUND_MASS", Max: 1_000_000},
		{Name: "BOTS", Max: 50},
		{Name: "PLAYER_SPAWN_SIZE", Min: 32, Max: 2000},
		{Name: "PLAYER_MAX_CELLS", Min: 1, Max: 256},
		{Name: "PLAYER_MERGE_TIME", Max: 60},
		{Name: "VIRUS_COUNT", Max: 200},
		{Name: "MAP_HW", Min: 1000, Max: 30000},
		{Name: "MAP_HH", Min: 1000, Max: 30000},
		{Name: "DUAL_ENABLED", Max: 1},
	}
}
