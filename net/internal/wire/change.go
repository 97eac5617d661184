package wire

import "math/bits"

// A change says what one known moving entity did since the last frame. Mostly
// that is a turn: the difference between this step and its last one.
//
//	0                 no turn
//	1 0               a turn of two fields of smallTurnBits
//	1 1 class:3       a turn of two fields of turnBits(class), or
//	1 1 classGone     it went
//	1 1 classOther 0  a growth and a turn, each after its width
//	1 1 classOther 1  it is restated, after all the changes
const (
	smallTurnBits = 2
	classBits     = 3
	classGone     = 6
	classOther    = 7
	// shortWidthBits holds the widths of a growth and its turn.
	shortWidthBits = 4

	maxTurnBits = 11
)

// turnBits returns 3, 4, 5, 7, 9 and 11 for the classes that are turns.
func turnBits(class uint) uint { return max(class+3, 2*class+1) }

// code is a change ready to be put. Its upper half has the change's bits. Below are a byte that
// flags the changes that have details to follow, a byte for the count of bits, and the entity's index in the frame.
type code uint64

const (
	indexBits      = 16
	codeLengthBits = 8
	codeShift      = 32
	maxCodeBits    = 64 - codeShift

	hasDetails   code = 1 << (indexBits + codeLengthBits)
	codeSteady   code = 1 << indexBits
	codeGone     code = (0b11|classGone<<2)<<codeShift | hasDetails | (2+classBits)<<indexBits
	codeResized  code = (0b11|classOther<<2)<<codeShift | (3+classBits)<<indexBits
	codeRestated code = codeResized | 1<<(2+classBits)<<codeShift | hasDetails
)

func (c code) bits() uint64  { return uint64(c >> codeShift) }
func (c code) length() uint  { return uint(c>>indexBits) % (1 << codeLengthBits) }
func (c code) index() uint16 { return uint16(c) }

// then returns the code with a field added.
func (c code) then(v uint32, width uint) code {
	return c + code(v)<<(codeShift+c.length()) + code(width)<<indexBits
}

// turnForm is how turns of some width are coded: blank + x*placeX + y*placeY.
// Widths are hard to predict, so a table takes the place of branches.
type turnForm struct{ blank, placeX, placeY code }

// turnForms are by the bits that a turn's wider field needs. The assembly reads the same in parts.
type turnForms struct {
	whole [maxTurnBits + 1]turnForm
	// Each is 0 for no turn, so prefixTails has the prefixes' lengths less one.
	prefixes, prefixTails, widths [16]uint8
}

// of returns the form for two zigzagged fields, ORed together.
func (f *turnForms) of(turn uint32) *turnForm { return &f.whole[bits.Len32(turn)] }

func makeTurnForms() (forms turnForms) {
	forms.whole[0].blank = codeSteady
	for need, class := uint(1), uint(0); need <= maxTurnBits; need++ {
		prefix, width := code(0).then(0b01, 2), uint(smallTurnBits)
		if need > smallTurnBits {
			class += uint(bit(need > turnBits(class)))
			prefix, width = code(0).then(0b11, 2).then(uint32(class), classBits), turnBits(class)
		}
		placeX := code(1) << (codeShift + prefix.length())
		forms.whole[need] = turnForm{prefix.then(0, 2*width), placeX, placeX << width}
		forms.prefixes[need], forms.prefixTails[need], forms.widths[need] = uint8(prefix.bits()), uint8(prefix.length()-1), uint8(width)
	}
	return forms
}

// resizedCode returns the code for a zigzagged growth and turn.
func resizedCode(growth, turnX, turnY uint32) code {
	growthWidth, turnWidth := uint(bits.Len32(growth)), uint(bits.Len32(turnX|turnY))
	if growthWidth >= 1<<shortWidthBits || codeResized.length()+2*shortWidthBits+growthWidth+2*turnWidth > maxCodeBits {
		return codeRestated
	}
	return codeResized.then(uint32(growthWidth), shortWidthBits).then(growth, growthWidth).
		then(uint32(turnWidth), shortWidthBits).then(turnX, turnWidth).then(turnY, turnWidth)
}

type changeKind uint8

const (
	changeMoved changeKind = iota
	changeGone
	changeRestated
)

func (r *bitReader) change() (kind changeKind, turnX, turnY, growth int32) {
	v := r.peek()
	take := func(n uint) uint32 {
		field := uint32(v) & (1<<n - 1)
		v >>= n
		r.at += n
		return field
	}
	if take(1) == 0 {
		return changeMoved, 0, 0, 0
	}
	width := uint(smallTurnBits)
	if take(1) == 1 {
		switch class := uint(take(classBits)); {
		case class == classGone:
			return changeGone, 0, 0, 0
		case class != classOther:
			width = turnBits(class)
		case take(1) == 1:
			return changeRestated, 0, 0, 0
		default:
			growth = unzigzag(r.take(uint(r.take(shortWidthBits))))
			width = uint(r.take(shortWidthBits))
			v = r.peek()
		}
	}
	return changeMoved, unzigzag(take(width)), unzigzag(take(width)), growth
}
