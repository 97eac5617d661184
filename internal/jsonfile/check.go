package jsonfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

const maxErrors = 20

// checker compares a parsed file with the Go type that it is for. It does what encoding/json
// cannot: it names the place of each error, and rewrites forms such as "3" for 3 that have one meaning.
type checker struct {
	name    string
	text    []byte
	wasUTF8 bool
	errs    []error
}

func (c *checker) fail(at *hujson.Value, path, format string, args ...any) {
	if len(c.errs) == maxErrors {
		return
	}
	before := c.text[:at.StartOffset]
	line, column := 1+bytes.Count(before, []byte("\n")), 1+utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	if path != "" {
		path = fmt.Sprintf("%.200s: ", strings.TrimPrefix(path, "."))
	}
	c.errs = append(c.errs, fmt.Errorf("%s:%d:%d: %s%s", c.name, line, column, path, fmt.Sprintf(format, args...)))
}

func (c *checker) check(v *hujson.Value, t reflect.Type, path string) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	var found string
	switch kind := t.Kind(); value := v.Value.(type) {
	case *hujson.Object:
		if found = "an object"; kind == reflect.Struct || kind == reflect.Map || kind == reflect.Interface {
			c.checkObject(value, t, path)
			return
		}
	case *hujson.Array:
		found = fmt.Sprint("a list of ", len(value.Elements))
		if kind == reflect.Slice || kind == reflect.Interface || kind == reflect.Array && t.Len() == len(value.Elements) {
			for i := range value.Elements {
				c.check(&value.Elements[i], elementType(t), path+"["+strconv.Itoa(i)+"]")
			}
			return
		}
	case hujson.Literal:
		if !c.wasUTF8 && bytes.ContainsRune(value, utf8.RuneError) {
			c.fail(v, path, "this text is not in UTF-8: save the file as UTF-8")
		}
		plain := plainLiteral(value, reflect.Zero(t))
		if found = fmt.Sprintf("%.80s", []byte(value)); json.Unmarshal(plain, reflect.New(t).Interface()) == nil {
			v.Value = plain
			return
		}
	}
	c.fail(v, path, "found %s, but it must be %s", found, describe(reflect.Zero(t)))
}

func (c *checker) checkObject(object *hujson.Object, t reflect.Type, path string) {
	keys, types := fieldsOf(t)
	seen := map[string]bool{}
	for i := range object.Members {
		member := &object.Members[i]
		key, valueType := member.Name.Value.(hujson.Literal).String(), elementType(t)
		if t.Kind() == reflect.Struct {
			k := slices.IndexFunc(keys, func(known string) bool { return strings.EqualFold(known, strings.TrimSpace(key)) })
			if k < 0 {
				c.fail(&member.Name, path, "unknown key %.80q: the keys here are %s", key, strings.Join(keys, ", "))
				continue
			}
			key, valueType, member.Name.Value = keys[k], types[k], hujson.String(keys[k])
		}
		if seen[key] {
			c.fail(&member.Name, path, "the key %.80q is given twice", key)
		}
		seen[key] = true
		c.check(&member.Value, valueType, path+"."+key)
	}
}

func elementType(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Interface || t.Kind() == reflect.Struct {
		return t
	}
	return t.Elem()
}

// fieldsOf lists a struct's JSON keys and their types, those of embedded structs too.
func fieldsOf(t reflect.Type) (keys []string, types []reflect.Type) {
	if t.Kind() != reflect.Struct {
		return nil, nil
	}
	for _, field := range reflect.VisibleFields(t) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key == "" && !field.Anonymous {
			key = strings.ToLower(field.Name)
		}
		if field.IsExported() && key != "" && key != "-" {
			keys, types = append(keys, key), append(types, field.Type)
		}
	}
	return keys, types
}

// plainLiteral spells a number or a switch as encoding/json wants it for the type of zero.
func plainLiteral(literal hujson.Literal, zero reflect.Value) hujson.Literal {
	text := strings.ToLower(strings.TrimSpace(literal.String()))
	number, err := strconv.ParseFloat(text, 64)
	switch isInteger := zero.CanInt() || zero.CanUint(); {
	case zero.Kind() == reflect.Bool && (text == "true" || number == 1):
		return hujson.Bool(true)
	case zero.Kind() == reflect.Bool && (text == "false" || err == nil && number == 0):
		return hujson.Bool(false)
	case err != nil || !isInteger && !zero.CanFloat():
		return literal
	case isInteger && math.Abs(number) >= 1<<53: // A float64 would round it.
		return hujson.Literal(text)
	case isInteger && number == 0:
		return hujson.Int(0)
	}
	return strconv.AppendFloat(nil, number, 'f', -1, 64)
}

func describe(zero reflect.Value) string {
	switch kind := zero.Kind(); {
	case kind == reflect.Struct || kind == reflect.Map:
		return "an object"
	case kind == reflect.Slice:
		return "a list"
	case kind == reflect.Array:
		return fmt.Sprint("a list of ", zero.Len())
	case kind == reflect.String:
		return "a text in quotes"
	case kind == reflect.Bool:
		return "true or false"
	case kind == reflect.Interface:
		return "a smaller number"
	case zero.CanUint():
		return "a whole number from 0 to " + strconv.FormatUint(math.MaxUint64>>(64-zero.Type().Bits()), 10)
	case zero.CanInt():
		return "a whole number"
	}
	return "a number"
}
