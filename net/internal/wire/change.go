package wire

import "math/bits"

// A change says what one known moving entity did since the last frame. Mostly
// that is an acceleration: the difference between this step and its last one.
//
//	0                 no acceleration
//	1 0               an acceleration of two fields of smallAccelBits
//	1 1 class:3       an acceleration of two fields of accelBits(class), or
//	1 1 classGone     it was removed, or left the view
//	1 1 classOther 0  a growth and an acceleration, each after its width
//	1 1 classOther 1  absolute: its place and step follow in full, after all the changes
const (
	smallAccelBits = 2
	classBits      = 3
	classGone      = 6
	classOther     = 7
	// shortWidthBits holds the widths of a growth and its acceleration.
	shortWidthBits = 4

	maxAccelBits = 11
)

// accelBits returns 3, 4, 5, 7, 9 and 11 for the classes that are accelerations.
func accelBits(class uint) uint { return max(class+3, 2*class+1) }

// code is a change ready to be put. Its upper half has the change's bits. Below are a bit that
// flags the changes that have details to follow, the count of bits, and the entity's index in the frame.
type code uint64

const (
	indexBits      = 24
	indexMask      = 1<<indexBits - 1
	codeLengthBits = 7
	codeShift      = 32
	maxCodeBits    = 64 - codeShift

	hasDetails   code = 1 << (indexBits + codeLengthBits)
	codeSteady   code = 1 << indexBits
	codeGone     code = (0b11|classGone<<2)<<codeShift | hasDetails | (2+classBits)<<indexBits
	codeResized  code = (0b11|classOther<<2)<<codeShift | (3+classBits)<<indexBits
	codeAbsolute code = codeResized | 1<<(2+classBits)<<codeShift | hasDetails
)

func (c code) bits() uint64  { return uint64(c >> codeShift) }
func (c code) length() uint  { return uint(c>>indexBits) % (1 << codeLengthBits) }
func (c code) index() uint32 { return uint32(c & indexMask) }

// then returns the code with a field added.
func (c code) then(v uint32, width uint) code {
	return c + code(v)<<(codeShift+c.length()) + code(width)<<indexBits
}

// accelForm is how accelerations of some width are coded: blank + x*placeX + y*placeY.
// Widths are hard to predict, so a table takes the place of branches.
type accelForm struct{ blank, placeX, placeY code }

// accelForms are by the bits that an acceleration's wider field needs. The assembly reads the same in parts.
type accelForms struct {
	whole [maxAccelBits + 1]accelForm
	// Each is 0 for no acceleration, so prefixTails has the prefixes' lengths less one.
	prefixes, prefixTails, widths [16]uint8
}

// code returns the code for a zigzagged acceleration that fits maxAccelBits.
func (f *accelForms) code(accelX, accelY uint32) code {
	form := &f.whole[bits.Len32(accelX|accelY)]
	return form.blank + code(accelX)*form.placeX + code(accelY)*form.placeY
}

// forms is never changed. All rooms share it, which keeps it in the cache.
var forms = makeAccelForms()

func makeAccelForms() (forms accelForms) {
	forms.whole[0].blank = codeSteady
	for need, class := uint(1), uint(0); need <= maxAccelBits; need++ {
		prefix, width := code(0).then(0b01, 2), uint(smallAccelBits)
		if need > smallAccelBits {
			class += uint(bit(need > accelBits(class)))
			prefix, width = code(0).then(0b11, 2).then(uint32(class), classBits), accelBits(class)
		}
		placeX := code(1) << (codeShift + prefix.length())
		forms.whole[need] = accelForm{prefix.then(0, 2*width), placeX, placeX << width}
		forms.prefixes[need], forms.prefixTails[need], forms.widths[need] = uint8(prefix.bits()), uint8(prefix.length()-1), uint8(width)
	}
	return forms
}

// resizedCode returns the code for a zigzagged growth and acceleration.
func resizedCode(growth, accelX, accelY uint32) code {
	growthWidth, accelWidth := uint(bits.Len32(growth)), uint(bits.Len32(accelX|accelY))
	if growthWidth >= 1<<shortWidthBits || codeResized.length()+2*shortWidthBits+growthWidth+2*accelWidth > maxCodeBits {
		return codeAbsolute
	}
	return codeResized.then(uint32(growthWidth), shortWidthBits).then(growth, growthWidth).
		then(uint32(accelWidth), shortWidthBits).then(accelX, accelWidth).then(accelY, accelWidth)
}

type changeKind uint8

const (
	changeMoved changeKind = iota
	changeGone
	changeAbsolute
)

func (r *bitReader) change() (kind changeKind, accelX, accelY, growth int32) {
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
	width := uint(smallAccelBits)
	if take(1) == 1 {
		switch class := uint(take(classBits)); {
		case class == classGone:
			return changeGone, 0, 0, 0
		case class != classOther:
			width = accelBits(class)
		case take(1) == 1:
			return changeAbsolute, 0, 0, 0
		default:
			growth = unzigzag(r.take(uint(r.take(shortWidthBits))))
			width = uint(r.take(shortWidthBits))
			v = r.peek()
		}
	}
	return changeMoved, unzigzag(take(width)), unzigzag(take(width)), growth
}
