// Package jsonread reads JSON as people save it: with a byte order mark, in
// UTF-16, with comments or trailing commas, with keys in another letter case
// and with numbers in quotes. It parses with simdjson where the CPU allows and
// with encoding/json elsewhere, and gives the same values and errors either way.
//
// It fills structs by their json tags, and also maps, slices, arrays, pointers
// and any, where every number is a float64. A null leaves its place as it was.
// Unknown and repeated keys are refused. Errors start with name:line:column.
package jsonread

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"unicode/utf8"

	"github.com/minio/simdjson-go"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// MaxBytes bounds a document's size.
	MaxBytes = 16 << 20
	// MaxDepth bounds how deeply lists and objects nest.
	MaxDepth = 64
)

// File reads the file at path into what into points to.
func File(path string, into any) error {
	text, err := Text(path)
	if err != nil {
		return err
	}
	return new(Parser).Part(path, 1, text, into)
}

// Bytes reads data, which errors call name, into what into points to.
func Bytes(name string, data []byte, into any) error {
	text, err := toUTF8(name, data)
	if err != nil {
		return err
	}
	return new(Parser).Part(name, 1, text, into)
}

// Text returns a file of up to MaxBytes as UTF-8, for a caller that must see
// what it holds before parsing it.
func Text(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	return toUTF8(path, data)
}

func toUTF8(name string, data []byte) ([]byte, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", name, MaxBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return text, nil
}

// Parser keeps its memory from one document to the next. The zero value is ready to use.
type Parser struct {
	text     []byte
	tape     *simdjson.ParsedJson
	portable bool // Tests set it to do without simdjson.
}

// Part reads UTF-8 text that starts at the given line of the file called name.
func (p *Parser) Part(name string, line int, text []byte, into any) error {
	err := p.read(text, into)
	var at *fault
	if !errors.As(err, &at) {
		return err
	}
	before := text[:min(at.locate(p.text), len(text))]
	line += bytes.Count(before, []byte("\n"))
	column := 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	return fmt.Errorf("%s:%d:%d: %w", name, line, column, at)
}

func (p *Parser) read(text []byte, into any) error {
	p.text = append(p.text[:0], text...)
	usual, err := tidy(p.text)
	if err != nil {
		return err
	}
	root, ok := any(nil), false
	if usual && !p.portable && simdjson.SupportedCPU() {
		root, ok = p.parseFast()
	}
	if !ok { // Only encoding/json says what is wrong, and where.
		if root, err = parsePortable(p.text); err != nil {
			return err
		}
	}
	return fill(reflect.ValueOf(into).Elem(), root)
}
