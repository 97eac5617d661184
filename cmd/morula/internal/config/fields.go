package config

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// fields is an object of another server's, whose keys count in any letter case.
type fields map[string]field

type field struct {
	key   string
	value any
}

func fieldsOf(object map[string]any) (fields, error) {
	f := fields{}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if first, twice := f[fold(key)]; twice {
			return nil, fmt.Errorf("%q and %q are the same key, given twice", first.key, key)
		}
		f[fold(key)] = field{key, object[key]}
	}
	return f, nil
}

func fold(key string) string { return strings.ToLower(strings.TrimSpace(key)) }

// take removes a key and returns its value, or nil. What nobody takes has no effect.
func (f fields) take(key string) any {
	defer delete(f, fold(key))
	return f[fold(key)].value
}

func (f fields) left() (keys []string) {
	for _, key := range slices.Sorted(maps.Keys(f)) {
		keys = append(keys, f[key].key)
	}
	return keys
}

func textOf(value any) string {
	switch value.(type) {
	case nil:
		return ""
	case []any:
		return "a list"
	case map[string]any:
		return "an object"
	}
	return strings.TrimSpace(fmt.Sprint(value))
}

func numberOf(key string, value any, usual float64) (float64, error) {
	text := fold(textOf(value))
	if value == nil {
		return usual, nil
	}
	if text == "true" || text == "false" {
		return float64(count(text == "true")), nil
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(number) {
		return 0, fmt.Errorf("%s is %.80q: it must be a number, true or false", key, textOf(value))
	}
	return number, nil
}

func wholeOf(key string, value any, usual, least, most int) (int, error) {
	number, err := numberOf(key, value, float64(usual))
	if err != nil || number < float64(least) || number > float64(most) || number != math.Trunc(number) {
		return 0, fmt.Errorf("%s is %.80q: it must be a whole number from %d to %d", key, textOf(value), least, most)
	}
	return int(number), nil
}

func portOf(key string, value any, usual int) (int, error) {
	return wholeOf(key, value, usual, 0, math.MaxUint16)
}

// listOf also takes one text in place of a list of them.
func listOf(key string, value any) (texts []string, _ error) {
	items, isList := value.([]any)
	if !isList && value != nil {
		items = []any{value}
	}
	for _, item := range items {
		switch item.(type) {
		case string, float64:
			texts = append(texts, fmt.Sprint(item))
		default:
			return nil, fmt.Errorf("%s holds %s: it must be a list of texts", key, cmp.Or(textOf(item), "null"))
		}
	}
	return slices.DeleteFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" }), nil
}
