package jsdata

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

var modules = [][2]string{
	{`module.exports = {A: 32767 >> 2, "b": 30 * 1000, 'c': -(1 + 2) / 4, d: 2 ** 3 % 5,}`, `{"A":8191,"b":30000,"c":-0.75,"d":3}`},
	{"'use strict'; /** doc */ const base = Object.seal({a: 1, b: [true, null]}) // note\r\nmodule.exports = {...base, a: 2, a: 3};", `{"a":3,"b":[true,null]}`},
	{`const size = massToSize(25); export default [{size}, 0x10, 1_000, .5e1, Math.round(-2.5), Math.max(1, Math.PI | 0)]`, `[{"size":50},16,1000,5,-2,3]`},
	{`module.exports = [-1 >>> 28, 1 << 31, ~5, 2 ** 32 + 7 & 3]`, `[15,-2147483648,-6,3]`},
	{"module.exports = ['it\\'s \"é\"\\n\\x41', `b`, \"${c.name} \\\\\"]", `["it's \"é\"\nA","b","${c.name} \\"]`},

	{"module.exports = {\n  a: 1\n  b: 2}", "m.js:3:3: "},
	{`module.exports = {a: {b: require("fs")}}`, `m.js: a: b: "require(\"fs\")" is not plain data`},
	{`module.exports = {a: process.env.PORT}`, `m.js: a: "process.env.PORT" is not plain data`},
	{"module.exports = {a: `${1}`}", "m.js: a: \"`${1}`\" is not plain data"},
	{`module.exports = {a() {}}`, "is not plain data"},
	{`module.exports = {["a"]: 1}`, "is not plain data"},
	{`module.exports = {a: "x" + 1}`, "is not plain data"},
	{`while (true) {}`, "is not plain data"},
	{`const a = 1`, "m.js exports nothing"},
	{strings.Repeat("(", 5000), "m.js:1:"},
}

func TestReadsDataAndRefusesCode(t *testing.T) {
	for _, c := range append(modules, [2]string{strings.Repeat(" ", maxBytes+1), "larger than the limit of 256 KiB"}) {
		value, err := Read("m.js", []byte(c[0]))
		got, _ := json.Marshal(value)
		if string(got) != c[1] && !strings.Contains(fmt.Sprint(err), c[1]) {
			t.Errorf("%.100s\n got %s, %v\nwant %s", c[0], got, err, c[1])
		}
	}
}

func FuzzReadGivesAValueOrANamedError(f *testing.F) {
	for _, c := range modules {
		f.Add([]byte(c[0]))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		value, err := Read("m.js", text)
		if (value == nil) == (err == nil) || err != nil && !strings.HasPrefix(err.Error(), "m.js") {
			t.Fatalf("got %v, %v", value, err)
		}
	})
}
