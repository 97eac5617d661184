package wire

import "math/bits"

// A change says what one known moving entity did since the last frame. It is
// a run of ones that picks a class, a zero unless the class is the last, and
// the class's fields.
type changeClass struct {
	// turnBits is the width of each of the two differences from the entity's last step.
	turnBits uint8
	// growthBits is the width of the difference from its last size.
	growthBits uint8
}

// These two classes have no fields. Their details follow all the changes.
const (
	classGone     = 4
	classRestated = lastClass
	lastClass     = 8
)

// changeClasses lists the commonest first. It is never written.
var changeClasses = [lastClass + 1]changeClass{{0, 0}, {2, 0}, {4, 0}, {6, 0}, classGone: {}, {3, 2}, {8, 0}, {10, 10}, classRestated: {}}

// code is a change ready to be put: its bits, and below them their count.
type code uint64

const (
	codeLengthBits = 6

	codeSteady   code = 1
	codeGone     code = (1<<classGone-1)<<codeLengthBits | (classGone + 1)
	codeRestated code = (1<<classRestated-1)<<codeLengthBits | classRestated

	maxCodeBytes = 5
)

func (c code) bits() uint64 { return uint64(c >> codeLengthBits) }
func (c code) length() uint { return uint(c & (1<<codeLengthBits - 1)) }

// codeOf returns the shortest code for these zigzagged differences.
func codeOf(turnX, turnY, growth uint32) code {
	for class, c := range changeClasses {
		if class != classGone && (turnX|turnY)>>c.turnBits == 0 && growth>>c.growthBits == 0 {
			fields := code(turnX) | code(turnY)<<c.turnBits | code(growth)<<(2*c.turnBits)
			return (fields<<(class+1)|(1<<class-1))<<codeLengthBits | code(class+1) + code(2*c.turnBits+c.growthBits)
		}
	}
	return codeRestated
}

// change reads a change's class and differences.
func (r *bitReader) change() (class int, turnX, turnY, growth int32) {
	v := r.peek()
	class = min(bits.TrailingZeros64(^v), lastClass)
	prefix, c := min(class+1, lastClass), changeClasses[class]
	r.at += uint(prefix) + uint(2*c.turnBits+c.growthBits)
	v >>= prefix
	field := func(from, width uint8) int32 { return unzigzag(uint32(v>>from) & (1<<width - 1)) }
	return class, field(0, c.turnBits), field(c.turnBits, c.turnBits), field(2*c.turnBits, c.growthBits)
}
