package console

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Options may stand anywhere after the verb.
const (
	optionConfirm  = "--confirm"
	optionAddress  = "--address"
	optionOnly     = "--only"
	optionNameOnly = "--name-only"
)

// A phone's keyboard makes quotes curly, and turns two hyphens into a dash.
var (
	wordPattern   = regexp.MustCompile(`["“„]([^"“”„]*)["”“](?:[\s\pZ]|$)|[^\s\pZ]+`)
	optionPattern = regexp.MustCompile(`^(?:--|—|–)([A-Za-z][A-Za-z-]+)$`)
)

// word is a run of characters without a space, or the text between quotes.
type word struct {
	text   string
	quoted bool
}

// option returns the option that the word spells, if any.
func (w word) option() string {
	if match := optionPattern.FindStringSubmatch(w.text); match != nil && !w.quoted {
		return "--" + strings.ToLower(match[1])
	}
	return ""
}

// words reads all the rest, for a command whose arguments cannot be told apart until the players are known.
func (l *line) words() (words []word) {
	for _, at := range wordPattern.FindAllStringSubmatchIndex(l.unread, -1) {
		w := word{text: l.unread[at[0]:at[1]]}
		if at[2] >= 0 {
			w = word{text: l.unread[at[2]:at[3]], quoted: true}
		}
		if words = append(words, w); w.option() != "" {
			l.options = append(l.options, w.option())
		}
	}
	l.unread = ""
	return words
}

func (l *line) has(option string) bool { return slices.Contains(l.options, option) }

// allowOptions fails if words holds any other option. Every command takes --confirm.
func (l *line) allowOptions(words []word, allowed ...string) {
	for _, w := range words {
		if option := w.option(); option != "" && option != optionConfirm && !slices.Contains(allowed, option) {
			l.fail(fmt.Errorf("there is no option %.40q", option))
		}
	}
}

func withoutOptions(words []word) []word {
	return slices.DeleteFunc(slices.Clone(words), func(w word) bool { return w.option() != "" })
}

// join puts words together again. Quotes stay, unless they are around the whole.
func join(words []word) string {
	texts := make([]string, len(words))
	for i, w := range words {
		if texts[i] = w.text; w.quoted && len(words) > 1 {
			texts[i] = `"` + w.text + `"`
		}
	}
	return strings.Join(texts, " ")
}
