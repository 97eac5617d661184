package console

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/morula-engine/morula/net/control"
)

// FuzzLine tries far more lines a second than FuzzCommands, which opens rooms for each.
func FuzzLine(f *testing.F) {
	f.Add(`/BAN @"far field" "Ann Lee" 7d 1e3 "go away"`)
	f.Add("mute\u2003@a 1 1h30m 0x10 \"")
	f.Add("ban Ann 1 spam —only “go away” for 1 hour 30m")
	f.Fuzz(func(t *testing.T, text string) {
		l := parse(text)
		word, number := l.word("a word"), l.number("a number")
		words := l.words()
		duration, reason, _ := splitDuration(withoutOptions(words))
		_, rest, _ := control.CutCommand(text)
		parts := []string{l.room, word, rest}
		for _, w := range reason {
			parts = append(parts, w.text)
		}
		for _, part := range parts {
			if !strings.Contains(text, part) {
				t.Errorf("%q is not in the line", part)
			}
		}
		badDuration := duration != 0 && duration != forever && (duration < time.Second || duration > maxDuration)
		if badDuration || math.IsNaN(number) || math.IsInf(number, 0) || l.more() || len(text) > MaxLineBytes && l.end() == nil {
			t.Errorf("got %v and %v, and left %+v", duration, number, l)
		}
	})
}
