// Package chat handles players' text: it cleans and filters it, compares names that
// look alike, and keeps a room's history and its limits on lines.
package chat

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	nonJoiner = '\u200c'
	joiner    = '\u200d'
	// blanks draw nothing, though Unicode calls them letters or symbols.
	blanks = "\u115f\u1160\u2800\u3164\uffa0"

	maxMarksInARow = 3
)

// Clean makes a player's text safe to show among other text, and keeps at most length
// characters of it. It removes control characters, direction overrides and long stacks of
// accents. It keeps zero-width joiners and non-joiners, which Persian and emoji need.
func Clean(text string, length int, latin1 bool) string {
	kept := make([]rune, 0, min(length, len(text)))
	marks := 0
	for _, r := range norm.NFC.String(strings.ToValidUTF8(text, "")) {
		if len(kept) == length {
			break
		}
		startsWord := len(kept) == 0 || kept[len(kept)-1] == ' '
		switch {
		case unicode.IsSpace(r) || strings.ContainsRune(blanks, r):
			if !startsWord {
				kept = append(kept, ' ')
			}
		case latin1 && r > unicode.MaxLatin1:
		case r == joiner || r == nonJoiner || unicode.IsMark(r):
			if marks++; !startsWord && marks <= maxMarksInARow {
				kept = append(kept, r)
			}
		case !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co):
			kept, marks = append(kept, r), 0
		}
	}
	return strings.TrimRight(string(kept), " ")
}
