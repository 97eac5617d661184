package jsonfile

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

type sample struct {
	Name  string         `json:"name"`
	Seed  uint64         `json:"seed"`
	Count uint8          `json:"count,omitempty"`
	On    *bool          `json:"on"`
	Aim   [2]float32     `json:"aim"`
	Rooms []sample       `json:"rooms"`
	More  map[string]any `json:"more"`
}

const plain = `{"name":"é // /*","seed":18446744073709551615,"count":3,"on":true,"aim":[-1.5,2],"more":{"a":[1,null],"b":"x"}}`

func TestFilesAsPeopleSaveThem(t *testing.T) {
	var want sample
	if err := json.Unmarshal([]byte(plain), &want); err != nil {
		t.Fatal(err)
	}
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(plain)
		return text
	}
	for name, text := range map[string]string{
		"plain":           plain,
		"byte order mark": "\ufeff" + plain,
		"UTF-16 LE":       utf16(unicode.LittleEndian),
		"UTF-16 BE":       utf16(unicode.BigEndian),
		"CRLF":            strings.ReplaceAll(plain, ",", ",\r\n"),
		"comments":        "// a \"title\n" + strings.ReplaceAll(plain, ":", ":/*/ é\n*/") + "// end",
		"trailing commas": strings.NewReplacer("]", ",]", "}", ", /**/ }").Replace(plain),
		"letter case":     strings.NewReplacer("name", "NAME", "seed", "Seed").Replace(plain),
		"quoted values":   strings.NewReplacer(":3", `:" 3"`, "true", `"True"`, "-1.5", `"-1.5"`).Replace(plain),
		"odd comments":    "// caf\xe9 \u2028 [[\n" + plain,
		"spaced key":      strings.Replace(plain, "name", " name ", 1),
		"1 for true":      strings.Replace(plain, "true", "1", 1),
		"whole float":     strings.Replace(plain, ":3", ":3.0", 1),
	} {
		var got sample
		if err := Read(write(t, text), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func write(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "in")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

var refusals = [][2]string{
	{" // nothing\n", "in:1:1: there is nothing to read"},
	{"{\n  \"name\": \"e\" \"seed\": 1}", `in:2:15: invalid character '"' after object value (expecting ',' or '}')`},
	{`{"name": "a"`, "in:2:1: parsing object after value: unexpected EOF"},
	{`{"rooms": [,]}`, "in:1:12: invalid character ',' at start of value"},
	{`{} {}`, "in:1:4: invalid character '{' after top-level value"},
	{"{} /* open", "in:1:4: parsing comment: unexpected EOF"},
	{"{“name”: 1}", `in:1:2: invalid character '“' at start of value`},
	{"{\"name\": \"\xe9\"}", "in:1:10: name: this text is not in UTF-8: save the file as UTF-8"},
	{"{\x00}\x00", "in is not text in UTF-8: save the file as UTF-8"},
	{`{"seed": -01.5}`, "in:1:10: invalid literal: -01.5"},
	{`{"more": {"a": 1e999}}`, "in:1:16: more.a: found 1e999, but it must be a smaller number"},
	{`[]`, "in:1:1: found a list of 0, but it must be an object"},
	{"{\"rooms\": [{}, /* é\n */ {\"aim\": [1, 2], \"nam\": 1}]}", `in:2:21: rooms[1]: unknown key "nam": the keys here are name, seed, count, on, aim, rooms, more`},
	{`{"name": "a", "Name": "b"}`, `in:1:15: the key "name" is given twice`},
	{`{"more": {"a": {"b": null, "b": 2}}}`, `in:1:28: more.a: the key "b" is given twice`},
	{`{"count": 256}`, "in:1:11: count: found 256, but it must be a whole number from 0 to 255"},
	{`{"count": -1}`, "in:1:11: count: found -1, but it must be a whole number from 0 to 255"},
	{`{"count": 1.5}`, "in:1:11: count: found 1.5, but it must be a whole number from 0 to 255"},
	{`{"aim": [1, "1,5"]}`, `in:1:13: aim[1]: found "1,5", but it must be a number`},
	{`{"aim": [1, "NaN"]}`, `in:1:13: aim[1]: found "NaN", but it must be a number`},
	{`{"aim": [1e39, 1]}`, "in:1:10: aim[0]: found 1e39, but it must be a number"},
	{`{"aim": [1]}`, "in:1:9: aim: found a list of 1, but it must be a list of 2"},
	{`{"on": "maybe", "name": 5}`, "in:1:8: on: found \"maybe\", but it must be true or false\nin:1:25: name: found 5, but it must be a text in quotes"},
	{strings.Repeat("[", 1000), "in:1:65: lists and objects nest deeper than the limit of 64"},
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	for _, c := range append(refusals,
		[2]string{strings.Repeat(" ", maxBytes+1), "in is larger than the limit of 16 MiB"},
		[2]string{"[" + strings.Repeat("0,", maxItems), "in:1:2000001: the file has more than the limit of 1000000 items"},
	) {
		path := write(t, c[0])
		if got := strings.ReplaceAll(fmt.Sprint(Read(path, new(sample))), path, "in"); got != c[1] {
			t.Errorf("%.80q:\n got %v\nwant %s", c[0], got, c[1])
		}
	}
}

func TestALooseReadIsJavaScripts(t *testing.T) {
	got, err := ReadLoose(write(t, "{\"a\": 1, \"a\": \"caf\xe9\"}"))
	if err != nil || !reflect.DeepEqual(got, map[string]any{"a": "caf\ufffd"}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func FuzzUnmarshalAgreesWithEncodingJSON(f *testing.F) {
	for _, c := range refusals {
		f.Add([]byte(c[0]))
	}
	for _, text := range []string{plain, `42`, `[-0,-0.0,1E+2,1e-0,9223372036854775808]`, `["\ud800\u0041\n\\"]`} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if err := Unmarshal("in", text, new(sample)); err != nil && !strings.HasPrefix(err.Error(), "in:") {
			t.Fatalf("the error does not name the file: %v", err)
		}
		var ours, standard any
		if Unmarshal("in", text, &ours) == nil && json.Unmarshal(text, &standard) == nil && !reflect.DeepEqual(ours, standard) {
			t.Fatalf("read %v, but the standard library reads %v", ours, standard)
		}
	})
}
