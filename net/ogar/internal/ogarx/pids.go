package ogarx

import (
	"math"
	"sync/atomic"

	"github.com/morula-engine/morula/core"
)

// MaxPids is how many players a client can tell apart.
const MaxPids = 250

// pids maps a room's players to the 8-bit player ids that one OgarX client uses.
type pids struct {
	// halves has each player's pids. The second is 0 without dual control.
	halves [][2]uint8
	// holders may be read from any goroutine.
	holders [math.MaxUint8 + 1]atomic.Uint32
	// last is where the search for a free pid starts, so that a leaver's is not reused at once.
	last uint8
}

// player returns 0 for a pid that nobody has.
func (p *pids) player(pid uint8) core.PlayerID { return core.PlayerID(p.holders[pid].Load()) }

// of returns zeros for a player who has none.
func (p *pids) of(player core.PlayerID) [2]uint8 {
	if int(player) < len(p.halves) {
		return p.halves[player]
	}
	return [2]uint8{}
}

// give assigns count pids to a player, and reports whether enough were free.
func (p *pids) give(player core.PlayerID, count int) bool {
	for len(p.halves) <= int(player) {
		p.halves = append(p.halves, [2]uint8{})
	}
	for half := range count {
		pid := &p.halves[player][half]
		for tried := 0; *pid == 0; tried++ {
			if tried == MaxPids {
				return false
			}
			if p.last = p.last%MaxPids + 1; p.holders[p.last].CompareAndSwap(0, uint32(player)) {
				*pid = p.last
			}
		}
	}
	return true
}

func (p *pids) free(player core.PlayerID) {
	for half, pid := range p.of(player) {
		if pid != 0 {
			p.holders[pid].Store(0)
			p.halves[player][half] = 0
		}
	}
}

func (p *pids) freeAll() {
	for player := range p.halves {
		p.free(core.PlayerID(player))
	}
}
