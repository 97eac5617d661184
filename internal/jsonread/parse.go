package jsonread

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"

	"github.com/minio/simdjson-go"
)

// Both parsers build the same tree. A node is nil, a bool, a string, an int64,
// a uint64 (above the largest int64), a float64, a list or an object.
type (
	list   []any
	object []member
	member struct {
		key   string
		value any
	}
)

func (p *Parser) parseFast() (root any, ok bool) {
	tape, err := simdjson.Parse(p.text, p.tape)
	if p.tape = tape; err != nil {
		return nil, false
	}
	iter := tape.Iter()
	iter.AdvanceInto() // The root's own entry.
	root, err = fastNode(&iter, iter.AdvanceInto())
	return root, err == nil
}

func fastNode(iter *simdjson.Iter, tag simdjson.Tag) (any, error) {
	switch tag {
	case simdjson.TagArrayStart:
		var items list
		for tag := iter.AdvanceInto(); tag != simdjson.TagArrayEnd; tag = iter.AdvanceInto() {
			item, err := fastNode(iter, tag)
			if err != nil {
				return nil, err
			}
			items = append(items, item)
		}
		return items, nil
	case simdjson.TagObjectStart:
		var members object
		for iter.AdvanceInto() != simdjson.TagObjectEnd {
			key, keyErr := iter.String()
			value, err := fastNode(iter, iter.AdvanceInto())
			if keyErr != nil || err != nil {
				return nil, errors.Join(keyErr, err)
			}
			members = append(members, member{key, value})
		}
		return members, nil
	default:
		return iter.Interface()
	}
}

func parsePortable(text []byte) (any, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, faultAt(0, "there is nothing to read")
	}
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal(text, new(json.RawMessage)), &syntax) {
		return nil, faultAt(max(int(syntax.Offset)-1, 0), "%v", syntax)
	}
	return portableNode(newDecoder(text))
}

func newDecoder(text []byte) *json.Decoder {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decoder
}

func portableNode(decoder *json.Decoder) (any, error) {
	token, err := decoder.Token()
	if number, ok := token.(json.Number); ok {
		return parseNumber(string(number), int(decoder.InputOffset())-len(number))
	}
	if _, opens := token.(json.Delim); !opens {
		return token, err
	}
	var items list
	for decoder.More() {
		item, err := portableNode(decoder)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	if _, err = decoder.Token(); token == json.Delim('[') {
		return items, err
	}
	var members object
	for ; len(items) > 0; items = items[2:] { // Keys and values came in turn.
		members = append(members, member{items[0].(string), items[1]})
	}
	return members, err
}

func parseNumber(text string, offset int) (any, error) {
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil && text != "-0" {
		return whole, nil
	}
	if whole, err := strconv.ParseUint(text, 10, 64); err == nil {
		return whole, nil
	}
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return number, nil
	}
	return nil, faultAt(offset, "the number %.40s is too large", text)
}
