package chat

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestClean(t *testing.T) {
	for _, c := range []struct {
		name, text, want string
		latin1           bool
	}{
		{name: "markup stays text", text: "<b>&amp;", want: "<b>&amp;"},
		{name: "controls go", text: "a\x00b\x1b[0m\u0085c", want: "ab[0m c"},
		{name: "direction marks go", text: "\u202eab\u2066c\u200f\u061c", want: "abc"},
		{name: "spaces collapse", text: " \ta \r\n b\u2028", want: "a b"},
		{name: "blank letters are spaces", text: "\u3164\u200b\u200d", want: ""},
		{name: "bad bytes go", text: "a\xff\xc0b", want: "ab"},
		{name: "length counts characters", text: strings.Repeat("细", 30), want: strings.Repeat("细", 10)},
		{name: "accents compose", text: "Zoe\u0308", want: "Zoë"},
		{name: "towers are cut", text: "x" + strings.Repeat("\u0301", 20) + "y", want: "x\u0301\u0301\u0301y"},
		{name: "joined emoji stay", text: "👩\u200d🚀", want: "👩\u200d🚀"},
		{name: "vowel signs stay", text: "नमस्ते", want: "नमस्ते"},
		{name: "Latin-1 only", text: "Zoë细!", want: "Zoë!", latin1: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := Clean(c.text, 10, c.latin1); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func FuzzClean(f *testing.F) {
	f.Add("\u202e a\u0301\x00\xff ")
	f.Fuzz(func(t *testing.T, text string) {
		got := Clean(text, 16, false)
		unsafe := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }
		if !utf8.ValidString(got) || utf8.RuneCountInString(got) > 16 || strings.ContainsFunc(got, unsafe) || got != strings.TrimSpace(got) {
			t.Fatalf("%q gave %q", text, got)
		}
	})
}
