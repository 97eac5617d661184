package console

import (
	"math"
	"strings"
	"testing"
	"time"
)

// FuzzLine tries far more lines a second than FuzzCommands, which opens rooms for each.
func FuzzLine(f *testing.F) {
	f.Add(`/BAN @"far field" "Ann Lee" 7d 1e3 "go away"`)
	f.Add("mute\u2003@a 1 1h30m 0x10 \"")
	f.Fuzz(func(t *testing.T, text string) {
		l := parse(text)
		word, term, number, rest := l.word("a word"), l.term(), l.number("a number"), l.text()
		for _, part := range []string{l.room, word, rest} {
			if !strings.Contains(text, part) {
				t.Errorf("%q is not in the line", part)
			}
		}
		if term != 0 && term < time.Second || math.IsNaN(number) || math.IsInf(number, 0) || l.more() || len(text) > MaxLineBytes && l.end() == nil {
			t.Errorf("got %v and %v, and left %+v", term, number, l)
		}
	})
}
