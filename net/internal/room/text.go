package room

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
)

// clean makes a player's text safe to show among other text, and keeps at most
// length characters of it. Control and direction characters go, as do towers of
// accents. The joiners stay, since Persian and emoji need them.
func clean(text string, length int, latin1 bool) string {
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

// botNames has a prime number of names, so that any stride visits them all.
const botNames = "Acorn Amoeba Basil Beetle Biscuit Bramble Bubble Button Cactus Cinder Clover Cobalt Comet Cricket " +
	"Crumpet Dandelion Diatom Dumpling Echo Ember Fennel Fig Fizz Gecko Ginger Gizmo Hazel Hiccup Indigo Jelly " +
	"Juniper Kelp Kiwi Lentil Lichen Mango Marble Minnow Mochi Moss Nebula Newt Noodle Nutmeg Olive Orbit Otter " +
	"Paprika Pebble Pickle Plankton Pollen Pretzel Puddle Quark Quince Radish Ripple Saffron Sprout Squid Tadpole " +
	"Thistle Tofu Truffle Turnip Velvet Waffle Walnut Wasabi Yam"

// botName returns the nth name of a world's own order of them.
func botName(seed uint64, n int) string {
	names := strings.Fields(botNames)
	stride := 1 + int(seed%uint64(len(names)-1))
	return names[(n+1)*stride%len(names)]
}
