package kit

import (
	"encoding/binary"
	"math"

	"github.com/morula-engine/morula/core"
)

// AppendOwn packs core.View.Own as the browser's arcade kit reads it, little-endian:
// a byte for the viewer's life; the 16-bit id and the float32 x, y and score of the
// player whom their camera follows; and then the game's own fields.
func AppendOwn(dst []byte, life Life, followed core.Standing, fields ...float32) []byte {
	dst = binary.LittleEndian.AppendUint16(append(dst, uint8(life)), uint16(followed.Player))
	return AppendFloats(AppendFloats(dst, followed.X, followed.Y, followed.Score), fields...)
}

// AppendFloats appends the exact bits of each value, little-endian.
func AppendFloats(dst []byte, values ...float32) []byte {
	for _, v := range values {
		dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(v))
	}
	return dst
}

// Flag returns bit if on is set, and otherwise 0. It is for packing an entity's Extra.
func Flag(on bool, bit uint32) uint32 {
	if on {
		return bit
	}
	return 0
}
