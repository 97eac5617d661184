// Package jsonfile reads JSON files as people save them: with a byte order mark, in
// UTF-16, with comments or trailing commas, with keys in another letter case and
// with numbers in quotes. hujson parses the text, and encoding/json stores the values.
//
// Errors start with name:line:column.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"
	"text/scanner"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits of one file.
const (
	maxBytes = 16 << 20
	maxItems = 1_000_000
	maxDepth = 64
)

// Read stores the file in what into points to. It refuses unknown and repeated keys
// and values of the wrong type, and names all of them in one error.
func Read(path string, into any) error {
	text, err := ReadText(path)
	if err != nil {
		return err
	}
	return Unmarshal(path, text, into)
}

// Unmarshal is Read for UTF-8 text, which errors call name.
func Unmarshal(name string, text []byte, into any) error {
	root, parsed, err := parse(name, text)
	if err != nil {
		return err
	}
	c := checker{name: name, text: parsed, wasUTF8: utf8.Valid(text)}
	if c.check(&root, reflect.TypeOf(into), ""); c.errs != nil {
		return errors.Join(c.errs...)
	}
	return store(name, root, into)
}

// ReadLoose reads a file as JavaScript would: the last of a repeated key counts,
// and bytes that are not UTF-8 become U+FFFD. It is for other programs' files.
func ReadLoose(path string) (value any, _ error) {
	text, err := ReadText(path)
	if err != nil {
		return nil, err
	}
	root, _, err := parse(path, text)
	if err == nil {
		err = store(path, root, &value)
	}
	return value, err
}

// ReadText returns a text file of any format. A byte order mark chooses its encoding, and is removed.
func ReadText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxBytes {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", path, maxBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if bytes.HasPrefix(text, []byte{0}) || bytes.HasPrefix(text[min(1, len(text)):], []byte{0}) {
		return nil, fmt.Errorf("%s is not text in UTF-8: save the file as UTF-8", path)
	}
	return text, nil
}

// parse also returns the text that the tree's offsets refer to.
func parse(name string, text []byte) (root hujson.Value, parsed []byte, _ error) {
	// In a comment, hujson refuses bad UTF-8, Unicode's line separators and the end of the file.
	parsed = []byte(strings.NewReplacer("\u2028", `\u2028`, "\u2029", `\u2029`).Replace(strings.ToValidUTF8(string(text), "\ufffd")) + "\n")
	if err := checkLimits(name, parsed); err != nil {
		return root, nil, err
	}
	root, err := hujson.Parse(parsed)
	if err == nil {
		return root, parsed, nil
	}
	var line, column int
	if place, cause, ok := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), ": "); ok {
		if _, scanErr := fmt.Sscanf(place, "line %d, column %d", &line, &column); scanErr == nil {
			return root, nil, fmt.Errorf("%s:%d:%d: %.200s", name, line, column, cause)
		}
	}
	return root, nil, fmt.Errorf("%s: %w", name, err)
}

// checkLimits runs first, because hujson's recursion and its tree have no limit.
func checkLimits(name string, text []byte) error {
	var tokens scanner.Scanner
	tokens.Init(bytes.NewReader(text))
	tokens.Filename, tokens.Mode = name, scanner.ScanStrings|scanner.ScanComments|scanner.SkipComments
	tokens.Error = func(*scanner.Scanner, string) {} // hujson reports bad syntax.
	token := tokens.Scan()
	if token == scanner.EOF {
		return fmt.Errorf("%s:1:1: there is nothing to read", name)
	}
	for depth, items := 0, 0; token != scanner.EOF; token = tokens.Scan() {
		switch token {
		case '[', '{':
			depth++
			items++
		case ']', '}':
			depth--
		case ',':
			items++
		}
		if depth > maxDepth {
			return fmt.Errorf("%s: lists and objects nest deeper than the limit of %d", tokens.Position, maxDepth)
		}
		if items > maxItems {
			return fmt.Errorf("%s: the file has more than the limit of %d items", tokens.Position, maxItems)
		}
	}
	return nil
}

func store(name string, root hujson.Value, into any) error {
	root.Minimize()
	if err := json.Unmarshal(root.Pack(), into); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
