package config

import (
	"fmt"
	"math"
	"strings"

	"gopkg.in/ini.v1"
)

const maxINIBytes = 256 << 10

// parseINI reads a gameserver.ini. It parses a line at a time, so that a stray one is a note and not an error.
func (c *Config) parseINI(path string, text []byte) (map[string]any, error) {
	if len(text) > maxINIBytes {
		return nil, fmt.Errorf("%s is larger than the limit of %d KiB", path, maxINIBytes>>10)
	}
	options := ini.LoadOptions{KeyValueDelimiters: "=", IgnoreContinuation: true, UnescapeValueDoubleQuotes: true}
	keys := map[string]any{}
	for i, line := range splitLines(text) {
		if line == "" || strings.HasPrefix(line, "//") {
			continue
		}
		where := fmt.Sprint(path, ":", i+1)
		file, err := ini.LoadSources(options, []byte(line))
		if err != nil {
			c.note(where, "%.80q is skipped: it is not like key = value", line)
			continue
		}
		if len(file.Sections()) > 1 {
			c.note(where, "the keys under %.80s are read, though Ogar and MultiOgar ignore those in a section", line)
		}
		for _, key := range file.Section("").Keys() {
			keys[key.Name()] = iniValue(key.Value())
		}
	}
	return keys, nil
}

// iniValue works out massToSize(MASS), and drops a // comment after a number.
func iniValue(text string) any {
	code, _, _ := strings.Cut(text, "//")
	code, isMass := strings.CutPrefix(strings.TrimSpace(code), "massToSize(")
	number, ok := numberOf(strings.TrimSuffix(code, ")"))
	switch {
	case ok && isMass:
		return radiusOf(number)
	case ok && strings.Contains(text, "//"):
		return number
	}
	return text
}

func radiusOf(mass float64) float64 { return math.Sqrt(100 * mass) }
