// Package own holds what the small games' View.Own have in common. The client's src/arcade/own.ts reads it.
package own

import (
	"encoding/binary"
	"math"

	"github.com/morula-engine/morula/core"
)

// Life is the first byte: how the viewer is doing.
type Life uint8

// The states of a viewer.
const (
	Spectating Life = iota
	Alive
	Dead
	Spawning
)

// Append writes the viewer's life, and then the id, place and score of the player
// whom their camera follows. The game's own fields come after those.
func Append(dst []byte, life Life, followed core.Standing, fields ...float32) []byte {
	dst = binary.LittleEndian.AppendUint16(append(dst, uint8(life)), uint16(followed.Player))
	return appendFloats(appendFloats(dst, followed.X, followed.Y, followed.Score), fields...)
}

func appendFloats(dst []byte, values ...float32) []byte {
	for _, v := range values {
		dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(v))
	}
	return dst
}

// Flag returns the given bit of an entity's Extra if on is set, and otherwise 0.
func Flag(on bool, bit uint32) uint32 {
	if on {
		return bit
	}
	return 0
}
