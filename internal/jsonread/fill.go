package jsonread

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// fill stores a node in place, whose type says what is wanted.
func fill(place reflect.Value, node any) error {
	if node == nil {
		return nil
	}
	switch place.Kind() {
	case reflect.Pointer:
		if place.IsNil() {
			place.Set(reflect.New(place.Type().Elem()))
		}
		return fill(place.Elem(), node)
	case reflect.Interface:
		value := reflect.New(naturalType(node)).Elem()
		err := fill(value, node)
		place.Set(value)
		return err
	case reflect.Slice, reflect.Array:
		return fillList(place, node)
	case reflect.Map:
		return fillMap(place, node)
	case reflect.Struct:
		return fillStruct(place, node)
	default:
		return fillScalar(place, node)
	}
}

func naturalType(node any) reflect.Type {
	switch node.(type) {
	case list:
		return reflect.TypeFor[[]any]()
	case object:
		return reflect.TypeFor[map[string]any]()
	case int64, uint64:
		return reflect.TypeFor[float64]()
	}
	return reflect.TypeOf(node)
}

func fillList(place reflect.Value, node any) error {
	items, ok := node.(list)
	if !ok {
		return mismatch(node, "a list")
	}
	if place.Kind() == reflect.Slice {
		place.Set(reflect.MakeSlice(place.Type(), len(items), len(items)))
	}
	if len(items) != place.Len() {
		return faultInTree("found a list of %d, but it must be a list of %d", len(items), place.Len())
	}
	for i, item := range items {
		if err := fill(place.Index(i), item); err != nil {
			return inside(err, i, fmt.Sprintf("[%d]", i))
		}
	}
	return nil
}

func fillMap(place reflect.Value, node any) error {
	members, ok := node.(object)
	if !ok {
		return mismatch(node, "an object")
	}
	place.Set(reflect.MakeMapWithSize(place.Type(), len(members)))
	for i, m := range members {
		key, value := reflect.ValueOf(m.key).Convert(place.Type().Key()), reflect.New(place.Type().Elem()).Elem()
		if place.MapIndex(key).IsValid() {
			return repeated(m.key, i)
		}
		if err := fill(value, m.value); err != nil {
			return inside(err, 2*i+1, "."+m.key)
		}
		place.SetMapIndex(key, value)
	}
	return nil
}

func fillStruct(place reflect.Value, node any) error {
	members, ok := node.(object)
	if !ok {
		return mismatch(node, "an object")
	}
	keys, fields := taggedFields(place.Type())
	filled := make([]bool, len(keys))
	for i, m := range members {
		k := slices.IndexFunc(keys, func(key string) bool { return strings.EqualFold(key, strings.TrimSpace(m.key)) })
		if k < 0 {
			return inside(faultInTree("unknown key %.80q: the keys here are %s", m.key, strings.Join(keys, ", ")), 2*i, "")
		}
		if filled[k] {
			return repeated(m.key, i)
		}
		filled[k] = true
		if err := fill(place.FieldByIndex(fields[k]), m.value); err != nil {
			return inside(err, 2*i+1, "."+m.key)
		}
	}
	return nil
}

// taggedFields lists a struct's keys and their fields, those of embedded structs too.
func taggedFields(t reflect.Type) (keys []string, fields [][]int) {
	for _, field := range reflect.VisibleFields(t) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key == "" && !field.Anonymous {
			key = strings.ToLower(field.Name)
		}
		if field.IsExported() && key != "" && key != "-" {
			keys, fields = append(keys, key), append(fields, field.Index)
		}
	}
	return keys, fields
}

func fillScalar(place reflect.Value, node any) error {
	text, isText := node.(string)
	switch {
	case place.Kind() == reflect.String:
		if !isText {
			return mismatch(node, "a text in quotes")
		}
		place.SetString(text)
	case place.Kind() == reflect.Bool:
		switch strings.ToLower(strings.TrimSpace(fmt.Sprint(node))) {
		case "true", "1":
			place.SetBool(true)
		case "false", "0":
			place.SetBool(false)
		default:
			return mismatch(node, "true or false")
		}
	default:
		number := node
		if isText {
			number, _ = parseNumber(strings.TrimSpace(text), 0) // What is no number gives nil, which fits nowhere.
		}
		if !setNumber(place, number) {
			return mismatch(node, numbersOf(place))
		}
	}
	return nil
}

func setNumber(place reflect.Value, node any) bool {
	const exactFloats = 1 << 53
	switch number := node.(type) {
	case float64:
		if !place.CanFloat() {
			return number == math.Trunc(number) && math.Abs(number) <= exactFloats && setNumber(place, int64(number))
		}
		place.SetFloat(number)
		return !math.IsInf(place.Float(), 0) && !math.IsNaN(number)
	case int64:
		if place.CanInt() {
			place.SetInt(number)
			return place.Int() == number
		}
		if place.CanFloat() {
			return setNumber(place, float64(number))
		}
		return number >= 0 && setNumber(place, uint64(number))
	case uint64:
		if place.CanUint() {
			place.SetUint(number)
			return place.Uint() == number
		}
		return place.CanFloat() && setNumber(place, float64(number))
	}
	return false
}

func numbersOf(place reflect.Value) string {
	switch {
	case place.CanUint():
		return "a whole number from 0 to " + strconv.FormatUint(math.MaxUint64>>(64-place.Type().Bits()), 10)
	case place.CanInt():
		return "a whole number"
	}
	return "a number"
}

func repeated(key string, member int) error {
	return inside(faultInTree("the key %.80q is given twice", key), 2*member, "")
}

func mismatch(node any, wanted string) error {
	found := fmt.Sprint(node)
	switch node := node.(type) {
	case list:
		found = "a list"
	case object:
		found = "an object"
	case string:
		found = fmt.Sprintf("%.80q", node)
	}
	return faultInTree("found %s, but it must be %s", found, wanted)
}
