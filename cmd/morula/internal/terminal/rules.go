package terminal

import (
	"encoding/binary"
	"math"

	"github.com/morula-engine/morula/core"
)

// What a client must know of the game. docs/games.md explains these numbers.
const (
	kindShip, kindRock, kindShot = 0, 1, 2

	heldThrust, heldLeft, heldRight, heldFire = 1, 4, 8, 16

	actionFire, actionChoose = core.FirstGameAction, core.FirstGameAction + 1

	// A ship's Extra has its heading in parts of a turn, and these above it.
	turn, hullShift, thrustingBit, immuneBit = 4096, 12, 1 << 14, 1 << 15
)

type hull struct{ name, trait string }

func hulls() []hull {
	return []hull{{"Arrow", "balanced"}, {"Needle", "small, fast"}, {"Manta", "twin guns"}, {"Bulwark", "extra shield"}}
}

// status is a view's own state. All but alive is of the followed player.
type status struct {
	alive                         bool
	followed                      core.PlayerID
	score, shields, rocks         int
	countdownMs, seconds, shipsUp int
}

func statusOf(own []byte) status {
	const headerBytes, fields, lifeAlive = 3, 15, 1
	if len(own) < headerBytes+4*fields {
		return status{}
	}
	field := func(i int) int { return int(math.Float32frombits(binary.LittleEndian.Uint32(own[headerBytes+4*i:]))) }
	return status{
		alive: own[0] == lifeAlive, followed: core.PlayerID(binary.LittleEndian.Uint16(own[1:])),
		score: field(2), shields: field(10), rocks: field(11), countdownMs: field(12), seconds: field(13), shipsUp: field(14),
	}
}
