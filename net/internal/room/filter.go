package room

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// filter holds the phrases that players may not write, each folded.
type filter []string

func newFilter(phrases []string) (f filter) {
	for _, phrase := range phrases {
		if folded := fold(phrase); strings.TrimSpace(folded) != "" {
			f = append(f, folded)
		}
	}
	return f
}

// catches looks anywhere in text, which has a space at each end: a phrase between spaces is a whole word.
func (f filter) catches(text string) bool {
	if len(f) == 0 {
		return false
	}
	text = " " + fold(text) + " "
	return slices.ContainsFunc(f, func(phrase string) bool { return strings.Contains(text, phrase) })
}

// blank returns a name or a title, or nothing if it is caught.
func (f filter) blank(text string) string {
	if f.catches(text) {
		return ""
	}
	return text
}

// fold undoes the cheap disguises: case, accents, wide and styled letters, and invisible characters.
// Punctuation becomes a space, so that it ends a word.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.In(r, unicode.Diacritic) && unicode.Is(unicode.Mn, r), unicode.In(r, unicode.Cf, unicode.Variation_Selector):
			return -1
		case unicode.IsPunct(r):
			return ' '
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
}
