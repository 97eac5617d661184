package jsonread

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/minio/simdjson-go"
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
		"whole float":     strings.Replace(plain, ":3", ":3.0", 1),
	} {
		path := filepath.Join(t.TempDir(), "in.json")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		var got sample
		if err := File(path, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

var refusals = [][2]string{
	{" // nothing\n", "in:1:1: there is nothing to read"},
	{"{\n  \"name\": \"é\" \"seed\": 1}", `in:2:15: invalid character '"' after object key:value pair`},
	{`{"name": "a"`, "in:1:12: unexpected end of JSON input"},
	{`{"rooms": [,]}`, "in:1:12: invalid character ',' looking for beginning of value"},
	{`{} {}`, "in:1:4: invalid character '{' after top-level value"},
	{"{} /* open", "in:1:4: this comment has no end"},
	{"{“name”: 1}", `in:1:2: invalid character '\u201c': JSON has plain spaces and straight quotes`},
	{"{\"name\": \"\xe9\"}", "in:1:10: this text is not in UTF-8: save the file as UTF-8"},
	{"{\x00}\x00", "in:1:2: this is not text in UTF-8: save the file as UTF-8"},
	{`{"seed": -01.5}`, "in:1:12: invalid character '1' after object key:value pair"},
	{`{"seed": 1e999}`, "in:1:10: the number 1e999 is too large"},
	{`[]`, "in:1:1: found a list, but it must be an object"},
	{"{\"rooms\": [{}, /* é\n */ {\"aim\": [1, 2], \"nam\": 1}]}", `in:2:21: rooms[1]: unknown key "nam": the keys here are name, seed, count, on, aim, rooms, more`},
	{`{"name": "a", "Name": "b"}`, `in:1:15: the key "Name" is given twice`},
	{`{"more": {"a": {"b": null, "b": 2}}}`, `in:1:28: more.a: the key "b" is given twice`},
	{`{"count": 256}`, "in:1:11: count: found 256, but it must be a whole number from 0 to 255"},
	{`{"count": -1}`, "in:1:11: count: found -1, but it must be a whole number from 0 to 255"},
	{`{"count": 1.5}`, "in:1:11: count: found 1.5, but it must be a whole number from 0 to 255"},
	{`{"aim": [1, "1,5"]}`, `in:1:13: aim[1]: found "1,5", but it must be a number`},
	{`{"aim": [1, "NaN"]}`, `in:1:13: aim[1]: found "NaN", but it must be a number`},
	{`{"aim": [1e39, 1]}`, "in:1:10: aim[0]: found 1e+39, but it must be a number"},
	{`{"aim": [1]}`, "in:1:9: aim: found a list of 1, but it must be a list of 2"},
	{`{"on": "maybe"}`, `in:1:8: on: found "maybe", but it must be true or false`},
	{`{"name": 5}`, "in:1:10: name: found 5, but it must be a text in quotes"},
	{strings.Repeat("[", 1000), "in:1:65: lists and objects nest deeper than the limit of 64"},
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	for _, c := range append(refusals, [2]string{strings.Repeat(" ", MaxBytes+1), "in is larger than the limit of 16 MiB"}) {
		if err := Bytes("in", []byte(c[0]), new(sample)); fmt.Sprint(err) != c[1] {
			t.Errorf("%.80q:\n got %v\nwant %s", c[0], err, c[1])
		}
	}
}

func TestSimdjsonReadsUsualTextWhereItRuns(t *testing.T) {
	p := Parser{text: []byte(plain)}
	usual, err := tidy(p.text)
	if _, fast := p.parseFast(); err != nil || !usual || fast != simdjson.SupportedCPU() {
		t.Errorf("usual %v, read by simdjson %v, error %v", usual, fast, err)
	}
}

func FuzzBothParsersAgree(f *testing.F) {
	for _, c := range refusals {
		f.Add([]byte(c[0]))
	}
	for _, text := range []string{plain, `42`, `[-0,-0.0,1E+2,1e-0,9223372036854775808]`, `["\ud800\u0041\n\\"]`, "\v[]", "[" + strings.Repeat(plain+",", 99) + "]"} {
		f.Add([]byte(text))
	}
	var fast Parser
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, kind := range []reflect.Type{reflect.TypeFor[any](), reflect.TypeFor[sample]()} {
			got, want := reflect.New(kind).Interface(), reflect.New(kind).Interface()
			gotErr, wantErr := fast.Part("in", 1, text, got), (&Parser{portable: true}).Part("in", 1, text, want)
			if a, b := spell(got, gotErr), spell(want, wantErr); a != b {
				t.Fatalf("simdjson gives %s\nencoding/json gives %s", a, b)
			}
		}
		var ours, standard any
		if Bytes("in", text, &ours) == nil && json.Unmarshal(text, &standard) == nil && spell(ours, nil) != spell(standard, nil) {
			t.Fatalf("read %v, but the standard library reads %v", ours, standard)
		}
	})
}

func spell(value any, err error) string {
	text, spellErr := json.Marshal(value)
	return fmt.Sprint(string(text), spellErr, err)
}
