package chat

import (
	"strings"
	"unicode"

	"github.com/mtibben/confusables"
	"golang.org/x/text/unicode/norm"
)

// Skeleton returns a key that is equal for names that look alike. It ignores case, accents,
// spaces and invisible characters, and the differences that Unicode lists as confusable.
func Skeleton(name string) string {
	// The second pass is for letters that are confusable only in lower case.
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) || isDecoration(r):
			return -1
		case r == 'i': // Its capital looks like an l, and case is ignored.
			return 'l'
		}
		return unicode.ToLower(r)
	}, confusables.Skeleton(strings.ToLower(confusables.Skeleton(norm.NFKD.String(name)))))
}

// IsReserved reports whether a name reads as the server's own, with or without brackets, digits and the like.
func IsReserved(name string) bool {
	letters := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, Skeleton(strings.TrimFunc(norm.NFKC.String(name), func(r rune) bool { return !unicode.IsLetter(r) })))
	return letters == "server"
}
