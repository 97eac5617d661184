package replay

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/morula-engine/morula/core"
)

// decodeLines calls each for every line of a log's body.
func decodeLines(d *lineDecoder, body []byte, each func(*logLine, error)) {
	for len(body) > 0 {
		var text []byte
		text, body, _ = bytes.Cut(body, []byte("\n"))
		each(d.decode(trimLineEnd(text), body))
	}
}

// busyLog returns the body of a log in which 50 players aim in every step.
func busyLog(steps int) []byte {
	var log bytes.Buffer
	w, random := NewWriter(&log, tallyHeader()), core.NewRand(1, 0)
	for range steps {
		for player := range core.PlayerID(50) {
			in := core.Input{X: random.Between(-9000, 9000), Y: random.Between(-9000, 9000), Held: uint8(random.Uint64() % 2)}
			w.Log(core.Change{Kind: core.ChangeInput, Player: player + 1, Input: in})
		}
		w.Log(core.Change{Kind: core.ChangeStep, DtMs: float64(random.Between(49, 51))})
		if w.steps >= checkpointSteps {
			w.checkpoint(random.Uint64())
		}
	}
	_ = w.Close(0) // A buffer takes all that it is given.
	_, _ = log.ReadBytes('\n')
	body, _ := io.ReadAll(&log)
	return body
}

func FuzzBothDecodersAgree(f *testing.F) {
	f.Add(busyLog(5))
	for _, line := range []string{
		`{"input":1,"x":-0,"y":-0.0}`, `{"input":1,"x":1e39}`, `{"input":-1}`, `{"input":1.0}`, `{"input":1,"held":256}`, `{"input":1,"X":2}`,
		`{"step":1},{"step":2}`, `{"step":[1]}`, `{"step":null}`, `{"step":"1"}`, `{"step":1e999}`, `{"step":1`, `{"step":1}]`,
		`{"step":1,"values":{"a":1}}`, `{"st\u0065p":1}`, `{"step":1}` + "\x00", `{"join":1}`, "",
	} {
		f.Add([]byte("{\"step\":5}\r\n" + line + "\n{\"input\":2,\"x\":0.5,\"action\":3,\"arg\":65535}\n"))
	}
	leadingZero := regexp.MustCompile(`:\s*-0\d`)
	f.Fuzz(func(t *testing.T, body []byte) {
		if leadingZero.Match(body) { // simdjson takes -01.5. No log has it, so the checksum refuses it.
			return
		}
		spell := func(simd bool) string {
			var all strings.Builder
			decodeLines(&lineDecoder{simd: simd}, body, func(line *logLine, err error) {
				text, _ := json.Marshal(line)
				fmt.Fprintf(&all, "%s %v\n", text, err)
			})
			return all.String()
		}
		if got, want := spell(hasSimdjson()), spell(false); got != want {
			t.Fatalf("simdjson gives\n%s\nencoding/json gives\n%s", got, want)
		}
	})
}

func TestStepsAndInputsAreDecodedWithoutAllocating(t *testing.T) {
	if !hasSimdjson() {
		t.Skip("this CPU cannot run simdjson")
	}
	body, d := busyLog(100), lineDecoder{simd: true}
	lines := bytes.Count(body, []byte("\n"))
	// Each batch may allocate a little, and so may the checkpoint and the end mark.
	if allocations := testing.AllocsPerRun(2, func() { decodeLines(&d, body, func(*logLine, error) {}) }); allocations > float64(lines)/20 {
		t.Errorf("%v allocations for %d lines", allocations, lines)
	}
}

// BenchmarkDecodeLog runs both decoders in turn, so that a busy machine slows both alike.
func BenchmarkDecodeLog(b *testing.B) {
	if !hasSimdjson() {
		b.Skip("this CPU cannot run simdjson")
	}
	body := busyLog(200)
	decoders, spent := [2]lineDecoder{{simd: true}, {}}, [2]time.Duration{}
	for b.Loop() {
		for i := range decoders {
			start := time.Now()
			decodeLines(&decoders[i], body, func(_ *logLine, err error) {
				if err != nil {
					b.Fatal(err)
				}
			})
			spent[i] += time.Since(start)
		}
	}
	lines := float64(b.N * bytes.Count(body, []byte("\n")))
	b.ReportMetric(float64(spent[0])/lines, "simdjson-ns/line")
	b.ReportMetric(float64(spent[1])/lines, "encoding/json-ns/line")
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "ratio")
}
