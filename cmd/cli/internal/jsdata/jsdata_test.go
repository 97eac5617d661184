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
	{`module.exports = [process.env.PORT || 1, parseInt(process.env.PORT, 10), Number(process.env.NO) || 2, 0 ?? 3, "" || {}]`, `["80.5",80,2,0,{}]`},
	{`module.exports = {a: {b: require("fs"), c: 1}}`, `{"a":{"c":1}} [b is skipped: "require(\"fs\")" is not plain data`},
	{`const fs = require("fs"); module.exports = {a: fs, b: 1}`, `{"b":1} [a statement is skipped: "require`},
	{`module.exports = require("./other")`, `m.js exports no data: a statement is skipped: "require`},
	{"module.exports = {a: `${1}`}", "a is skipped: \"`${1}`\" is not plain data"},
	{`module.exports = {a() {}}`, "is not plain data"},
	{`module.exports = {["a"]: 1}`, "is not plain data"},
	{`module.exports = {a: "x" + 1}`, "is not plain data"},
	{`while (true) {}`, "is not plain data"},
	{`const a = 1`, "m.js exports nothing"},
	{strings.Repeat("(", 5000), "m.js:1:"},
}

func getenv(name string) string { return map[string]string{"PORT": "80.5"}[name] }

func TestReadsDataAndSkipsCode(t *testing.T) {
	for _, c := range append(modules, [2]string{strings.Repeat(" ", maxBytes+1), "larger than the limit of 256 KiB"}) {
		value, skipped, err := Read("m.js", []byte(c[0]), getenv)
		got, _ := json.Marshal(value)
		if string(got) != c[1] && !strings.Contains(fmt.Sprintf("%s %v %v", got, skipped, err), c[1]) {
			t.Errorf("%.100s\n got %s, %v\nwant %s", c[0], got, err, c[1])
		}
	}
}

func FuzzReadGivesAValueOrANamedError(f *testing.F) {
	for _, c := range modules {
		f.Add([]byte(c[0]))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		value, _, err := Read("m.js", text, getenv)
		if (value == nil) == (err == nil) || err != nil && !strings.HasPrefix(err.Error(), "m.js") {
			t.Fatalf("got %v, %v", value, err)
		}
	})
}
