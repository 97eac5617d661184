package chat

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Filter holds the phrases that players may not write, normalised by fold.
type Filter []string

// NewFilter returns a filter for the phrases, leaving out any that has no letters.
func NewFilter(phrases []string) (f Filter) {
	for _, phrase := range phrases {
		if folded := fold(phrase); strings.TrimSpace(folded) != "" {
			f = append(f, folded)
		}
	}
	return f
}

// Catches reports whether text contains any phrase. The text is padded with a space at
// each end, so a phrase written between spaces matches only whole words.
func (f Filter) Catches(text string) bool {
	if len(f) == 0 {
		return false
	}
	text = " " + fold(text) + " "
	return slices.ContainsFunc(f, func(phrase string) bool { return strings.Contains(text, phrase) })
}

// Blank returns text, or "" if the filter catches it. It is for names and titles.
func (f Filter) Blank(text string) string {
	if f.Catches(text) {
		return ""
	}
	return text
}

// fold undoes the cheap disguises: case, accents, wide and styled letters, and invisible characters.
// Punctuation becomes a space, so that it ends a word.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case isDecoration(r):
			return -1
		case unicode.IsPunct(r):
			return ' '
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
}

// isDecoration reports whether r is an accent or invisible. Vowel signs, which are marks too, are neither.
func isDecoration(r rune) bool {
	return unicode.Is(unicode.Diacritic, r) && unicode.Is(unicode.Mn, r) || unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}
