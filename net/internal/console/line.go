package console

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxLineBytes bounds a command.
const MaxLineBytes = 1024

// line is a command, read word by word. The first thing wrong with it is kept, so that
// a command reads all its arguments and then looks once.
type line struct {
	verb string
	// room follows the verb, after an @.
	room   string
	unread string
	// options are the words such as --confirm that words found.
	options []string
	err     error
}

func parse(text string) *line {
	l := &line{unread: strings.TrimPrefix(strings.TrimSpace(text), "/")}
	if len(text) > MaxLineBytes || !utf8.ValidString(text) {
		return &line{err: fmt.Errorf("a command is UTF-8 text of at most %d bytes", MaxLineBytes)}
	}
	l.verb = strings.ToLower(l.word("a command"))
	if after, found := strings.CutPrefix(l.unread, "@"); found {
		l.unread = after
		if l.room = l.word("a room after the @"); l.room == "" {
			l.fail(errors.New("a room after the @ is missing"))
		}
	}
	return l
}

func (l *line) fail(err error) {
	if l.err == nil {
		l.err = err
	}
}

func (l *line) more() bool { return l.unread != "" }

// word reads up to a space, or between double quotes.
func (l *line) word(what string) string {
	l.unread = strings.TrimSpace(l.unread)
	word, rest := l.unread, ""
	if quoted, found := strings.CutPrefix(word, `"`); found {
		if word, rest, found = strings.Cut(quoted, `"`); !found {
			l.fail(errors.New("a quote is not closed"))
		}
	} else if end := strings.IndexFunc(word, unicode.IsSpace); end >= 0 {
		word, rest = word[:end], word[end:]
	} else if word == "" {
		l.fail(fmt.Errorf("%s is missing", what))
	}
	l.unread = strings.TrimSpace(rest)
	return word
}

// text reads all the rest, which may be in quotes.
func (l *line) text() string {
	text := l.unread
	l.unread = ""
	if strings.Count(text, `"`) == 2 && text[0] == '"' && text[len(text)-1] == '"' {
		return text[1 : len(text)-1]
	}
	return text
}

func (l *line) number(what string) float64 { return l.parseNumber(what, l.word(what)) }

func (l *line) parseNumber(what, word string) float64 {
	number, err := strconv.ParseFloat(word, 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		l.fail(fmt.Errorf("%s is %.40q, which is not a number", what, word))
		return 0
	}
	return number
}

// end returns what was wrong with the line, now that it has all been read.
func (l *line) end() error {
	if l.more() {
		l.fail(fmt.Errorf("%.40q is more than the command takes", l.unread))
	}
	return l.err
}
