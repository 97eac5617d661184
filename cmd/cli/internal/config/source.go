package config

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// The most notes and errors that one config reports.
const maxNotes, maxErrors = 500, 20

func (c *Config) note(where, format string, args ...any) {
	text := where + ": " + fmt.Sprintf(format, args...)
	switch {
	case len(c.Notes) > maxNotes || slices.Contains(c.Notes, text):
	case len(c.Notes) == maxNotes:
		c.Notes = append(c.Notes, "more notes are left out")
	default:
		c.Notes = append(c.Notes, text)
	}
}

// fail records an error that names its own file, and lets the reading go on.
func (c *Config) fail(err error) {
	if err != nil && len(c.errs) < maxErrors {
		c.errs = append(c.errs, err)
	}
}

func (c *Config) err() error { return errors.Join(c.errs...) }

// source is one object of another server's settings. A value that such a server would
// start with never fails here: it is replaced or adjusted, with a note.
type source struct {
	c *Config
	// where names the file, and the entry in it if there are several.
	where string
	given map[string]any
	// unread holds the keys that nothing has asked for.
	unread map[string]bool
}

func (c *Config) newSource(where string, given map[string]any) *source {
	s := &source{c, where, given, map[string]bool{}}
	for key := range given {
		s.unread[key] = true
	}
	return s
}

func fold(key string) string { return strings.ToLower(strings.TrimSpace(key)) }

// spelling returns the file's spelling of key: the exact one, or else one in another letter case.
func spelling(given map[string]any, key string) (found string, ok bool) {
	if _, ok := given[key]; ok {
		return key, true
	}
	for other := range given {
		if strings.EqualFold(strings.TrimSpace(other), key) && (!ok || other < found) {
			found, ok = other, true
		}
	}
	return found, ok
}

func (s *source) note(format string, args ...any) { s.c.note(s.where, format, args...) }

func (s *source) noEffect(key, reason string) { s.note("%.80s has no effect: %s", key, reason) }

func (s *source) unreadKeys() []string { return slices.Sorted(maps.Keys(s.unread)) }

func (s *source) has(key string) bool { return s.value(key) != nil }

// value returns nil for a missing key.
func (s *source) value(key string) any {
	spelled, ok := spelling(s.given, key)
	if !ok {
		return nil
	}
	if delete(s.unread, spelled); spelled != key {
		s.note("%q is read as %s, though that server ignores it in this spelling", spelled, key)
	}
	return s.given[spelled]
}

func (s *source) text(key string) string { return textOf(s.value(key)) }

// number reads true and false as 1 and 0.
func (s *source) number(key string, fallback float64) float64 {
	value := s.value(key)
	number, ok := numberOf(value)
	if text, isText := value.(string); isText && fold(text) == "false" {
		s.note("%s is off, though that server reads the text %q as on", key, text)
	}
	if ok {
		return number
	}
	if value != nil {
		s.note("%s is %.80q, which is not a number: its default of %s is used", key, textOf(value), formatNumber(fallback))
	}
	return fallback
}

// port fails on a bad value, with which no server could listen.
func (s *source) port(key string, fallback int) int {
	value := s.value(key)
	if value == nil {
		return fallback
	}
	port, err := portOf(key, value)
	if err != nil {
		s.c.fail(fmt.Errorf("%s: %w", s.where, err))
	}
	return port
}

// list also takes one text in place of a list of them.
func (s *source) list(key string) (texts []string) {
	value := s.value(key)
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	for _, item := range items {
		switch item.(type) {
		case nil:
		case string, float64:
			if textOf(item) != "" {
				texts = append(texts, fmt.Sprint(item))
			}
		default:
			s.note("%s holds %s, which is skipped: it is not a text", key, textOf(item))
		}
	}
	return texts
}

func textOf(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case float64:
		return formatNumber(value)
	case []any:
		return "a list"
	case map[string]any:
		return "an object"
	}
	return strings.TrimSpace(fmt.Sprint(value))
}

func formatNumber(number float64) string {
	if math.Abs(number) >= 1e15 {
		return fmt.Sprint(number)
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

func numberOf(value any) (float64, bool) {
	switch text := fold(textOf(value)); text {
	case "true":
		return 1, true
	case "false":
		return 0, true
	default:
		number, err := strconv.ParseFloat(text, 64)
		return number, err == nil && !math.IsNaN(number)
	}
}

func portOf(key string, value any) (int, error) {
	number, ok := numberOf(value)
	if !ok || number < 0 || number > math.MaxUint16 || number != math.Trunc(number) {
		return 0, fmt.Errorf("%s is %.80q: it must be a whole number from 0 to %d", key, textOf(value), math.MaxUint16)
	}
	return int(number), nil
}
