package codec

import (
	"bytes"
	"encoding/binary"
	"math"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/morula-engine/morula/net/control"
)

// Encoding is a protocol's text encoding. A text ends with a zero code unit.
type Encoding uint8

// The encodings. UTF16 is little-endian.
const (
	UTF8 Encoding = iota
	UTF16
)

// Append appends text and its end.
func (e Encoding) Append(dst []byte, text string) []byte { return e.End(e.Part(dst, text)) }

// Part appends a piece of a text. It leaves out zeros, which would end it, and mends invalid UTF-8.
func (e Encoding) Part(dst []byte, text string) []byte {
	le := binary.LittleEndian
	for _, r := range text {
		switch {
		case r == 0:
		case e == UTF8:
			dst = utf8.AppendRune(dst, r)
		case r > math.MaxUint16:
			high, low := utf16.EncodeRune(r)
			dst = le.AppendUint16(le.AppendUint16(dst, uint16(high)), uint16(low))
		default:
			dst = le.AppendUint16(dst, uint16(r))
		}
	}
	return dst
}

// ASCII appends a piece of a text that is known to be ASCII, such as digits.
func (e Encoding) ASCII(dst, text []byte) []byte {
	for _, c := range text {
		if dst = append(dst, c); e == UTF16 {
			dst = append(dst, 0)
		}
	}
	return dst
}

// End appends the end of a text.
func (e Encoding) End(dst []byte) []byte { return e.ASCII(dst, []byte{0}) }

// Cut returns the text that starts message, and what follows. The message's end also ends the text.
func (e Encoding) Cut(message []byte) (text string, rest []byte) {
	if e == UTF8 {
		before, after, _ := bytes.Cut(message, []byte{0})
		return strings.ToValidUTF8(string(before), ""), after
	}
	var units []uint16
	for ; len(message) >= 2; message = message[2:] {
		unit := binary.LittleEndian.Uint16(message)
		if unit == 0 {
			return string(utf16.Decode(units)), message[2:]
		}
		units = append(units, unit)
	}
	return string(utf16.Decode(units)), nil
}

// NoticeText is a notice as chat shows it. The name in it is a Speaker's.
func NoticeText(line *control.Chat) string {
	return strings.ReplaceAll(line.GetText(), line.GetName(), Speaker(line.GetName()))
}

// Speaker returns a name as chat shows it. These clients show a badge as text in square
// brackets, and hide text in angle brackets, so it replaces both kinds of bracket.
func Speaker(name string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '[', '<', '［':
			return '('
		case ']', '>', '］':
			return ')'
		}
		return r
	}, name)
}
