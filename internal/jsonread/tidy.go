package jsonread

import (
	"bytes"
	"unicode/utf8"
)

// tidy turns comments and trailing commas into spaces, so that every offset
// stays, and checks the encoding and the depth. It also reports whether the text
// is free of the forms that simdjson reads differently from encoding/json:
// \u escapes, a minus before a zero that no point follows, and stray bytes.
func tidy(text []byte) (usual bool, err error) {
	usual = true
	depth, comma, last := 0, -1, byte('[')
	for i := 0; i < len(text); i++ {
		c, rest := text[i], text[i:]
		switch {
		case c == ' ' || c == '\t' || c == '\n' || c == '\r':
			continue
		case bytes.HasPrefix(rest, []byte("//")):
			i += blank(rest, []byte("\n")) - 1
			continue
		case bytes.HasPrefix(rest, []byte("/*")):
			if !bytes.Contains(rest[2:], []byte("*/")) {
				return false, faultAt(i, "this comment has no end")
			}
			rest[0], rest[1] = ' ', ' '
			i += blank(rest, []byte("*/")) - 1
			continue
		case c == '"':
			quoted := rest[:quotedLength(rest)]
			if !utf8.Valid(quoted) {
				return false, faultAt(i, "this text is not in UTF-8: save the file as UTF-8")
			}
			usual = usual && !bytes.Contains(quoted, []byte(`\u`))
			i += len(quoted) - 1
		case c == '[' || c == '{':
			if depth++; depth > MaxDepth {
				return false, faultAt(i, "lists and objects nest deeper than the limit of %d", MaxDepth)
			}
		case c == ']' || c == '}':
			if depth--; last == ',' && comma >= 0 {
				text[comma] = ' '
			}
		case c == ',':
			if comma = i; last == '[' || last == '{' || last == ',' {
				comma = -1 // No value comes before it.
			}
		case c == 0:
			return false, faultAt(i, "this is not text in UTF-8: save the file as UTF-8")
		case c >= utf8.RuneSelf:
			stray, _ := utf8.DecodeRune(rest)
			return false, faultAt(i, "invalid character %+q: JSON has plain spaces and straight quotes", stray)
		case c < ' ', bytes.HasPrefix(rest, []byte("-0")) && !bytes.HasPrefix(rest, []byte("-0.")):
			usual = false
		}
		last = c
	}
	return usual, nil
}

// blank overwrites text with spaces up to and with end, or all of it, and says how much.
func blank(text, end []byte) int {
	if at := bytes.Index(text, end); at >= 0 {
		text = text[:at+len(end)]
	}
	for i := range text {
		text[i] = ' '
	}
	return len(text)
}

// quotedLength measures the string that text starts with, quotes included.
// One that is left open ends with its line.
func quotedLength(text []byte) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"', '\n':
			return i + 1
		}
	}
	return len(text)
}
